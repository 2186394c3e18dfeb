"""Happy Bunny in play. From the top: the garden, the latest turn, the lines, and who is next."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from PIL import Image

from bot.engine.happy.pieces import COLUMNS, HOLES, ROWS
from bot.engine.happy.position import HappyView
from bot.render.art import carrots, foods, panels, scenery, things, tokens
from bot.render.happy import lines, reveal, terms
from bot.render.happy.path import draw_path, draw_road
from bot.render.happy.result import draw_result
from bot.render.names import EVERYONE, Player, fit, labels
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box
from bot.render.paint.sheet import LEFT, RIGHT, WIDTH, Sheet
from bot.render.paint.sprites import backdrop, piece
from bot.render.plaques import draw_face
from bot.text import phrase, translate
from bot.text.catalogues import ENGLISH


def draw(view: HappyView, players: Sequence[Player], language: str = ENGLISH) -> bytes:
    """The board, or the result. The same input gives the same pixels, from any thread."""
    if outcome := view.outcome():
        return draw_result(view, players, outcome, language).png()
    sheet = Sheet(_farm())
    draw_holes(sheet, view)
    reveal.draw_reveal(sheet, view, players, language)
    draw_path(sheet, view)
    _draw_race(sheet, view, players, language)
    draw_sign(sheet, view, players, view.to_move or 0, language)
    return sheet.png()


@cache
def _farm() -> Image.Image:
    sheet = Sheet(backdrop(_grounds, WIDTH, WIDTH, c.GRASS))
    write_names(sheet)
    return sheet.image


def _grounds(pen: Pen, width: int, height: int) -> None:
    scenery.landscape(pen, width, 104)
    for side in pen.both_sides(width / 2):
        scenery.meadow(side, [(24, 233), (120, 326), (24, 420), (120, 513), (24, 606), (124, 696)])
    scenery.meadow(pen, [(x, 700 + x % 3 * 5) for x in range(190, 940, 103)])
    draw_road(pen)
    scenery.house(pen.at(10, -8, 1.3))
    scenery.barn(pen.at(962, 2, 1.3))
    draw_bed(pen)
    for panel in (reveal.PANEL, _RACE):
        pen.shape(box(*panel, 18), c.PAPER)
    pen.shape(box(*_SIGN, 18), c.WHITE)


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


_RACE = (8, 808, WIDTH - 8, 978)
_LEFT, _TOP, _RIGHT, _BOTTOM = 18, 813, WIDTH - 16, 973
_MOST_ROWS = 4
"""More lines take two columns."""


def _draw_race(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    """The lines so far, side by side. The longest lies on gold, with a crown at its tip."""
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


_SIGN = (8, 984, WIDTH - 8, 1094)
_SIGN_Y = (_SIGN[1] + _SIGN[3]) // 2
_TEXT_LEFT, _POINTER_WIDTH, _WAITING_PITCH = 130, 200, 52


def draw_sign(
    sheet: Sheet, view: HappyView, players: Sequence[Player], seat: int, language: str
) -> None:
    """At the foot of the board, just above its buttons: who is next, and what to press."""
    players = list(players)
    if players[seat].name == EVERYONE and view.owed:
        players[seat] = players[seat].last_played_by
    draw_face(sheet, players[seat], (68, _SIGN_Y), 96, c.WHITE)
    pointer = _draw_waiting(sheet, players, seat) - _POINTER_WIDTH
    _draw_pointer(sheet, view.owed, pointer)
    room = pointer - _TEXT_LEFT - 10
    if players[seat].name == EVERYONE:
        whose = phrase("Anyone may play")
    else:
        whose = phrase("{name}'s turn", name=fit(labels(players, language), 44, room // 2)[seat])
    whose_turn = translate(whose, language)
    sheet.write(whose_turn, _TEXT_LEFT, _SIGN_Y - 21, 44, c.WHITE, room=room, align=LEFT)
    task = translate(terms.task(view), language)
    sheet.write(task, _TEXT_LEFT, _SIGN_Y + 25, 32, c.WHITE, room=room, align=LEFT, ink=c.FADED_INK)


def _draw_pointer(sheet: Sheet, owed: int, left: int) -> None:
    """Points down at the button to press, with a die or with each carrot still to pull."""
    middle = left + _POINTER_WIDTH // 2
    sheet.put(piece(panels.pointer, _POINTER_WIDTH, 100, c.WHITE, True), middle, _SIGN_Y)
    if not owed:
        sheet.icon(tokens.die, middle, _SIGN_Y - 5, 76, c.BERRY, None)
    for n in range(owed):
        sheet.icon(foods.carrot, middle + 56 * n - 28 * (owed - 1), _SIGN_Y - 9, 68, c.BERRY)


def _draw_waiting(sheet: Sheet, players: Sequence[Player], seat: int) -> int:
    """The other players, small and in the order of their turns. Returns their left edge."""
    waiting = [(seat + n) % len(players) for n in range(1, len(players))]
    left = _SIGN[2] - 12 - _WAITING_PITCH * len(waiting)
    for n, other in enumerate(waiting):
        x = left + _WAITING_PITCH * n + _WAITING_PITCH // 2
        draw_face(sheet, players[other], (x, _SIGN_Y), 48, c.WHITE)
    return left - 10 * bool(waiting)
