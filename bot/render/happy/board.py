"""Happy Bunny in play: the garden, the path around it, the die and the lines so far."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.happy.outcome import length
from bot.engine.happy.pieces import COLUMNS, HOLES, ROWS, Mode
from bot.engine.happy.position import HappyView
from bot.render.art import bunnies, carrots, farm, panels, scenery, tokens
from bot.render.happy import lines
from bot.render.happy.path import draw_path, draw_road
from bot.render.names import Player, labels
from bot.render.paint import palette as c
from bot.render.paint.outlines import box
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import HEIGHT, LEFT, RIGHT, WIDTH, Sheet
from bot.render.paint.sprites import backdrop, piece
from bot.render.paint.text import cut
from bot.render.plaques import write_name

_BED = (196, 132, 904, 534)
_CELL_WIDTH, _CELL_HEIGHT = 82, 70
_FIRST_X, _FIRST_Y = 281, 209
_MIDDLES = {
    hole: (_FIRST_X + n % 8 * _CELL_WIDTH, _FIRST_Y + n // 8 * _CELL_HEIGHT)
    for n, hole in enumerate(HOLES)
}
_GIRTH = 40
_WHO_GETS = ("gets the bitten carrots", "gets the whole ones")
_SIGN = (228, 8, 806, 120)
_LINES = (8, 628, WIDTH - 8, HEIGHT - 8)


def draw_board(view: HappyView, players: Sequence[Player], seat: int) -> Sheet:
    sheet = Sheet(_farm())
    _draw_sign(sheet, view, players, seat)
    _draw_holes(sheet, view)
    draw_path(sheet, view)
    _draw_lines(sheet, view, players)
    return sheet


@cache
def _farm() -> Image.Image:
    sheet = Sheet(backdrop(_grounds, WIDTH, HEIGHT, c.GRASS))
    for n, letter in enumerate(COLUMNS):
        sheet.write(letter, _FIRST_X + n * _CELL_WIDTH, _BED[1] + 21, 34, c.FAWN)
    for n, number in enumerate(ROWS):
        sheet.write(number, _BED[0] + 22, _FIRST_Y + n * _CELL_HEIGHT + 4, 34, c.FAWN)
    return sheet.image


def _grounds(pen: Pen, width: int, height: int) -> None:
    scenery.landscape(pen, width, 116)
    scenery.cloud(pen.at(190, 30, 0.7))
    scenery.cloud(pen.at(915, 24, 0.6))
    scenery.meadow(pen, [(24, 262), (96, 254), (178, 346), (18, 452), (16, 538), (178, 540)])
    scenery.meadow(pen, [(1078, 262), (1004, 254), (922, 346), (1082, 452), (1084, 538)])
    draw_road(pen)
    scenery.tree(pen.at(186, 128, 0.95))
    farm.house(pen.at(6, 12, 1.5))
    farm.barn(pen.at(936, 6, 1.58))
    farm.farmer(pen.at(826, 2, 0.96), bunnies.Mood.HOPEFUL)
    left, top, right, bottom = _BED
    pen.shape(box(left, top, right, bottom, 18), c.FAWN)
    with pen.inside(box(left + 42, top + 40, right - 8, bottom - 8, 12), c.SOIL) as soil:
        for row in (1, 3):
            y = _FIRST_Y + row * _CELL_HEIGHT - _CELL_HEIGHT // 2
            soil.fill(box(left, y, right, y + _CELL_HEIGHT, 1), c.WOOD_GRAIN)
    pen.shape(box(*_SIGN, 18), c.PAPER)
    pen.shape(box(*_LINES, 18), c.PAPER)


def _draw_sign(sheet: Sheet, view: HappyView, players: Sequence[Player], seat: int) -> None:
    left, top, right, _ = _SIGN
    last, names = view.turns[-1] if view.turns else None, labels(players)
    sheet.icon(tokens.die, left + 60, top + 56, 96, c.PAPER, last and last.colour)
    left, room = left + 120, right - left - 134
    task = f"pulls {view.owed}" if view.owed else "to roll"
    if view.owed and last and last.pulls:
        task += " more"
    width = write_name(
        sheet, names[seat], players[seat], (left, top + 36), 42, 210 if view.owed else 310, c.PAPER
    )
    sheet.write(task, left + width + 9, top + 36, 42, c.PAPER, align=LEFT, room=room - 219)
    if last is None:
        news = "The bunny waits in the sand"
    elif view.owed:
        news = f"Rolled {last.colour}"
    else:
        news = f"{cut(names[last.seat], 30, 230)} rolled {last.colour}"
    sheet.write(news, left, top + 82, 30, c.PAPER, room=room, align=LEFT, ink=c.FADED_INK)


def _draw_holes(sheet: Sheet, view: HappyView) -> None:
    fresh = dict(view.turns[-1].pulls) if view.turns else {}
    planted = set(view.planted)
    for n, (hole, (x, y)) in enumerate(_MIDDLES.items()):
        soil = c.WOOD_GRAIN if n // 8 % 2 else c.SOIL
        if hole in fresh:
            sheet.put(piece(carrots.just_pulled, 82, 72, c.SOIL, fresh[hole]), x, y)
        else:
            sheet.icon(carrots.stem if hole in planted else carrots.hole, x, y - 2, 74, soil)


def _draw_lines(sheet: Sheet, view: HappyView, players: Sequence[Player]) -> None:
    left, top, right, bottom = _LINES
    top, bottom, all_lines = top + 6, bottom - 6, view.lines
    if cooperative := view.mode is Mode.COOPERATIVE:
        bottom -= 44
        _draw_team(sheet, view, players, bottom + 3)
    columns = 1 if len(all_lines) <= 3 else 2
    rows = -(-len(all_lines) // columns)
    width, pitch = (right - left - 12) // columns, (bottom - top) // rows
    label = 168 if columns == 1 else 136
    scale = lines.scale_for(all_lines, view.lengths, width - label - 100, _GIRTH)
    pulled = [pull.carrot for pull in view.turns[-1].pulls] if view.turns else []
    for n, line in enumerate(all_lines):
        x, y = left + 16 + n // rows * width, top + n % rows * pitch + pitch // 2
        lines.write_owner(sheet, view, players, n, (x, y), label)
        total = length(line, view.lengths)
        sheet.write(str(total), x + label + 68, y, 36, c.PAPER, room=70, align=RIGHT)
        x += label + 76
        lines.draw_line(sheet, line, view.lengths, scale, (x, y), _GIRTH)
        if cooperative and not line:
            sheet.write(_WHO_GETS[n], x + 12, y, 28, c.PAPER, align=LEFT, ink=c.FADED_INK)
        if cooperative:
            new = tuple(carrot for carrot in pulled if carrot.bitten == (n == 0))
        else:
            new = tuple(pulled) if pulled and view.turns[-1].seat == n else ()
        if gained := round(length(new, view.lengths) * scale):
            sheet.bar(x + round(total * scale) - gained, y + 21, gained, 7, c.GOLD_SHADE)


def _draw_team(sheet: Sheet, view: HappyView, players: Sequence[Player], top: int) -> None:
    """Everyone in turn order, since a cooperative game has no line for each of them."""
    pitch = (WIDTH - 32) // max(4, len(players))
    left = (WIDTH - pitch * len(players)) // 2
    for seat, (name, player) in enumerate(zip(labels(players), players, strict=True)):
        x, on = left + seat * pitch, c.WHITE if seat == view.to_move else c.PAPER_SHADE
        surface = panels.plaque if seat == view.to_move else panels.patch
        sheet.paste(piece(surface, pitch - 6, 40, c.PAPER, on), x + 3, top)
        write_name(sheet, name, player, (x + 18, top + 20), 28, pitch - 34, on)
