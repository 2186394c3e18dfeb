"""The card sides that nobody has seen yet, worked out from the view alone."""

from collections import Counter
from random import Random
from typing import NamedTuple

from bot.engine.drops.cards import DROP, WILD, Bunny, Card, FoodCard, Green, Pink, Tag
from bot.engine.drops.groups import FOODS
from bot.engine.drops.position import CARDS_PER_REFILL, DropsPosition, DropsView

SCALE = 40
"""Odds are whole numbers: how many to expect in this many cards."""


class Odds(NamedTuple):
    """What the unseen sides hold, for each SCALE of them."""

    supply: tuple[int, ...]
    """For each food, its cards."""
    demand: tuple[int, ...]
    """For each food, its symbols on bunnies."""
    tags: dict[Tag, int]
    further_items: int
    """On food cards, beyond the first."""
    wilds: int
    drops: int
    brooms: int


class Unseen:
    def __init__(self, view: DropsView) -> None:
        pinks: Counter[Pink | None] = Counter(view.sides.pinks)
        greens: Counter[Green | None] = Counter(view.sides.greens)
        pinks.subtract((*view.headers, view.pile_top))
        greens.subtract(view.grid)
        pinks.subtract([pink for turn in view.turns for pink in (turn.header, *turn.flipped)])
        greens.subtract([green for turn in view.turns for green in turn.greens])
        self._view = view
        self.pinks = [pink for pink in pinks.elements() if pink]
        self.greens = [green for green in greens.elements() if green]

    def odds(self) -> Odds:
        bunnies = [pink for pink in self.pinks if isinstance(pink, Bunny)]
        food = [green for green in self.greens if isinstance(green, FoodCard)]
        supply = Counter([card.food for card in food])
        demand = Counter([need for bunny in bunnies for need in bunny.needs])
        tags = Counter([bunny.tag for bunny in bunnies])
        per_pink, per_green = SCALE / len(self.pinks), SCALE / len(self.greens)
        return Odds(
            supply=tuple([round(supply[kind] * per_green) for kind in FOODS]),
            demand=tuple([round(demand[kind] * per_pink) for kind in FOODS]),
            tags={tag: round(count * per_pink) for tag, count in tags.items()},
            further_items=round(sum([card.amount - 1 for card in food]) * per_green),
            wilds=round(self.greens.count(WILD) * per_green),
            drops=round(self.greens.count(DROP) * per_green),
            brooms=round((len(self.pinks) - len(bunnies)) * per_pink),
        )

    def guess(self, rng: Random) -> DropsPosition:
        """A position that fits the view, with enough of a pile for one more refill."""
        view = self._view
        showing = [pink for pink in (*view.headers, view.pile_top) if pink]
        pinks = showing + rng.sample(self.pinks, CARDS_PER_REFILL - 1)
        cards = tuple(map(Card, pinks, rng.sample(self.greens, len(pinks))))
        return DropsPosition(view, cards[: len(view.headers)], cards[len(view.headers) :])
