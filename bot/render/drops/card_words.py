"""The cards of Bunny Drops in words."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from bot.engine.drops.cards import DROP, WILD, Bunny, Food, FoodCard, Green, Pink, Special, Tag
from bot.render.words import COLOUR_NAMES
from bot.text import Text, commas, joined, phrase, phrase_in, plural
from bot.text.bunny_names import bunny_name
from bot.text.markup import isolated, one_line, plain

_CARD_NAME = 20
Tidy = Callable[[str, int], str]
"""Makes a card's name, which is users' text, safe and no longer than a limit."""

# Translators: stands in for the name on a bunny card.
NAMELESS = phrase_in("on a card", "Bunny")
BROOM = phrase_in("on a card", "Broom")
_ONE: dict[Food | Special, Text] = {
    Food.CARROT: phrase_in("card", "carrot"),
    Food.LETTUCE: phrase_in("card", "lettuce"),
    Food.APPLE: phrase_in("card", "apple"),
    Food.BERRY: phrase_in("card", "berry"),
    Food.RADISH: phrase_in("card", "radish"),
    # Translators: a card that stands for any one food.
    WILD: phrase_in("card", "wild"),
    # Translators: a card with a rabbit's dropping, which a broom sweeps up.
    DROP: phrase_in("card", "drop"),
}
# A screen reader says an emoji's name, so a wild is a joker.
_EMOJI: dict[Food | Special, str] = {
    Food.CARROT: "🥕",
    Food.LETTUCE: "🥬",
    Food.APPLE: "🍎",
    Food.BERRY: "🫐",
    Food.RADISH: "🫜",
    WILD: "🃏",
    DROP: "💩",
}
TAG_LOOKS = {
    Tag.RED: phrase("red heart"),
    Tag.ORANGE: phrase("orange triangle"),
    Tag.YELLOW: phrase("yellow star"),
    Tag.GREEN: phrase("green square"),
    Tag.TEAL: phrase("teal moon"),
    Tag.BLUE: phrase("blue circle"),
    Tag.PURPLE: phrase("purple diamond"),
    Tag.PINK: phrase("pink flower"),
}


def unformatted(name: str, limit: int) -> str:
    """A `Tidy` for alt text and menus, which show no markup."""
    return isolated(one_line(name, limit))


def as_sentence(text: str) -> Text:
    # Translators: only the full stop can change.
    return phrase("{sentence}.", sentence=text)


@cache
def _several(kind: Food | Special, count: int) -> Text:
    if count == 1:
        return _ONE[kind]
    return {
        Food.CARROT: plural("{n} carrot", "{n} carrots", count),
        Food.LETTUCE: plural("{n} lettuce", "{n} lettuces", count),
        Food.APPLE: plural("{n} apple", "{n} apples", count),
        Food.BERRY: plural("{n} berry", "{n} berries", count),
        Food.RADISH: plural("{n} radish", "{n} radishes", count),
        WILD: plural("{n} wild", "{n} wilds", count),
    }[kind]


def items(kinds: Iterable[Food | Special]) -> Text:
    """As in "2 carrots, apple"."""
    return commas(_several(kind, count) for kind, count in Counter(kinds).items())


def greens(cards: Iterable[Green]) -> Text:
    """Card by card, as in "carrot, 2 carrots, wild"."""
    return commas(_several(*card) if isinstance(card, FoodCard) else _ONE[card] for card in cards)


def emoji(cards: Iterable[Green]) -> Text:
    """One for each card, with its amount if that is more than one."""
    each = (card if isinstance(card, FoodCard) else (card, 1) for card in cards)
    return joined(" ", (_EMOJI[kind] + f"×{count}" * (count > 1) for kind, count in each))


def pink_name(side: Pink, tidy: Tidy = plain) -> str:
    if not isinstance(side, Bunny):
        return BROOM
    return bunny_name(side.name, side.own) or tidy(side.name, _CARD_NAME)


@lru_cache(maxsize=512)
def pink(side: Pink, tidy: Tidy | None = plain) -> Text:
    """Without `tidy`, a bunny goes without its name."""
    if not isinstance(side, Bunny):
        return BROOM
    # Translators: a bunny card, as in "Pip (red; needs: 2 carrots, apple)".
    return phrase(
        "{name} ({colour}; needs: {food})",
        name=pink_name(side, tidy) if tidy else NAMELESS,
        colour=COLOUR_NAMES[side.tag],
        food=items(side.needs),
    )


def together(header: str, cards: Text) -> Text:
    # Translators: the four cards of a row or column, as in "Pip with carrot, 2 apples, wild".
    return phrase("{pink_card} with {green_cards}", pink_card=header, green_cards=cards)
