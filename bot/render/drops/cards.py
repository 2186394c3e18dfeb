"""The faces of Bunny Drops cards."""

from functools import cache, lru_cache

from PIL import Image

from bot.engine.drops.cards import WILD, Broom, Bunny, FoodCard, Green, Pink
from bot.render.art import bunnies, foods, panels, things, tokens
from bot.render.drops.card_words import BROOM
from bot.render.drops.tiles import SMALL_PORTRAIT, bunny_label, places, portrait
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Sprite, piece
from bot.text import phrase_in, translate

CARD_WIDTH, CARD_HEIGHT = 226, 144
_RIM = 6
"""Only the rim has round corners. The face inside it needs no mask, and pastes ten times faster."""

# Translators: the card that stands for any one food.
_WILD = phrase_in("on a card", "Wild")
_HELPINGS = {1: (88, 0), 2: (80, 84), 3: (70, 66)}
"""For each amount on a food card: the size of one item, and the step to the next."""


def blank_pink(on: c.Rgb = c.WOOD) -> Sprite:
    return piece(panels.plaque, CARD_WIDTH, CARD_HEIGHT, on, c.PINK_CARD)


def blank_green() -> Sprite:
    return piece(panels.card, CARD_WIDTH, CARD_HEIGHT, c.WOOD, c.GREEN_CARD, c.GREEN_CARD_LIGHT)


def fill_in(sheet: Sheet, face: Image.Image, left: int, top: int) -> None:
    """Put a face on the blank card that lies there."""
    sheet.image.paste(face, (left + _RIM, top + _RIM))


def lay(sheet: Sheet, side: Pink | Green, left: int, top: int, language: str) -> None:
    """A whole card, where no blank one lies."""
    if isinstance(side, Bunny | Broom):
        blank, face = blank_pink(), pink_face(side, language)
    else:
        blank, face = blank_green(), green_face(side, language)
    sheet.paste(blank, left, top)
    fill_in(sheet, face, left, top)


def _face(card: Sheet) -> Image.Image:
    return card.image.crop((_RIM, _RIM, CARD_WIDTH - _RIM, CARD_HEIGHT - _RIM))


def pink_face(side: Pink, language: str) -> Image.Image:
    return _pink_face(side, _title(side, language))


def _title(side: Pink, language: str) -> str:
    return bunny_label(side, language) if isinstance(side, Bunny) else translate(BROOM, language)


@lru_cache(maxsize=160)
def _pink_face(side: Pink, title: str) -> Image.Image:
    card, on = Sheet(blank_pink().image), c.PINK_CARD
    if isinstance(side, Broom):
        card.write(title, CARD_WIDTH // 2, 23, 28, on, room=CARD_WIDTH - 24)
        card.icon(things.broom, CARD_WIDTH // 2, 88, 98, on)
        return _face(card)
    card.paste(piece(panels.patch, 152, 100, on, c.WHITE), 68, 38)
    card.paste(portrait(side, bunnies.Mood.HOPEFUL, SMALL_PORTRAIT), 5, 50)
    card.icon(tokens.token, 32, 27, 40, on, side.tag)
    card.write(title, 68, 21, 26, on, room=148, align=LEFT)
    size, step = (68, 72) if len(side.needs) <= 2 else (52, 49)
    needs = sorted(side.needs, key=side.needs.index)
    for food, (x, y) in zip(needs, places(len(needs), 3, step), strict=True):
        card.icon(foods.DRAWINGS[food], 144 + x, 88 + y, size, c.WHITE)
    return _face(card)


def green_face(side: Green, language: str) -> Image.Image:
    return _green_face(side, translate(_WILD, language) if side is WILD else "")


@cache
def _green_face(side: Green, title: str) -> Image.Image:
    on, x, y = c.GREEN_CARD_LIGHT, CARD_WIDTH // 2, CARD_HEIGHT // 2
    card = Sheet(blank_green().image)
    if side is WILD:
        card.icon(foods.wild, x, y - 16, 88, on)
        card.write(title, x, y + 44, 28, on, room=CARD_WIDTH - 30)
    else:
        kind, amount = side if isinstance(side, FoodCard) else (side, 1)
        size, step = _HELPINGS[amount]
        for dx, _ in places(amount, amount, step):
            card.icon(foods.DRAWINGS[kind], x + dx, y, size, on)
    return _face(card)
