"""Needs and food cards as counts, in the order of FOODS, which is all that feeding looks at."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.engine.drops.cards import WILD, Food, FoodCard, Green

FOODS = tuple(Food)
AMOUNTS = (1, 2, 3)

Appetite = tuple[int, ...]
"""How many symbols of each food a bunny has."""
Stock = tuple[int, int, int]
"""How many cards show one, two and three of a food: its singles, doubles and triples."""

_KINDS: tuple[Green, ...] = (*(FoodCard(food, n) for n in AMOUNTS for food in FOODS), WILD)
_SLOTS = {card: slot for slot, card in enumerate(_KINDS)}


class Pantry(NamedTuple):
    stocks: tuple[Stock, ...]
    wilds: int


def pantry_of(food: Sequence[Green]) -> Pantry:
    counts = [0] * len(_KINDS)
    for card in food:
        counts[_SLOTS[card]] += 1
    return Pantry(tuple(zip(counts[:5], counts[5:10], counts[10:15], strict=True)), counts[15])


@cache  # Five foods make 3,905 lists of one to five needs.
def appetite_of(needs: tuple[Food, ...]) -> Appetite:
    return tuple(map(needs.count, FOODS))
