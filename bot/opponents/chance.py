"""The player who leaves it to chance."""

from random import Random

from bot.engine.protocol import View
from bot.opponents.levels import Level


def any_move(view: View, level: Level, rng: Random) -> str:
    return str(rng.choice(view.legal_moves()))
