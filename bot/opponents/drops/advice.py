"""Hints and reviews: what `hard` would take, and why."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.opponents.drops.player import choose_line, scores_now
from bot.opponents.levels import Level


class Hint(NamedTuple):
    line: Line
    reason: str
    """One sentence. It holds no card's name, so it is safe in any message."""


class Slip(NamedTuple):
    round: int
    taken: Line
    better: Line
    cost: float
    """In expected points."""
    reason: str


def hint(view: DropsView, rng: Random) -> Hint:
    line = Line(choose_line(view, Level.HARD, rng))
    return Hint(line, f"It brings your score to {scores_now(view)[line]}.")


def review(views_and_moves: Sequence[tuple[DropsView, Line]], rng: Random) -> list[Slip]:
    """The turns where `hard` would have chosen otherwise, the costliest first."""
    slips = []
    for view, taken in views_and_moves:
        better, reason = hint(view, rng)
        totals = scores_now(view)
        if cost := totals[better] - totals[taken]:
            slips.append(Slip(view.round, taken, better, cost, reason))
    return sorted(slips, key=lambda slip: -slip.cost)
