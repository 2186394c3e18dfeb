"""What a hand still lacks, and what it has to spare."""

from collections import Counter
from typing import NamedTuple

from bot.engine.drops.cards import WILD, Food, FoodCard, Special
from bot.engine.drops.scoring import Hand, score


class Wants(NamedTuple):
    missing: dict[Food, int]
    """Symbols that the hungry bunnies lack, even if given the leftover cards."""
    spare: dict[Food | Special, int]
    """Symbols on leftover cards that no hungry bunny can use, and leftover wilds."""


def wants(hand: Hand) -> Wants:
    feeding = score(hand).feeding
    hungry = [bunny for bunny, meal in zip(hand.bunnies, feeding.meals, strict=True) if not meal]
    missing: Counter[Food] = Counter()
    spare: Counter[Food | Special] = Counter()
    cards = [card for card in feeding.leftovers if isinstance(card, FoodCard)]
    for food in Food:
        gaps = [bunny.needs.count(food) for bunny in hungry]
        # A card is never split, so the largest goes to whoever lacks most.
        for amount in sorted((card.amount for card in cards if card.food is food), reverse=True):
            if widest := max(gaps, default=0):
                gaps[gaps.index(widest)] = max(0, widest - amount)
            else:
                spare[food] += amount
        missing[food] = sum(gaps)
    spare[WILD] = feeding.leftovers.count(WILD)
    return Wants(dict(+missing), dict(+spare))
