"""The bed of forty holes, with the letters and numbers that name them."""

from bot.engine.happy.pieces import COLUMNS, HOLES, ROWS
from bot.engine.happy.position import HappyView
from bot.render.art import carrots
from bot.render.paint import palette as c
from bot.render.paint.outlines import box
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import piece

_BED = (154, 6, 946, 262)
_SOIL_LEFT, _SOIL_TOP = 200, 42
_CELL_WIDTH, _CELL_HEIGHT = 92, 43
_MIDDLES = {
    hole: (
        _SOIL_LEFT + COLUMNS.index(hole[0]) * _CELL_WIDTH + _CELL_WIDTH // 2,
        _SOIL_TOP + ROWS.index(hole[1]) * _CELL_HEIGHT + _CELL_HEIGHT // 2,
    )
    for hole in HOLES
}
_SOILS = (c.SOIL, c.WOOD_GRAIN)
"""Columns take turns, so that the eye can follow one down from its letter."""


def draw_bed(pen: Pen) -> None:
    pen.shape(box(*_BED, 18), c.FAWN)
    right, bottom = _SOIL_LEFT + len(COLUMNS) * _CELL_WIDTH, _SOIL_TOP + len(ROWS) * _CELL_HEIGHT
    with pen.inside(box(_SOIL_LEFT, _SOIL_TOP - 1, right, bottom, 12), _SOILS[0]) as soil:
        for x in range(_SOIL_LEFT + _CELL_WIDTH, right, 2 * _CELL_WIDTH):
            soil.fill(box(x, 0, x + _CELL_WIDTH, bottom, 1), _SOILS[1])


def write_names(sheet: Sheet) -> None:
    for letter in COLUMNS:
        sheet.write(letter, _MIDDLES[letter + ROWS[0]][0], _BED[1] + 19, 34, c.FAWN)
    for number in ROWS:
        sheet.write(number, _BED[0] + 24, _MIDDLES[COLUMNS[0] + number][1], 34, c.FAWN)


def draw_holes(sheet: Sheet, view: HappyView) -> None:
    fresh = dict(view.turns[-1].pulls) if view.turns else {}
    planted = set(view.planted)
    for n, (hole, (x, y)) in enumerate(_MIDDLES.items()):
        soil = _SOILS[n % 2]
        if hole in planted:
            sheet.icon(carrots.stem, x, y - 1, 48, soil)
        elif hole in fresh:
            sheet.put(piece(_fresh_hole, 72, 40, soil), x, y)
        else:
            sheet.icon(carrots.hole, x, y - 8, 48, soil)


def _fresh_hole(pen: Pen, width: int, height: int) -> None:
    pen.fill(box(1, 1, width - 1, height - 1, 14), c.GOLD)
    carrots.hole(pen.centred(width / 2, height / 2 - 10, 0.55))
