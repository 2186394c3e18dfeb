"""Judging a player's moves afterwards, by no more than they could see at the time."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.opponents.drops.player import CLOSE_CALL, Prospect, weigh_lines

MOST_MISTAKES = 3
NOISE = 1
"""In points. The forecast cannot tell lines apart that lie closer than this."""
MISTAKE = CLOSE_CALL
"""In points. The search never picks a line this far behind, so no hint is ever a mistake."""
_EXACT = 0.5
"""Takes the place of both in the last round, where a score is known and every point counts."""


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
    winning: frozenset[Line] = frozenset()
    """The lines that win the game. Only its very last move knows them."""

    @property
    def best(self) -> Line:
        return next(iter(self.prospects))

    @property
    def cost(self) -> float:
        return self._lead(self.best, self.taken)

    @property
    def gave_away_win(self) -> bool:
        return bool(self.winning) and self.taken not in self.winning

    @property
    def is_mistake(self) -> bool:
        return self.gave_away_win or self.cost >= (_EXACT if self.view.is_last_round else MISTAKE)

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
        close, clear = (_EXACT, _EXACT) if self.view.is_last_round else (NOISE, MISTAKE)
        wins = tried in self.winning
        if tried is self.best:
            return Comparison.BEST
        if self._lead(self.best, tried) < close and (wins or not self.winning):
            return Comparison.AS_GOOD_AS_BEST
        if self._lead(tried, self.taken) >= clear or (wins and self.gave_away_win):
            return Comparison.BETTER
        return Comparison.WORSE if self._lead(self.taken, tried) >= clear else Comparison.NO_CLEARER


class Review(NamedTuple):
    mistakes: list[Choice]
    """At most three, the costliest first. Nothing costs more than the win."""
    best_move: Choice | None
    """Of the moves that were no mistake, the one that gained most."""

    @property
    def turning_point(self) -> Choice:
        """The turn that mattered most, of a player who had one."""
        choice = self.mistakes[0] if self.mistakes else self.best_move
        assert choice is not None
        return choice


def judge(view: DropsView, taken: Line, rng: Random, out: Collection[int] = ()) -> Choice:
    """Given the chance that a hint had, the best line is the one that it advised.

    On a player's last turn it is the one that ends highest. The seats that are `out` cannot win.
    """
    prospects = weigh_lines(view, rng)
    if not view.is_last_round:
        return Choice(view, taken, prospects)
    ends = {line: score(view.hand_after(line)) for line in prospects}
    ranked = sorted(ends, key=lambda line: ends[line].standing, reverse=True)
    exact = {line: prospects[line]._replace(own=ends[line].total) for line in ranked}
    if view.turns_left > 1 or view.to_move in out:
        return Choice(view, taken, exact)
    rivals = [score(hand).standing for seat, hand in enumerate(view.hands[:-1]) if seat not in out]
    winning = (line for line in ranked if all(ends[line].standing >= each for each in rivals))
    return Choice(view, taken, exact, frozenset(winning))


def review_turns(
    turns: Iterable[tuple[DropsView, Line, Random]], out: Collection[int] = ()
) -> Review:
    choices = [judge(*turn, out) for turn in turns]
    mistakes = [choice for choice in choices if choice.is_mistake]
    mistakes.sort(key=lambda choice: (choice.gave_away_win, choice.cost), reverse=True)
    sound = (choice for choice in choices if not choice.is_mistake)
    best_move = max(sound, key=lambda choice: (choice.cost < NOISE, choice.gain), default=None)
    return Review(mistakes[:MOST_MISTAKES], best_move)
