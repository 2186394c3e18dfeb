"""The tests' one source of chance. It is seeded afresh for each test."""

import os
from random import Random

from bot.games import GAMES, Dealer

SEED = os.environ.get("TEST_SEED", "0")
CHANCE = Random(SEED)


def dealer_of(game="drops"):
    return Dealer(GAMES[game].components(), CHANCE)
