"""Happy Bunny in play: whose turn it is, the garden, the reveal, the path and the lines."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.happy.position import HappyView
from bot.render.art import bunnies, farm, scenery
from bot.render.happy import garden, reveal, standings, terms
from bot.render.happy.path import draw_path, draw_road
from bot.render.names import Player, fit, labels
from bot.render.paint import palette as c
from bot.render.paint.outlines import box
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, WIDTH, Sheet
from bot.render.paint.sprites import backdrop
from bot.render.plaques import draw_seat_mark, write_name
from bot.text import ENGLISH, phrase, translate

_SIGN = (154, 6, 862, 100)


def draw_board(
    view: HappyView, players: Sequence[Player], seat: int, language: str = ENGLISH
) -> Sheet:
    sheet = Sheet(_farm())
    _draw_sign(sheet, view, players, seat, language)
    garden.draw_holes(sheet, view)
    reveal.draw_reveal(sheet, view, players, language)
    draw_path(sheet, view)
    standings.draw_standings(sheet, view, players, language)
    return sheet


@cache
def _farm() -> Image.Image:
    sheet = Sheet(backdrop(_grounds, WIDTH, WIDTH, c.GRASS))
    garden.write_names(sheet)
    return sheet.image


def _grounds(pen: Pen, width: int, height: int) -> None:
    scenery.landscape(pen, width, 104)
    scenery.cloud(pen.at(948, 24, 0.6))
    for side in pen.both_sides(width / 2):
        scenery.meadow(side, [(24, 246), (120, 352), (24, 458), (120, 564), (24, 670), (124, 770)])
    scenery.meadow(pen, [(x, 784 + x % 3 * 5) for x in range(190, 940, 103)])
    draw_road(pen)
    farm.house(pen.at(10, -8, 1.3))
    farm.barn(pen.at(962, 2, 1.3))
    farm.farmer(pen.at(876, 2, 0.78), bunnies.Mood.HOPEFUL)
    garden.draw_bed(pen)
    for panel in (_SIGN, reveal.PANEL, standings.PANEL):
        pen.shape(box(*panel, 18), c.PAPER)


def _draw_sign(
    sheet: Sheet, view: HappyView, players: Sequence[Player], seat: int, language: str
) -> None:
    left, top, right, _ = _SIGN
    draw_seat_mark(sheet, seat, left + 52, top + 48, 72, c.PAPER)
    left, room = left + 100, right - left - 112
    name = fit(labels(players, language), 40, 300)[seat]
    # Translators: in an open garden, {name} is your word for "Everyone".
    whose = translate(phrase("{name}'s turn", name=name), language)
    write_name(sheet, whose, players[seat], (left, top + 29), 40, room, c.PAPER)
    task = translate(terms.task(view), language)
    sheet.write(task, left, top + 69, 32, c.PAPER, room=room, align=LEFT, ink=c.FADED_INK)
