"""Judging a player's moves afterwards, by no more than they could see at the time."""

from collections.abc import Iterable
from enum import Enum, auto
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.opponents.drops.player import CLOSE_CALL, Prospect, weigh_lines

MOST_MISTAKES = 3
NOISE = 1
"""In points. The forecast cannot tell lines apart that lie closer than this."""
MISTAKE = CLOSE_CALL
"""In points. The search never picks a line this far behind, so no hint is ever a mistake."""
_EXACT = 0.5
"""In the last round a score is known, and only the tie-breaks lie closer than this."""


class Comparison(Enum):
    """How another line compares with the one that was taken."""

    BEST = auto()
    AS_GOOD_AS_BEST = auto()
    BETTER = auto()
    NO_CLEARER = auto()
    WORSE = auto()


class Choice(NamedTuple):
    view: DropsView
    taken: Line
    prospects: dict[Line, Prospect]
    """The best first."""

    @property
    def best(self) -> Line:
        return next(iter(self.prospects))

    @property
    def cost(self) -> float:
        return self._lead(self.best, self.taken)

    @property
    def gain(self) -> float:
        """Over taking any line at random."""
        return self.prospects[self.taken].own - fmean(p.own for p in self.prospects.values())

    def _lead(self, line: Line, other: Line) -> float:
        """The smaller of the leads in one's own score and over the rivals.

        In a daily deal only the first counts, so blocking a rival never makes a move a mistake.
        """
        ahead, behind = self.prospects[line], self.prospects[other]
        return min(ahead.own - behind.own, ahead.worth - behind.worth)

    def verdict(self, tried: Line) -> Comparison:
        close, clear = (_EXACT, _EXACT) if self.view.round == self.view.rounds else (NOISE, MISTAKE)
        if tried is self.best:
            return Comparison.BEST
        if self._lead(self.best, tried) < close:
            return Comparison.AS_GOOD_AS_BEST
        if self._lead(tried, self.taken) >= clear:
            return Comparison.BETTER
        return Comparison.WORSE if self._lead(self.taken, tried) >= clear else Comparison.NO_CLEARER


class Review(NamedTuple):
    mistakes: list[Choice]
    """At most three, the costliest first."""
    best_move: Choice | None
    """Of the moves that were no mistake, the one that gained most."""

    @property
    def turning_point(self) -> Choice:
        """The turn that mattered most, of a player who had one."""
        choice = self.mistakes[0] if self.mistakes else self.best_move
        assert choice is not None
        return choice


def review_turns(turns: Iterable[tuple[DropsView, Line, Random]]) -> Review:
    """Given the chance that a hint had at each turn, the best line is the one that it advised."""
    choices = [Choice(view, taken, weigh_lines(view, rng)) for view, taken, rng in turns]
    mistakes = sorted((c for c in choices if c.cost >= MISTAKE), key=lambda c: -c.cost)
    sound = (choice for choice in choices if choice.cost < MISTAKE)
    best_move = max(sound, key=lambda choice: (choice.cost < NOISE, choice.gain), default=None)
    return Review(mistakes[:MOST_MISTAKES], best_move)
