"""How to play Happy Bunny, in three pages."""

from collections.abc import Sequence
from functools import cache

from bot.engine.happy.pieces import Mode
from bot.engine.happy.position import HappyView
from bot.render.happy import example, lesson_pictures, rules, terms, turns
from bot.render.happy.words import verdict
from bot.render.lessons import Page
from bot.render.names import Player
from bot.render.shapes import COLOUR_NAMES
from bot.text import ENGLISH, joined, lines, phrase

_NAMES = [phrase("Player {number}", number=seat) for seat in (1, 2)]
_PLAYERS = [Player(name) for name in _NAMES]


@cache
def pages(language: str = ENGLISH) -> Sequence[Page]:
    """The pictures are in `language`. The words are Texts, to be translated as they are sent."""
    first, *_, together = example.after_each_turn(Mode.COOPERATIVE)
    *_, rivals = example.after_each_turn(Mode.COMPETITIVE)
    return (
        _turn_page(first, language),
        _cooperative_page(together, language),
        _competitive_page(rivals, language),
    )


def _turn_page(view: HappyView, language: str) -> Page:
    turn = view.turns[-1]
    worked = phrase(
        "The die shows {colour}, so the bunny hops to the nearest space of that colour, which "
        "shows {number}.",
        colour=COLOUR_NAMES[turn.colour],
        number=turn.due,
    )
    text = lines(
        phrase("## Happy Bunny: your turn"),
        phrase(
            "Only the stems show, so every carrot is a surprise. Together, you help the bunny to a "
            "longer line of carrots than the farmer's. As rivals, you want the longest line."
        ),
        rules.TURN,
        phrase(
            "🎲 rolls, 🥕 pulls one carrot, and ⏩ does the rest of your turn. To choose a hole, "
            "tap its column first."
        ),
    )
    picture = lesson_pictures.turn(view, _PLAYERS, language)
    return Page(text, picture, joined(" ", [worked, turns.pulled(view)]))


def _cooperative_page(view: HappyView, language: str) -> Page:
    small, medium, large = view.lengths
    lengths = phrase(
        "A small carrot is {small} long, a medium one {medium} and a large one {large}.",
        small=small,
        medium=medium,
        large=large,
    )
    text = lines(phrase("## Happy Bunny: playing together"), rules.COOPERATIVE, lengths)
    key = phrase("Bitten carrots go to the bunny, and whole ones to the farmer.")
    picture = lesson_pictures.cooperative_score(view, _PLAYERS, language)
    return Page(text, picture, joined(" ", [key, _sums(view, (terms.BUNNY, terms.FARMER))]))


def _competitive_page(view: HappyView, language: str) -> Page:
    text = lines(
        phrase("## Happy Bunny: the end, and playing as rivals"),
        rules.ENDING,
        rules.COMPETITIVE,
        rules.SMALL_PRINT,
    )
    picture = lesson_pictures.competitive_score(view, _PLAYERS, language)
    return Page(text, picture, joined(" ", [rules.ENDING, _sums(view, _NAMES)]))


def _sums(view: HappyView, owners: Sequence[str]) -> str:
    """As in "Bunny: 8 + 6 = 14. Farmer: 4 + 8 = 12.", and who won."""
    sums = [
        phrase(
            "{name}: {lengths} = {total}.",
            name=owner,
            lengths=" + ".join(str(view.lengths.of(carrot.size)) for carrot in line),
            total=total,
        )
        for owner, line, total in zip(owners, view.lines, terms.totals(view), strict=True)
    ]
    return joined(" ", [*sums, verdict(view, _NAMES)])
