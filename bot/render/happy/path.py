"""The path on the board: where it runs, its spaces, the last hop and the bunny."""

from bisect import bisect_left
from functools import cache
from itertools import accumulate, pairwise
from math import cos, dist, tau

from bot.engine.happy.pieces import Colour, Space
from bot.engine.happy.position import SAND, HappyView
from bot.render.art import bunnies, panels, things, tokens
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, Point, arc, between, frill, oval
from bot.render.paint.sheet import WIDTH, Sheet
from bot.render.paint.sprites import icon, piece

MOST_SPACES = 38
"""More would overlap. A longer path is shown one stretch at a time."""
_TOP, FOOT, _SIDE, _CORNER = 146, 880, 76, 70
_SWAY, _BENDS = 28, 3


@cache
def road() -> list[Point]:
    """From the bunny's house, down in bends, along the foot of the board and up to the barn."""
    drop = FOOT - _CORNER - _TOP
    down = [
        (_SIDE - _SWAY * cos(tau * _BENDS * n / 90), _TOP + drop * n / 90) for n in range(6, 90)
    ]
    down += arc(_SIDE - _SWAY + _CORNER, FOOT - _CORNER, _CORNER, _CORNER, 180, 90)
    return [*down, *[(WIDTH - x, y) for x, y in reversed(down)]]


@cache
def spots(spaces: int) -> list[Point]:
    """Evenly along the road: the sand, each space, and the last space."""
    points = road()
    reached = [0.0, *accumulate(dist(a, b) for a, b in pairwise(points))]
    found = []
    for n in range(spaces + 1):
        goal = reached[-1] * n / (spaces + 1)
        i = max(1, bisect_left(reached, goal))
        share = (goal - reached[i - 1]) / (reached[i] - reached[i - 1])
        found.append(between(points[i - 1], points[i], share))
    return [*found, points[-1]]


def stretch(view: HappyView) -> range:
    """The places to draw: the whole path if it fits, else the bunny and what lies ahead of it."""
    # Stretches move on by halves, so that the path does not shift under the bunny at every hop.
    half = MOST_SPACES // 2
    skipped = max(0, min((view.bunny_at - 6) // half * half, len(view.path) - MOST_SPACES))
    return range(skipped + 1, min(len(view.path), skipped + MOST_SPACES) + 1)


_NUMBER_DROP = {Colour.RED: -0.02, Colour.ORANGE: 0.08, Colour.YELLOW: 0.03}
"""How far below the middle of these shapes a number sits best, as a share of their size."""


def draw_road(pen: Pen) -> None:
    pen.line(road(), c.SAND_SHADE, 26)
    x, y = road()[0]
    pen.fill(frill(x + 6, y - 10, 70, 50, 9, 0.07), c.SAND_SHADE)
    pen.line(road(), c.SAND, 23.5)
    pen.fill(frill(x + 6, y - 10, 66, 46, 9, 0.07), c.SAND)


def draw_path(sheet: Sheet, view: HappyView) -> None:
    shown = stretch(view)
    at = dict(enumerate(spots(len(shown)), shown.start - 1))
    here = view.bunny_at
    x, y = at[here]
    behind = range(shown.start, here)
    if here != SAND and at[here + 1][1] < y - 10:
        # Uphill the bunny's head would hide the next space, so it steps back over the last one.
        (x, y), behind = (at[here - 1][0], min(y + 66, FOOT)), behind[:-1]
    for place in behind:
        if place >= view.turns[-1].start:
            sheet.icon(_paw_print, *at[place], 50, c.SAND, view.turns[-1].colour)
        else:
            sheet.icon(tokens.token, *at[place], 28, c.SAND, view.path[place - 1].colour)
    if skipped := shown.start - 1:
        _signpost(sheet, f"+{skipped}", at[skipped])
    if beyond := view.last_space - shown.stop:
        _signpost(sheet, f"+{beyond}", at[shown.stop])
    else:
        sheet.icon(tokens.rainbow_space, *at[shown.stop], 62, c.SAND)
    if view.turns and view.turns[-1].start == SAND and not skipped:
        sheet.icon(_paw_print, *at[SAND], 50, c.SAND, view.turns[-1].colour)
    if here == SAND:
        sheet.put(bunnies.portrait(bunnies.HERO, bunnies.Mood.HOPEFUL, 76, c.SAND), x, y - 26)
    for place in range(here + 1, shown.stop):
        draw_space(sheet, view.path[place - 1], at[place], 60, c.SAND)
    if here != SAND:
        draw_landing(sheet, view.path[here - 1], (x, y), 66, c.SAND)


def draw_space(sheet: Sheet, space: Space, at: Point, size: int, on: c.Rgb) -> None:
    (x, y), (colour, carrots) = at, space
    sheet.icon(tokens.token, x, y, size, on, colour)
    y += round(_NUMBER_DROP.get(colour, 0) * size)
    sheet.write(str(carrots), x, y, size * 4 // 15 * 2, tokens.PAINTS[colour])


def draw_landing(sheet: Sheet, space: Space, at: Point, size: int, on: c.Rgb) -> None:
    """The space with the bunny looking over it from behind, so that its colour shows."""
    x, y = at
    width = round(size * 1.25)
    sheet.put(icon(_peeping_bunny, width, on, tall=1.8), x, y - round(width * 0.4))
    draw_space(sheet, space, at, size, c.WHITE)


def _signpost(sheet: Sheet, text: str, at: Point) -> None:
    """Stands for spaces of a long path that are out of the picture."""
    sheet.put(piece(panels.plaque, 68, 46, c.SAND, c.PAPER), *at)
    sheet.write(text, *at, 28, c.PAPER, room=60)


def _paw_print(pen: Pen, colour: Colour) -> None:
    pen.fill(oval(50, 50, 48), tokens.PAINTS[colour])
    things.paw(pen.centred(50, 50, 0.85))


def _peeping_bunny(pen: Pen) -> None:
    """100 by 180 units. Its round body, 130 down, is the ground for a space."""
    pen.shape(oval(50, 130, 44), c.WHITE)
    for side in pen.both_sides():
        side.shape(oval(20, 168, 15, 8), c.WHITE)
        side.shape(oval(13, 106, 10, 9), c.WHITE)
    bunnies.head(pen.at(2, -1, 0.96), bunnies.HERO, bunnies.Mood.HAPPY)
