"""How well a computer plays, and the player who leaves it to chance."""

from enum import StrEnum
from random import Random

from bot.engine.protocol import View


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def any_move(view: View, level: Level, rng: Random) -> str:
    return str(rng.choice(view.legal_moves()))
