"""The picture of a Happy Bunny game: the garden, or the result once it is over."""

from collections.abc import Sequence

from bot.engine.happy.position import HappyView
from bot.render.happy.board import draw_board
from bot.render.happy.result import draw_result
from bot.render.names import Player
from bot.text import ENGLISH


def draw(view: HappyView, players: Sequence[Player], language: str = ENGLISH) -> bytes:
    """A PNG. The same input gives the same bytes, from any thread."""
    if outcome := view.outcome():
        return draw_result(view, players, outcome, language).png()
    return draw_board(view, players, view.to_move or 0, language).png()
