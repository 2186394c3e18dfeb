"""What a hand still lacks, and what it has to spare."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from bot.engine.drops.cards import WILD, Food, FoodCard, Special
from bot.engine.drops.scoring import Hand, score


class Wants(NamedTuple):
    missing: dict[Food, int]
    """Symbols that the hungry bunnies lack, even if given the leftover cards."""
    spare: dict[Food | Special, int]
    """Symbols on leftover cards that no hungry bunny can use, and leftover wilds."""


@lru_cache(maxsize=256)  # the picture and its alt text both ask
def wants(hand: Hand) -> Wants:
    feeding = score(hand).feeding
    hungry = [bunny for bunny, meal in zip(hand.bunnies, feeding.meals, strict=True) if not meal]
    missing: Counter[Food] = Counter()
    spare: Counter[Food | Special] = Counter()
    cards = [card for card in feeding.leftovers if isinstance(card, FoodCard)]
    for food in Food:
        gaps = [bunny.needs.count(food) for bunny in hungry]
        missing[food], spare[food] = _share(gaps, [c.amount for c in cards if c.food is food])
    spare[WILD] = feeding.leftovers.count(WILD)
    return Wants(dict(+missing), dict(+spare))


def _share(gaps: list[int], amounts: list[int]) -> tuple[int, int]:
    """Hand out whole cards to leave the least missing, and then the most to spare."""
    spare_by_gaps = {tuple(sorted(filter(None, gaps))): 0}
    for amount in amounts:
        after = {left: spare + amount for left, spare in spare_by_gaps.items()}
        for left, spare in spare_by_gaps.items():
            for i, gap in enumerate(left):
                rest = left[:i] + left[i + 1 :] + ((gap - amount,) if gap > amount else ())
                rest = tuple(sorted(rest))
                after[rest] = max(spare, after.get(rest, 0))
        spare_by_gaps = after
    best = min(spare_by_gaps, key=sum)
    return sum(best), spare_by_gaps[best]
