"""The best way to feed a hand's bunnies: highest score, most fed, fewest leftover cards."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.engine.drops.cards import WILD, Bunny, Food, FoodCard, Green

Stock = tuple[int, int, int]
"""How many cards show one, two and three of a food."""


class Feeding(NamedTuple):
    meals: tuple[tuple[Green, ...], ...]
    """The cards that each bunny eats, in the order of the bunnies. An unfed bunny has none."""
    leftovers: tuple[Green, ...]


def best_feeding(bunnies: Sequence[Bunny], food: Sequence[Green]) -> Feeding:
    """Feed `bunnies` from `food`, which holds food cards and wilds but no drops."""
    held = Counter(food)
    best_key, best = (-1, 0, 0), ((), {})
    for chosen in product((True, False), repeat=len(bunnies)):
        fed = [i for i, eats in enumerate(chosen) if eats]
        worth = sum(len(bunnies[i].needs) + 2 for i in fed)
        if worth + len(food) < best_key[0]:
            continue
        plans = {0: (0, {})}
        for kind in Food:
            needs = tuple(bunnies[i].needs.count(kind) for i in fed)
            stock = tuple(held[FoodCard(kind, n)] for n in (1, 2, 3))
            merged = {}
            for wilds, (cards, plan) in plans.items():
                for more, (used, portions) in _share(needs, stock).items():
                    total = wilds + more
                    if total <= held[WILD] and cards + used > merged.get(total, (-1,))[0]:
                        merged[total] = (cards + used, {**plan, kind: portions})
            plans = merged
        for cards, plan in plans.values():
            if (key := (worth + cards, len(fed), cards)) > best_key:
                best_key, best = key, (fed, plan)
    meals = [[] for _ in bunnies]
    for kind, portions in best[1].items():
        for i, (counts, wilds) in zip(best[0], portions, strict=True):
            meals[i] += [FoodCard(kind, n) for n in (3, 2, 1) for _ in range(counts[n - 1])]
            meals[i] += [WILD] * wilds
    held.subtract(card for meal in meals for card in meal)
    return Feeding(tuple(map(tuple, meals)), tuple(held.elements()))


@lru_cache(maxsize=50_000)
def _share(needs, stock):
    if not needs:
        return {0: (0, ())}
    need, found = needs[0], {}
    for counts in product(*(range(min(n, need) + 1) for n in stock)):
        sizes = [size for size, n in enumerate(counts, 1) for _ in range(n)]
        if sizes and sum(sizes) - sizes[0] >= need:
            continue
        wilds = max(0, need - sum(sizes))
        rest = tuple(a - b for a, b in zip(stock, counts, strict=True))
        for more, (used, portions) in _share(needs[1:], rest).items():
            cards = used + len(sizes) + wilds
            if cards > found.get(wilds + more, (-1,))[0]:
                found[wilds + more] = (cards, ((counts, wilds), *portions))
    return found
