"""Places and tie-breaks, from one tuple per seat in which higher is better."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

RankKey = tuple[int, ...]
"""A seat's score, then its tie-breaks in order."""


def places(standings: Sequence[RankKey]) -> tuple[int, ...]:
    return tuple(1 + sum(other > mine for other in standings) for mine in standings)


def first_to_last(places: Sequence[int]) -> list[int]:
    """The seats by place. Level seats stay in turn order."""
    return sorted(range(len(places)), key=places.__getitem__)


def leaders(standings: Sequence[RankKey]) -> tuple[int, ...]:
    return tuple(seat for seat, place in enumerate(places(standings)) if place == 1)


def deciding_step(standings: Sequence[RankKey]) -> int | None:
    """The index of the comparison that left the winners alone at the top.

    0 means that no tie-break was needed, and None that none separated anyone from the winners.
    """
    best = max(standings)
    rivals = [s for s in standings if s != best and s[0] == best[0]]
    if rivals:
        return next(i for i, (a, b) in enumerate(zip(best, max(rivals), strict=True)) if a != b)
    return 0 if standings.count(best) == 1 else None


class Ranked(ABC):
    """The outcome of a game in which each seat plays for itself."""

    @property
    @abstractmethod
    def standings(self) -> list[RankKey]: ...

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(standing[0] for standing in self.standings)

    @property
    def places(self) -> tuple[int, ...]:
        return places(self.standings)

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders(self.standings)
