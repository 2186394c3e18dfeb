"""The best way to feed a hand's bunnies: highest score, most fed, fewest leftover cards.

Once the group of fed bunnies is chosen, each food is a small problem of its own (`portions`), and
the foods share only the wilds. Every group has a ceiling on what it can gain (`groups`), so the
search tries them from the highest ceiling down, and stops when none that is left can match the
best so far. That is usually after one or two.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.drops.cards import WILD, Bunny, FoodCard, Green
from bot.engine.drops.groups import (
    FOODS,
    UNFED_PENALTY,
    Appetite,
    Groups,
    Pantry,
    appetite_of,
    pantry_of,
)
from bot.engine.drops.portions import options, share_out

_Menu = tuple[tuple[int, int], ...]
"""For each food, the wilds spent on it and the cards eaten, those wilds included."""


class Plan(NamedTuple):
    """The best feeding in numbers, which is all that a score needs."""

    fed: Sequence[int]
    """The fed bunnies' places in the hand."""
    symbols: int
    cards: int
    menu: _Menu


class Feeding(NamedTuple):
    meals: tuple[tuple[Green, ...], ...]
    """The cards that each bunny eats, in the order of the bunnies. An unfed bunny has none."""
    leftovers: tuple[Green, ...]


def best_feeding(bunnies: Sequence[Bunny], food: Sequence[Green]) -> Feeding:
    """Feed up to eight `bunnies` from `food`, which holds food cards and wilds but no drops."""
    plan = best_plan(bunnies, food)
    meals: list[list[Green]] = [[] for _ in bunnies]
    left = list(food)
    for kind, stock, (wilds, cards) in zip(FOODS, pantry_of(food).stocks, plan.menu, strict=False):
        eaters = [i for i in plan.fed if kind in bunnies[i].needs]
        portions = share_out([bunnies[i].needs.count(kind) for i in eaters], stock, wilds, cards)
        for i, (singles, doubles, triples) in zip(eaters, portions, strict=True):
            for amount in [3] * triples + [2] * doubles + [1] * singles:
                card = FoodCard(kind, amount)
                meals[i].append(left.pop(left.index(card if card in left else WILD)))
    return Feeding(tuple(map(tuple, meals)), tuple(left))


def best_plan(bunnies: Sequence[Bunny], food: Sequence[Green]) -> Plan:
    appetites, pantry = [appetite_of(bunny.needs) for bunny in bunnies], pantry_of(food)
    ceilings = Groups(appetites, pantry).ceilings(pantry.wilds)
    plan, best = Plan((), 0, 0, ()), (0, 0, 0)
    ceiling = max(ceilings)
    while ceiling and ceiling >= best[0]:
        group = -1
        while (group := ceilings.find(ceiling, group + 1)) >= 0:
            fed = [i for i in range(len(bunnies)) if group >> i & 1]
            symbols = sum([len(bunnies[i].needs) for i in fed])
            worth = symbols + UNFED_PENALTY * len(fed)
            if (ceiling, len(fed), ceiling - worth) > best:
                cards, menu = _best_menu([appetites[i] for i in fed], pantry)
                if cards and (result := (worth + cards, len(fed), cards)) > best:
                    plan, best = Plan(fed, symbols, cards, menu), result
        ceiling -= 1
    return plan


def wilds_short(bunnies: Sequence[Bunny], food: Sequence[Green]) -> int:
    """The fewest further wilds with which all the `bunnies` could be fed."""
    stocks, wilds = pantry_of(food)
    by_food = zip(*[appetite_of(bunny.needs) for bunny in bunnies], strict=True)
    wanted = [
        options(_sorted(needs), stock)[0][0] for needs, stock in zip(by_food, stocks, strict=False)
    ]
    return max(0, sum(wanted) - wilds)


def _best_menu(appetites: list[Appetite], pantry: Pantry) -> tuple[int, _Menu]:
    """The most cards that these bunnies can eat, and how. No cards means that they go short."""
    stocks, wilds = pantry
    by_wilds: dict[int, tuple[int, _Menu]] = {0: (0, ())}
    for needs, stock in zip(zip(*appetites, strict=True), stocks, strict=True):
        longer: dict[int, tuple[int, _Menu]] = {}
        for option in options(_sorted(needs), stock):
            more, eaten = option
            if more > wilds:
                break
            for spent, (cards, menu) in by_wilds.items():
                total = spent + more
                if total <= wilds and (total not in longer or cards + eaten > longer[total][0]):
                    longer[total] = (cards + eaten, (*menu, option))
        if not longer:
            return 0, ()
        by_wilds = longer
    return max(by_wilds.values())


def _sorted(needs: Sequence[int]) -> tuple[int, ...]:
    """Who needs what makes no difference to `options`, so equal problems share its cache."""
    return tuple(sorted(filter(None, needs)))
