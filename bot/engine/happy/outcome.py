"""Comparing the lines of carrots at the end of Happy Bunny."""

from dataclasses import dataclass

from bot.engine import ranking
from bot.engine.happy.pieces import Carrot, Lengths, Size
from bot.engine.protocol import Json
from bot.text import phrase

CarrotLine = tuple[Carrot, ...]


def length(line: CarrotLine, lengths: Lengths) -> int:
    return sum(lengths.of(carrot.size) for carrot in line)


@dataclass(frozen=True)
class CooperativeOutcome:
    bunny_line: CarrotLine
    farmer_line: CarrotLine
    lengths: Lengths
    seats: int

    @property
    def standings(self) -> list[ranking.RankKey]:
        """For the bunny and the farmer: in full, without small carrots, and without medium too."""
        removals = ((), (Size.SMALL,), (Size.SMALL, Size.MEDIUM))
        return [
            tuple(
                length(tuple(c for c in line if c.size not in gone), self.lengths)
                for gone in removals
            )
            for line in (self.bunny_line, self.farmer_line)
        ]

    @property
    def winner(self) -> str:
        bunny, farmer = self.standings
        return "draw" if bunny == farmer else "bunny" if bunny > farmer else "farmer"

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(range(self.seats)) if self.winner == "bunny" else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return (length(self.bunny_line, self.lengths),) * self.seats

    @property
    def places(self) -> tuple[int, ...]:
        return (1,) * self.seats

    @property
    def tie_break(self) -> str | None:
        """The tie-break that decided, if one did."""
        steps = {
            1: phrase("removing the small carrots"),
            2: phrase("removing the small and medium carrots"),
        }
        return steps.get(ranking.deciding_step(self.standings) or 0)

    def as_json(self) -> Json:
        bunny, farmer = self.standings
        return {
            "outcome": self.winner,
            "bunny": bunny[0],
            "farmer": farmer[0],
            "tie_break": self.tie_break,
        }


@dataclass(frozen=True)
class CompetitiveOutcome(ranking.Ranked):
    lines: tuple[CarrotLine, ...]
    lengths: Lengths

    @property
    def standings(self) -> list[ranking.RankKey]:
        """For each seat: the full length, and the length of the bitten carrots."""
        return [
            (length(line, self.lengths), length(tuple(c for c in line if c.bitten), self.lengths))
            for line in self.lines
        ]

    @property
    def tie_break(self) -> str | None:
        """The tie-break that decided, if one did."""
        return phrase("removing the unbitten carrots") if self.deciding_step else None

    def as_json(self) -> Json:
        seats = [{"length": full, "bitten": bitten} for full, bitten in self.standings]
        return {"winners": list(self.winners), "seats": seats, "tie_break": self.tie_break}
