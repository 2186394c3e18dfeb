"""Places and tie-breaks, from one tuple per seat in which higher is better."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

RankKey = tuple[int, ...]
"""A seat's score, then its tie-breaks in order."""


def places(standings: Sequence[RankKey]) -> tuple[int, ...]:
    return tuple(1 + sum(other > mine for other in standings) for mine in standings)


def first_to_last(places: Sequence[int]) -> list[int]:
    """The seats by place. Level seats stay in turn order."""
    return sorted(range(len(places)), key=places.__getitem__)


def deciding_step(standings: Sequence[RankKey]) -> int | None:
    """The index of the comparison that left the winners alone at the top.

    0 means that no tie-break was needed, and None that none separated anyone from the winners.
    """
    best = max(standings)
    rivals = [s for s in standings if s != best and s[0] == best[0]]
    if rivals:
        return next(i for i, (a, b) in enumerate(zip(best, max(rivals), strict=True)) if a != b)
    return 0 if standings.count(best) == 1 else None


@dataclass(frozen=True, kw_only=True)
class Ranked(ABC):
    """The outcome of a game in which each seat plays for itself."""

    forfeits: frozenset[int] = frozenset()
    """The seats that are last whatever they scored."""

    @property
    @abstractmethod
    def standings(self) -> list[RankKey]: ...

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(standing[0] for standing in self.standings)

    @property
    def places(self) -> tuple[int, ...]:
        rivals = self._rivals()
        earned = dict(zip(rivals, places(list(rivals.values())), strict=True))
        seats = len(self.standings)
        return tuple(earned.get(seat, seats) for seat in range(seats))

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def deciding_step(self) -> int | None:
        rivals = self._rivals()
        return deciding_step(list(rivals.values())) if rivals else None

    def _rivals(self) -> dict[int, RankKey]:
        return {seat: key for seat, key in enumerate(self.standings) if seat not in self.forfeits}
