"""The foot of the board: each line so far, and in a cooperative game the team."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.engine.happy.outcome import length
from bot.engine.happy.pieces import Mode
from bot.engine.happy.position import HappyView
from bot.render.art import panels, things
from bot.render.happy import lines, terms
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import RIGHT, WIDTH, Sheet
from bot.render.paint.sprites import piece

PANEL = (8, 888, WIDTH - 8, 1094)
_LEFT, _TOP, _RIGHT, _BOTTOM = 20, 894, WIDTH - 20, 1088
_ACROSS, _TEAM_ROW = 3, 42


class _Row(NamedTuple):
    """The layout of one line. Places count from the middle of its left edge."""

    across: int
    width: int
    height: int
    name_y: int
    total_x: int
    line_x: int
    line_y: int
    line_room: int
    girth: int


def draw_standings(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    bottom = _BOTTOM
    if view.mode is Mode.COOPERATIVE and view.seats > 1:
        bottom -= ceil(view.seats / _ACROSS) * _TEAM_ROW
        _draw_team(sheet, view, players, bottom, language)
    _draw_lines(sheet, view, players, bottom - _TOP, language)


def _draw_lines(
    sheet: Sheet, view: HappyView, players: Sequence[Player], room: int, language: str
) -> None:
    all_lines, totals = view.lines, terms.totals(view)
    row = _row(len(all_lines), room)
    scale = lines.scale_for(all_lines, view.lengths, row.line_room, row.girth)
    for n, (line, total) in enumerate(zip(all_lines, totals, strict=True)):
        x, top = _LEFT + n % row.across * (row.width + 6), _TOP + n // row.across * row.height
        y, on = top + row.height // 2, c.PAPER
        if view.mode is Mode.COMPETITIVE:
            on = _draw_plaque(sheet, (x, top + 1), (row.width, row.height - 2), n == view.to_move)
        name_at = (x + 12, y + row.name_y)
        lines.write_owner(sheet, view, players, n, name_at, row.total_x - 126, on, language, 32)
        taken = sheet.write(str(total), x + row.total_x, y, 44, on, room=90, align=RIGHT)
        if total and total == max(totals):
            sheet.icon(things.crown, x + row.total_x - taken - 22, y - 2, 40, on)
        x, y = x + row.line_x, y + row.line_y
        if gained := round(_gain(view, n) * scale):
            new = x + round(total * scale) - gained
            sheet.bar(new, y - row.girth // 2, gained + 2, row.girth, c.GOLD)
        lines.draw_line(sheet, line, view.lengths, scale, (x, y), row.girth)


def _row(count: int, room: int) -> _Row:
    """Up to three lines lie beside their names. More take two columns, and lie under them."""
    if count <= _ACROSS:
        height = room // count
        return _Row(
            1,
            1060,
            height,
            name_y=0,
            total_x=370,
            line_x=382,
            line_y=0,
            line_room=664,
            girth=min(52, height - 18),
        )
    height = room // ceil(count / 2)
    return _Row(
        2, 527, height, name_y=-10, total_x=513, line_x=54, line_y=17, line_room=376, girth=20
    )


def _draw_plaque(sheet: Sheet, at: tuple[int, int], size: tuple[int, int], to_move: bool) -> c.Rgb:
    """Returns its colour."""
    surface, colour = (panels.plaque, c.WHITE) if to_move else (panels.patch, c.PAPER_SHADE)
    sheet.paste(piece(surface, *size, c.PAPER, colour), *at)
    return colour


def _gain(view: HappyView, line: int) -> int:
    """How much the latest turn added to a line."""
    pulled = [pull.carrot for turn in view.turns[-1:] for pull in turn.pulls]
    return length(tuple(new for new in pulled if lines.line_for(view, new) == line), view.lengths)


def _draw_team(
    sheet: Sheet, view: HappyView, players: Sequence[Player], top: int, language: str
) -> None:
    """Everyone in turn order, since a cooperative game has no line for each of them."""
    across = 2 if view.seats in (2, 4) else _ACROSS
    pitch = (_RIGHT - _LEFT + 6) // across
    for seat in range(view.seats):
        x, y = _LEFT + seat % across * pitch, top + seat // across * _TEAM_ROW
        on = _draw_plaque(sheet, (x, y + 1), (pitch - 6, _TEAM_ROW - 2), seat == view.to_move)
        at = (x + 14, y + _TEAM_ROW // 2)
        lines.write_seat(sheet, players, seat, at, 30, pitch - 34, on, language)
