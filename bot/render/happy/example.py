"""The short game that the lesson works through, played by the real engine."""

from bot.engine.happy.pieces import HOLES, Lengths, Mode, read_carrot, read_space
from bot.engine.happy.position import HappyView
from bot.engine.happy.rules import Garden, HappyDeal

_PATH = ("blue 1", "yellow 2", "red 3", "purple 1", "blue 2", "orange 3", "green 2")
_CARROTS = {"B2": "large bitten", "D4": "small", "G1": "medium bitten", "E5": "large bitten"}
_TURNS = (
    ("roll red", "pull B2", "pull D4", "pull G1"),
    ("roll blue", "pull A3", "pull E5"),
    ("roll red",),
)


def after_each_turn(mode: Mode) -> list[HappyView]:
    """Two players take three turns, and the third ends the game."""
    carrots = tuple(read_carrot(_CARROTS.get(hole, "large")) for hole in HOLES)
    garden = Garden(Lengths(4, 6, 8), tuple(map(read_space, _PATH)), carrots)
    position, views = HappyDeal(garden, mode, seats=2).start(), []
    for moves in _TURNS:
        for move in moves:
            position = position.play(move)
        views.append(position.view)
    return views
