"""Seeded games between computer players, for the other benchmarks."""

from random import Random

from bot.engine.drops.cards import BROOM, DROP, WILD, Bunny, Card, Food, FoodCard, Tag
from bot.engine.drops.rules import Deck
from bot.opponents.drops.player import choose_line


def play(components, levels, seed, choose=choose_line, mode=None):
    """Every view of one game. A seed gives the same deal to any line-up of the same size."""
    position = components.deal(len(levels), mode, Random(f"deal {seed}")).start()
    rng, views = Random(f"play {seed}"), [position.view]
    while (seat := position.view.to_move) is not None:
        position = position.play(choose(position.view, levels[seat], rng))
        views.append(position.view)
    return views


def share_of_win(outcome, seat):
    return (seat in outcome.winners) / len(outcome.winners)


def random_deck(rng, *, foods, needs, brooms, drops, wilds, amounts=(6, 3, 1), tags=(1,) * 8):
    """132 random cards. `brooms`, `drops` and `wilds` are chances, and the others are weights."""

    def pink():
        if rng.random() < brooms:
            return BROOM
        (size,), (tag,) = rng.choices(range(1, 6), needs), rng.choices(list(Tag), tags)
        return Bunny("Bunny", tag, tuple(rng.choices(list(Food), foods, k=size)))

    def green():
        food = FoodCard(*rng.choices(list(Food), foods), *rng.choices((1, 2, 3), amounts))
        return rng.choices((DROP, WILD, food), (drops, wilds, 1 - drops - wilds))[0]

    return Deck(tuple((Card(pink(), green()), False) for _ in range(132)))


_PLAIN = {"foods": (1,) * 5, "needs": (1, 2, 4, 3, 0), "brooms": 0.12, "drops": 0.15, "wilds": 0.1}
_TWO_FOODS = {"foods": (1, 1, 0, 0, 0), "brooms": 0, "drops": 0}
_FIVE_SYMBOLS = {"needs": (0, 0, 0, 0, 1), "brooms": 0, "drops": 0}
_MANY_WILDS = {"wilds": 0.3, "brooms": 0, "drops": 0}

HARD_TO_SCORE = {
    "two foods": _PLAIN | _TWO_FOODS,
    "30% wilds": _PLAIN | _MANY_WILDS,
    "five symbols": _PLAIN | _FIVE_SYMBOLS,
    "all three": _PLAIN | _TWO_FOODS | _MANY_WILDS | _FIVE_SYMBOLS,
}
"""Arguments for `random_deck`, by name."""
OTHER_DECKS = {
    "plain": _PLAIN,
    **HARD_TO_SCORE,
    "mostly brooms": _PLAIN | {"brooms": 0.65, "drops": 0.5},
    "no brooms": _PLAIN | {"brooms": 0, "drops": 0.4},
    "tiny appetites": _PLAIN | {"needs": (1, 0, 0, 0, 0)},
}
