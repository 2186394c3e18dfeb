"""What a hand is worth, and who wins."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.engine import ranking
from bot.engine.drops.cards import DROP, Bunny, Green, Pink
from bot.engine.drops.feeding import Feeding, best_feeding, best_plan, wilds_short
from bot.engine.drops.groups import UNFED_PENALTY
from bot.engine.protocol import Json
from bot.text import phrase

DROPS_PER_BROOM = 3
COLOUR_BONUS = 3


class Hand(NamedTuple):
    """The cards that a player has collected. They are public."""

    bunnies: tuple[Bunny, ...] = ()
    brooms: int = 0
    food: tuple[Green, ...] = ()
    """Food cards and wilds."""
    drops: int = 0

    @property
    def items_short(self) -> int:
        """Of feeding every bunny."""
        return wilds_short(self.bunnies, self.food)

    @property
    def sweeps_left(self) -> int:
        """How many more drops the brooms can sweep. Below zero, drops lie unswept."""
        return DROPS_PER_BROOM * self.brooms - self.drops

    def plus(self, header: Pink, greens: tuple[Green, ...]) -> "Hand":
        food = self.food + tuple([card for card in greens if card is not DROP])
        drops = self.drops + greens.count(DROP)
        if isinstance(header, Bunny):
            return Hand((*self.bunnies, header), self.brooms, food, drops)
        return Hand(self.bunnies, self.brooms + 1, food, drops)


class Score(NamedTuple):
    hand: Hand
    symbols: int
    """Food symbols on fed bunnies."""
    fed: int
    unfed: int
    leftover: int
    swept: int
    unswept: int
    bonus: int

    @property
    def feeding(self) -> Feeding:
        """Who eats what. It is worked out when asked for, since most scores are never shown."""
        return best_feeding(self.hand.bunnies, self.hand.food)

    @property
    def total(self) -> int:
        gains = self.symbols + self.swept + self.bonus
        return gains - UNFED_PENALTY * self.unfed - self.leftover - self.unswept

    @property
    def standing(self) -> ranking.RankKey:
        return (self.total, self.fed, -self.leftover, -self.unswept)


@lru_cache(maxsize=2048)
def score(hand: Hand) -> Score:
    plan = best_plan(hand.bunnies, hand.food)
    swept = min(hand.drops, DROPS_PER_BROOM * hand.brooms)
    all_differ = 0 < len({bunny.tag for bunny in hand.bunnies}) == len(hand.bunnies)
    return Score(
        hand=hand,
        symbols=plan.symbols,
        fed=len(plan.fed),
        unfed=len(hand.bunnies) - len(plan.fed),
        leftover=len(hand.food) - plan.cards,
        swept=swept,
        unswept=hand.drops - swept,
        bonus=COLOUR_BONUS if all_differ else 0,
    )


_TIE_BREAKS = {
    1: phrase("most bunnies fed"),
    2: phrase("fewest leftover food cards"),
    3: phrase("fewest unswept drops"),
}


@dataclass(frozen=True)
class DropsOutcome(ranking.Ranked):
    seats: tuple[Score, ...]

    @property
    def standings(self) -> list[ranking.RankKey]:
        return [seat.standing for seat in self.seats]

    @property
    def tie_break(self) -> str | None:
        """The tie-break that decided, if one did."""
        return _TIE_BREAKS.get(self.deciding_step or 0)

    def as_json(self) -> Json:
        seats = [
            {"score": s.total, "fed": s.fed, "leftover": s.leftover, "unswept": s.unswept}
            for s in self.seats
        ]
        return {"winners": list(self.winners), "seats": seats, "tie_break": self.tie_break}
