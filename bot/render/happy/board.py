"""Happy Bunny in play. From the top: the garden, the latest turn, the lines, and who is next."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.happy.position import HappyView
from bot.render.art import farm, scenery
from bot.render.happy import garden, reveal, sign, standings
from bot.render.happy.path import draw_path, draw_road
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.outlines import box
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import WIDTH, Sheet
from bot.render.paint.sprites import backdrop
from bot.text import ENGLISH


def draw_board(
    view: HappyView, players: Sequence[Player], seat: int, language: str = ENGLISH
) -> Sheet:
    sheet = Sheet(_farm())
    garden.draw_holes(sheet, view)
    reveal.draw_reveal(sheet, view, players, language)
    draw_path(sheet, view)
    standings.draw_standings(sheet, view, players, language)
    sign.draw_sign(sheet, view, players, seat, language)
    return sheet


@cache
def _farm() -> Image.Image:
    sheet = Sheet(backdrop(_grounds, WIDTH, WIDTH, c.GRASS))
    garden.write_names(sheet)
    return sheet.image


def _grounds(pen: Pen, width: int, height: int) -> None:
    scenery.landscape(pen, width, 104)
    for side in pen.both_sides(width / 2):
        scenery.meadow(side, [(24, 233), (120, 326), (24, 420), (120, 513), (24, 606), (124, 696)])
    scenery.meadow(pen, [(x, 700 + x % 3 * 5) for x in range(190, 940, 103)])
    draw_road(pen)
    farm.house(pen.at(10, -8, 1.3))
    farm.barn(pen.at(962, 2, 1.3))
    garden.draw_bed(pen)
    for panel in (reveal.PANEL, standings.PANEL):
        pen.shape(box(*panel, 18), c.PAPER)
    pen.shape(box(*sign.PANEL, 18), c.WHITE)
