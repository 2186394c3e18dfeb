"""The pictures of a Bunny Drops game: the table or the result, and a player's cards."""

from collections.abc import Sequence

from bot.engine.drops.position import DropsView
from bot.render.drops import hand
from bot.render.drops.board import draw_board
from bot.render.drops.result import draw_result
from bot.render.names import Player
from bot.render.plaques import fit_names
from bot.text import ENGLISH


def draw(
    view: DropsView, players: Sequence[Player], language: str = ENGLISH, title: str = ""
) -> bytes:
    """A PNG. The same input gives the same bytes, from any thread. `title` is for a result."""
    if outcome := view.outcome():
        return draw_result(view, players, outcome, language, title).png()
    return draw_board(view, players, view.to_move or 0, language).png()


def draw_hand(view: DropsView, players: Sequence[Player], seat: int, language: str) -> bytes:
    """Any seat's cards, during the game or after it."""
    name = fit_names(players, hand.NAME_SIZE, hand.NAME_ROOM, language)[seat]
    finished = view.to_move is None
    return hand.draw_cards_of(view.hands[seat], seat, name, players[seat], finished, language).png()
