"""The latest roll: who made it, the die's colour, and the hop that it gave."""

from collections.abc import Sequence

from bot.engine.happy.position import HappyView
from bot.render.art import panels, things, tokens
from bot.render.happy import path
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_mark, fit_names, write_name

BAND_HEIGHT = 100
_NAME_SIZE, _NAME_ROOM = 40, 330
_MOST_PASSED = 5


def roller(view: HappyView, players: Sequence[Player]) -> list[Player]:
    """The players, with whoever made the latest roll in that seat."""
    seat = view.turns[-1].seat
    return [player.last_played_by if n == seat else player for n, player in enumerate(players)]


def draw_band(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    at: tuple[int, int],
    width: int,
    language: str,
) -> None:
    """A strip in the die's colour, which reads: this player, this die, a hop to this space."""
    (left, top), turn, players = at, view.turns[-1], roller(view, players)
    paint, y, right = tokens.PAINTS[turn.colour], top + BAND_HEIGHT // 2, left + width
    sheet.paste(piece(panels.plaque, width, BAND_HEIGHT, c.PAPER, paint), left, top)
    sheet.paste(piece(panels.patch, _NAME_ROOM + 100, 80, paint, c.PAPER), left + 11, y - 40)
    draw_mark(sheet, turn.seat, players[turn.seat], (left + 56, y), 74, c.PAPER)
    name = fit_names(players, _NAME_SIZE, _NAME_ROOM, language)[turn.seat]
    write_name(sheet, name, players[turn.seat], (left + 102, y), _NAME_SIZE, _NAME_ROOM, c.PAPER)
    sheet.icon(tokens.die, right - 266, y, 92, paint, turn.colour)
    sheet.put(piece(things.hop, 104, 60, paint, c.INK), right - 160, y - 4)
    sheet.put(piece(panels.patch, 84, 80, paint, c.SAND), right - 53, y)
    path.draw_space(sheet, view.path[turn.end - 1], (right - 53, y), 74, c.SAND)


def draw_hop(sheet: Sheet, view: HappyView, at: tuple[int, int], width: int) -> None:
    """The die, large, and the bunny's leap over the spaces of other colours."""
    (left, top), turn = at, view.turns[-1]
    sheet.icon(tokens.die, left + 118, top + 140, 230, c.PAPER, turn.colour)
    y, first, last = top + 208, left + 290, left + width - 84
    sheet.paste(piece(panels.patch, width - 250, 130, c.PAPER, c.SAND), left + 246, y - 58)
    # Of a long hop, only the spaces just before the landing fit.
    passed = view.path[turn.start : turn.end - 1][-_MOST_PASSED:]
    sheet.icon(things.paw, first, y, 70, c.SAND, c.WOOD_SHADE)
    pitch = (last - 44 - first) / (len(passed) + 1)
    for n, space in enumerate(passed, 1):
        sheet.icon(tokens.token, first + n * pitch, y, 54, c.SAND, space.colour)
    arrow = piece(things.hop, last - first - 60, 130, c.PAPER, tokens.PAINTS[turn.colour])
    sheet.paste(arrow, first - 10, top + 14)
    path.draw_landing(sheet, view.path[turn.end - 1], (last, y), 120, c.PAPER)
