"""The lines so far, side by side. The longest lies on gold, with a crown at its tip."""

from collections.abc import Sequence
from math import ceil

from bot.engine.happy.position import HappyView
from bot.render.art import things
from bot.render.happy import lines, terms
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import RIGHT, WIDTH, Sheet

PANEL = (8, 808, WIDTH - 8, 978)
_LEFT, _TOP, _RIGHT, _BOTTOM = 18, 813, WIDTH - 16, 973
_MOST_ROWS = 4
"""More lines take two columns."""


def draw_standings(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    all_lines, totals = view.lines, terms.totals(view)
    columns = ceil(len(totals) / _MOST_ROWS)
    rows = ceil(len(totals) / columns)
    width, height = (_RIGHT - _LEFT) // columns, (_BOTTOM - _TOP) // rows
    size = min(height * 3 // 5 - 2, 40) // 2 * 2 if columns == 1 else 28
    size, zero, crown = max(size, 26), 360 if columns == 1 else 280, min(height - 4, 64)
    girth = min(52, height - 14)
    scale = lines.scale_for(all_lines, view.lengths, width - zero - crown - 10, girth)
    for n, (line, total) in enumerate(zip(all_lines, totals, strict=True)):
        x, y = _LEFT + n // rows * width, _TOP + n % rows * height + height // 2
        number = size + 8
        room = zero - 2 * number - 4
        lines.write_owner(sheet, view, players, n, (x, y), room, c.PAPER, language, size)
        sheet.write(str(total), x + zero - 10, y, number, c.PAPER, room=2 * number - 8, align=RIGHT)
        x, long, leads = x + zero, round(total * scale), total == max(totals) > 0
        lane = c.GOLD if leads else c.SKY
        sheet.bar(x, y - height // 2 + 3, long + 4, height - 6, lane)
        sheet.bar(x - 3, y - height // 2, 3, height, c.INK)
        lines.draw_line(sheet, line, view.lengths, scale, (x + 2, y), girth, lane)
        if leads:
            sheet.icon(things.crown, x + long + 8 + crown // 2, y - 1, crown, c.PAPER)
