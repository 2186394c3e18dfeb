"""What comes of a day: a member's result, the standings and the summary."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.daily.model import Day, Entry, Place
from bot.engine.ranking import places

TOP = 10
"""The places that standings show."""
WEEK, WEEKS_LEADERS = 7, 3
SQUARES, POINTS_A_SQUARE = 10, 3


class Result(NamedTuple):
    score: int
    par: int
    place: Place
    streak: int


class Standings(NamedTuple):
    day: Day
    par: int
    players: int
    top: Sequence[Entry]


class Week(list[Entry]):
    """A calendar week's leaders, with their points against par."""

    is_over = False
    earlier: Sequence[Entry] = ()
    """The final leaders of an earlier week, whose last day had no summary to crown them."""


class Summary(NamedTuple):
    standings: Standings
    streak: int
    """The server's."""
    week: Sequence[Entry]


def places_of(entries: Sequence[Entry]) -> tuple[int, ...]:
    return places([(entry.points,) for entry in entries])


def squares(score: int, par: int) -> str:
    """All green at par, with white for points under it and gold for points over it.

    They come from the score alone, so they can tell nobody of a card or a move.
    """
    off = min(SQUARES - 1, ceil(abs(score - par) / POINTS_A_SQUARE))
    return "🟩" * (SQUARES - off) + ("🟨" if score > par else "⬜") * off
