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
_LABEL = 370
"""The room for a name, a crown and a length."""


def draw_standings(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    bottom = _BOTTOM
    if view.mode is Mode.COOPERATIVE and view.seats > 1:
        bottom -= -(-view.seats // _ACROSS) * _TEAM_ROW
        _draw_team(sheet, view, players, bottom, language)
    all_lines, totals = view.lines, terms.totals(view)
    # Up to three lines lie beside their names. More take two columns, and lie under them.
    beside = len(all_lines) <= 3
    rows = len(all_lines) if beside else -(-len(all_lines) // 2)
    pitch, width = (bottom - _TOP) // rows, (_RIGHT - _LEFT) // (1 if beside else 2)
    label, girth = (_LABEL, min(52, pitch - 14)) if beside else (width - 24, 24)
    room = width - label - 16 if beside else label
    scale = lines.scale_for(all_lines, view.lengths, room, girth)
    for n, (line, total) in enumerate(zip(all_lines, totals, strict=True)):
        x, y = _LEFT + n // rows * (width + 12), _TOP + n % rows * pitch + pitch // 2
        name_y, start = (y, (x + label + 12, y)) if beside else (y - 13, (x, y + 18))
        taken = sheet.write(str(total), x + label, name_y, 42, c.PAPER, room=96, align=RIGHT)
        if total and total == max(totals):
            sheet.icon(things.crown, x + label - taken - 24, name_y - 2, 42, c.PAPER)
        lines.write_owner(sheet, view, players, n, (x, name_y), label - 126, c.PAPER, language, 32)
        if gained := round(_gain(view, n) * scale):
            end = start[0] + round(total * scale)
            sheet.bar(end - gained, start[1] - girth // 2, gained + 2, girth, c.GOLD)
        lines.draw_line(sheet, line, view.lengths, scale, start, girth)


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
        surface, on = (panels.patch, c.PAPER_SHADE)
        if seat == view.to_move:
            surface, on = panels.plaque, c.WHITE
        sheet.paste(piece(surface, pitch - 6, _TEAM_ROW - 2, c.PAPER, on), x, y + 1)
        at = (x + 14, y + _TEAM_ROW // 2)
        lines.write_seat(sheet, players, seat, at, 30, pitch - 34, on, language)
