"""The foot of the board: each line so far, and in a cooperative game the team."""

from collections.abc import Sequence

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


def draw_standings(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    bottom = _BOTTOM
    if view.mode is Mode.COOPERATIVE and view.seats > 1:
        bottom -= -(-view.seats // _ACROSS) * _TEAM_ROW
        _draw_team(sheet, view, players, bottom, language)
    all_lines, totals = view.lines, terms.totals(view)
    columns = 1 if len(all_lines) <= _ACROSS else 2
    rows = -(-len(all_lines) // columns)
    width, height = (_RIGHT - _LEFT + 6) // columns - 6, (bottom - _TOP) // rows
    # In one column the carrots lie beside the names. In two, they lie under them.
    if columns == 1:
        label = 380 if view.mode is Mode.COMPETITIVE else 350
        girth, room = min(52, height - 18), width - label - 26
    else:
        label, girth, room = width - 14, 20, width - 150
    scale = lines.scale_for(all_lines, view.lengths, room, girth)
    for n, (line, total) in enumerate(zip(all_lines, totals, strict=True)):
        x, top, on = _LEFT + n % columns * (width + 6), _TOP + n // columns * height, c.PAPER
        if view.mode is Mode.COMPETITIVE:
            on = _draw_plaque(sheet, (x, top + 1), (width, height - 2), n == view.to_move)
        y = top + height // 2
        name_y, (start, line_y) = (
            (y, (x + label + 12, y)) if columns == 1 else (y - 10, (x + 54, y + 17))
        )
        taken = sheet.write(str(total), x + label, y, 44, on, room=80, align=RIGHT)
        if total and total == max(totals):
            sheet.icon(things.crown, x + label - taken - 22, y - 2, 40, on)
        lines.write_owner(sheet, view, players, n, (x + 12, name_y), label - 126, on, language, 32)
        if gained := round(_gain(view, n) * scale):
            end = start + round(total * scale)
            sheet.bar(end - gained, line_y - girth // 2, gained + 2, girth, c.GOLD)
        lines.draw_line(sheet, line, view.lengths, scale, (start, line_y), girth)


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
