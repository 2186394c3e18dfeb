"""The picture of a Bunny Drops game: the table, or the result once it is over."""

from collections.abc import Sequence

from bot.engine.drops.position import DropsView
from bot.render.drops.board import draw_board
from bot.render.drops.result import draw_result
from bot.render.names import Player


def draw(view: DropsView, players: Sequence[Player]) -> bytes:
    """A PNG. The same input gives the same bytes, from any thread."""
    if outcome := view.outcome():
        return draw_result(view, players, outcome).png()
    return draw_board(view, players, view.to_move or 0).png()
