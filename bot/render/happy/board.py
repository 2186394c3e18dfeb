"""Happy Bunny in play. From the top: who is next, the garden in its path, and the lines."""

from functools import cache
from math import ceil

from PIL import Image

from bot.engine.happy.pieces import COLUMNS, HOLES, ROWS
from bot.engine.happy.position import HappyView
from bot.render.art import carrots, scenery, things, tokens
from bot.render.happy import lines, reveal, words
from bot.render.happy.path import draw_path, draw_road
from bot.render.happy.result import draw_result
from bot.render.names import EVERYONE, Players, with_faces
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box, ring
from bot.render.paint.sheet import LEFT, RIGHT, WIDTH, Box, Sheet
from bot.render.paint.sprites import backdrop
from bot.render.plaques import draw_face, fit_names
from bot.text import phrase
from bot.text.catalogues import ENGLISH


def draw(view: HappyView, players: Players, language: str = ENGLISH) -> bytes:
    """The board, or the result. The same input gives the same pixels, from any thread."""
    players = with_faces(players)
    if view.to_move is None:
        return draw_result(view, players, language)
    sheet = Sheet(_farm(), language)
    _draw_sign(sheet, view, players)
    _draw_garden(sheet, view)
    _draw_harvest(sheet, view, players)
    draw_path(sheet, view)
    _draw_race(sheet, view, players)
    return sheet.png()


_SIGN = (160, 6, 940, 112)
_BED = (158, 152, 942, 612)
_HARVEST = Box(400, 620, 542, 160)
_RACE = (8, 924, WIDTH - 8, WIDTH - 6)
_MIDDLES = {
    hole: (240 + COLUMNS.index(hole[0]) * 93, 220 + ROWS.index(hole[1]) * 85) for hole in HOLES
}


@cache
def _farm() -> Image.Image:
    sheet = Sheet(backdrop(_grounds, WIDTH, WIDTH, c.GRASS))
    for letter in COLUMNS:
        sheet.write(letter, _MIDDLES[letter + ROWS[0]][0], _BED[1] - 2, 32, c.PAPER)
    for number in ROWS:
        sheet.write(number, _BED[0] + 8, _MIDDLES[COLUMNS[0] + number][1] + 10, 32, c.PAPER)
    return sheet.image


def _grounds(pen: Pen, width: int, height: int) -> None:
    scenery.landscape(pen, width, 112)
    for side in pen.both_sides(width / 2):
        scenery.meadow(side, [(20 + n % 2 * 108, 250 + n * 111) for n in range(6)])
    draw_road(pen)
    scenery.house(pen.at(10, -4, 1.3))
    scenery.barn(pen.at(962, 6, 1.3))
    _draw_bed(pen)
    pen.shape(box(*_RACE, 18), c.PAPER)
    pen.shape(box(*_SIGN, 18), c.WHITE)


def _draw_bed(pen: Pen) -> None:
    """Ridges of soil behind a fence, with a plant label for each column and each row."""
    left, top, right, _ = _BED
    scenery.fence(pen.at(left + 14, top + 16), 30)
    pen.shape(box(*_BED, 36), c.WOOD_SHADE)
    for number in ROWS:
        y = _MIDDLES[COLUMNS[0] + number][1]
        pen.fill(box(left + 22, y - 24, right - 12, y + 42, 32), c.WOOD_GRAIN)
        pen.shape(box(left - 12, y - 12, left + 28, y + 32, 9), c.PAPER)
    for letter in COLUMNS:
        x = _MIDDLES[letter + ROWS[0]][0]
        pen.shape(box(x - 23, top - 24, x + 23, top + 20, 9), c.PAPER)


def _draw_garden(sheet: Sheet, view: HappyView) -> None:
    fresh = dict(view.turns[-1].pulls) if view.turns else {}
    planted = set(view.planted)
    for hole, (x, y) in _MIDDLES.items():
        if hole in planted:
            sheet.icon(carrots.stem, x, y - 5, 90, c.WOOD_GRAIN)
        else:
            sheet.icon(_fresh_hole if hole in fresh else carrots.hole, x, y - 8, 84, c.WOOD_GRAIN)


def _fresh_hole(pen: Pen) -> None:
    pen.fill(ring(50, 60, (50, 34) * 9), c.GOLD)
    carrots.hole(pen.centred(50, 46, 0.8))


def _draw_harvest(sheet: Sheet, view: HappyView, players: Players) -> None:
    """Under the garden: who rolled last, their die, and their carrots."""
    top, seat = _HARVEST.top, view.turns[-1].seat if view.turns else 0
    colour = view.turns[-1].colour if view.turns else None
    if view.turns:
        players = [each.last_played_by if n == seat else each for n, each in enumerate(players)]
        draw_face(sheet, players[seat], (206, top + 62), 96, c.GRASS)
        name = fit_names(players, 32, 230, sheet.language)[seat]
        sheet.write(name, 274, top + 138, 32, c.GRASS, room=230)
    sheet.icon(tokens.die, 326 if colour else 274, top + 62, 124, c.GRASS, colour)
    reveal.draw_cards(sheet, view, players[seat], _HARVEST, c.GRASS)


_LEFT, _TOP, _RIGHT, _BOTTOM = 18, _RACE[1] + 5, WIDTH - 16, _RACE[3] - 5
_MOST_ROWS = 4
"""More lines take two columns."""


def _draw_race(sheet: Sheet, view: HappyView, players: Players) -> None:
    """The lines so far, side by side. The longest lies on gold, with a crown at its tip."""
    owners, totals = lines.owners(view, players), view.totals
    columns = ceil(len(totals) / _MOST_ROWS)
    rows = ceil(len(totals) / columns)
    width, height = (_RIGHT - _LEFT) // columns, (_BOTTOM - _TOP) // rows
    size = min(height * 3 // 5 - 2, 40) // 2 * 2 if columns == 1 else 28
    size, zero, crown = max(size, 26), 360 if columns == 1 else 280, min(height - 4, 64)
    girth = min(52, height - 14)
    scale = lines.scale_for(view, width - zero - crown - 10, girth)
    for n, total in enumerate(totals):
        x, y = _LEFT + n // rows * width, _TOP + n % rows * height + height // 2
        number = size + 8
        lines.write_owner(sheet, owners, n, (x, y), zero - 2 * number - 4, size)
        sheet.write(str(total), x + zero - 10, y, number, c.PAPER, room=2 * number - 8, align=RIGHT)
        x, long, leads = x + zero, round(total * scale), total == max(totals) > 0
        lane = c.GOLD if leads else c.SKY
        sheet.bar(x, y - height // 2 + 3, long + 4, height - 6, lane)
        sheet.bar(x - 3, y - height // 2, 3, height, c.INK)
        lines.draw_line(sheet, view, n, scale, (x + 2, y), girth, lane)
        if leads:
            sheet.icon(things.crown, x + long + 8 + crown // 2, y - 1, crown, c.PAPER)


def _draw_sign(sheet: Sheet, view: HappyView, players: Players) -> None:
    """Whose turn it is and what they do, and then the others in the order of their turns."""
    left, top, right, bottom = _SIGN
    players, seat, y = list(players), view.to_move or 0, (top + bottom) // 2
    if players[seat].name == EVERYONE and view.owed:
        players[seat] = players[seat].last_played_by
    draw_face(sheet, players[seat], (left + 58, y), 92, c.WHITE)
    for after in reversed(range(1, len(players))):
        right -= 48
        draw_face(sheet, players[(seat + after) % len(players)], (right + 14, y), 46, c.WHITE)
    left += 116
    room = right - left - 16
    if players[seat].name == EVERYONE:
        whose = phrase("Anyone may play")
    else:
        name = fit_names(players, 44, room * 3 // 5, sheet.language)[seat]
        whose = phrase("{name}'s turn", name=name)
    sheet.write(whose, left, y - 21, 44, c.WHITE, room=room, align=LEFT)
    sheet.write(words.task(view), left, y + 25, 32, c.WHITE, room=room, align=LEFT, ink=c.FADED_INK)
