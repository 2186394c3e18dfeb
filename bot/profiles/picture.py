"""A person's profile as a picture: two charts, and tiles of figures beneath them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.render.art import panels
from bot.render.names import Player, fit, labels
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, oval
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import Drawing, piece, render
from bot.render.plaques import signed
from bot.render.standings import draw_top

MOST_BARS = 14
_MOST_POINTS = 80
_SIZE, _MARGIN, _GAP, _PADDING = 1100, 16, 8, 24
_WIDE = _SIZE - 2 * _MARGIN
_LEFT, _RIGHT = _MARGIN + _PADDING, _SIZE - _MARGIN - _PADDING
_LINE_TOP, _BARS_TOP, _TILES_TOP = 210, 466, 762
_HEAD = 68
_TILE_WIDTH, _TILE_HEIGHT = (_WIDE - 2 * _GAP) // 3, 157
_LARGE, _SMALL = 44, 34


class Chart(NamedTuple):
    title: str
    note: str
    """Beside the title or, if there are no values, in their place."""
    values: Sequence[int] = ()


class Tile(NamedTuple):
    icon: Drawing
    title: str
    figure: str
    note: str = ""


def draw_profile(
    player: Player, subtitle: str, line: Chart, bars: Chart, tiles: Sequence[Tile], language: str
) -> bytes:
    """A PNG. `bars` has at most `MOST_BARS` values, above or below par, and six tiles fit."""
    sheet = Sheet(_blank(), language)
    (name,) = fit(labels([player], language), 56, 680)
    draw_top(sheet, name, subtitle, player)
    for chart, top, bottom, draw in (
        (line, _LINE_TOP, _BARS_TOP, _draw_line),
        (bars, _BARS_TOP, _TILES_TOP, _draw_bars),
    ):
        title, note, y = chart.title, chart.note, top + 40
        taken = sheet.write(title, _LEFT, y, _LARGE, c.PAPER, room=440, align=LEFT)
        room = _RIGHT - _LEFT
        if chart.values:
            sheet.write(note, _RIGHT, y, _SMALL, c.PAPER, room=room - taken - 24, align=RIGHT)
            draw(sheet, chart.values, top + _HEAD, bottom - _GAP - 12)
        else:
            y = (top + bottom + _HEAD) // 2 - 20
            sheet.write(note, _SIZE // 2, y, 38, c.PAPER, room=room, ink=c.FADED_INK)
    for number, tile in enumerate(tiles):
        down, across = divmod(number, 3)
        left = _MARGIN + across * (_TILE_WIDTH + _GAP)
        _draw_tile(sheet, tile, left, _TILES_TOP + down * (_TILE_HEIGHT + _GAP))
    return sheet.png()


@cache
def _blank() -> Image.Image:
    sheet = Sheet(Image.new("P", (_SIZE, _SIZE), c.index(c.GRASS)))
    for top, bottom in ((_LINE_TOP, _BARS_TOP), (_BARS_TOP, _TILES_TOP)):
        sheet.paste(
            piece(panels.plaque, _WIDE, bottom - top - _GAP, c.GRASS, c.PAPER), _MARGIN, top
        )
    return sheet.image


def _draw_line(sheet: Sheet, values: Sequence[int], top: int, bottom: int) -> None:
    """From the first value to the last, between rules at the highest and the lowest."""
    low, high, left = min(values), max(values), _LEFT + 104
    width, height, edge = _RIGHT - left, bottom - top, 22
    # A long history is thinned, but keeps its ends and its extremes.
    step = -(-len(values) // _MOST_POINTS)
    kept = {*range(0, len(values), step), len(values) - 1, values.index(low), values.index(high)}

    def level(value: int) -> float:
        share = (high - value) / (high - low) if high > low else 0.5
        return edge + share * (height - 2 * edge)

    pitch = (width - 2 * edge) / max(1, len(values) - 1)
    points = [(edge + n * pitch, level(values[n])) for n in sorted(kept)]

    def drawing(pen: Pen) -> None:
        pen.fill([(edge, height), *points, (points[-1][0], height)], c.SKY)
        pen.line(points, c.BERRY, 2)
        pen.shape(oval(*points[-1], 12), c.GOLD)

    for value in {low, high}:
        y = top + round(level(value))
        sheet.bar(left, y - 1, width, 2, c.SAND_SHADE)
        sheet.write(str(value), left - 8, y, _SMALL, c.PAPER, room=100, align=RIGHT)
    sheet.paste(render(drawing, (width, height), c.PAPER, 1, 3), left, top)


def _draw_bars(sheet: Sheet, values: Sequence[int], top: int, bottom: int) -> None:
    """Each with its number at its end, so that colour is never needed."""
    up, down, label = max(0, *values), -min(0, *values), 38
    scale = min(12.0, (bottom - top - 2 * label) / (up + down or 1))
    axis = round((top + bottom + (up - down) * scale) / 2)
    left = _LEFT + 68
    pitch = (_RIGHT - left) // MOST_BARS
    for number, value in enumerate(values):
        x, length = left + number * pitch + pitch // 2, max(5, round(abs(value) * scale))
        end = axis + length if value < 0 else axis - length
        sheet.bar(x - 24, min(axis, end), 48, length, c.INK)
        colour = c.GOLD if value > 0 else c.STEEL if value else c.GREEN
        sheet.bar(x - 21, min(axis, end) + 2, 42, length - 4, colour)
        y = end + 20 if value < 0 else end - 20
        sheet.write(signed(value), x, y, _SMALL, c.PAPER, room=pitch - 2)
    sheet.bar(left, axis - 1, _RIGHT - left, 3, c.INK)
    sheet.write("0", left - 8, axis, _SMALL, c.PAPER, align=RIGHT)


def _draw_tile(sheet: Sheet, tile: Tile, left: int, top: int) -> None:
    middle, room = left + _TILE_WIDTH // 2, _TILE_WIDTH - 20
    sheet.paste(piece(panels.plaque, _TILE_WIDTH, _TILE_HEIGHT, c.GRASS, c.PAPER), left, top)
    sheet.write(tile.title, middle, top + 30, 32, c.PAPER, room=room)
    width = sheet.write(tile.figure, middle + 34, top + 78, 46, c.PAPER, room=room - 72)
    sheet.icon(tile.icon, middle - width // 2 - 4, top + 78, 54, c.PAPER)
    if tile.note:
        sheet.write(tile.note, middle, top + 127, 30, c.PAPER, room=room, ink=c.FADED_INK)
