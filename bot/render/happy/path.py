"""The path on the board: its spaces, the last hop and the bunny."""

from bot.engine.happy.pieces import Colour
from bot.engine.happy.position import HappyView
from bot.render.art import bunnies, panels, things, tokens
from bot.render.happy.route import road, spots, stretch
from bot.render.paint import palette as c
from bot.render.paint.outlines import Point, frill, oval
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import piece

_NUMBER_DROP = {Colour.RED: -1, Colour.ORANGE: 5, Colour.YELLOW: 2}
"""How far below the middle of these shapes a number sits best."""


def draw_road(pen: Pen) -> None:
    pen.line(road(), c.SAND_SHADE, 24)
    x, y = road()[0]
    pen.fill(frill(x + 6, y - 14, 76, 56, 9, 0.07), c.SAND_SHADE)
    pen.line(road(), c.SAND, 21.5)
    pen.fill(frill(x + 6, y - 14, 72, 52, 9, 0.07), c.SAND)
    for dx, dy in ((-52, -14), (-44, 6), (-40, -26), (44, -36), (56, -28), (-26, 24)):
        pen.fill(oval(x + dx, y + dy, 2.5), c.SAND_SHADE)


def draw_path(sheet: Sheet, view: HappyView) -> None:
    shown = stretch(view)
    at = dict(enumerate(spots(len(shown)), shown.start - 1))
    hop = range(view.turns[-1].start, view.bunny_at) if view.turns else range(0)
    ahead = range(view.bunny_at + 1, shown.stop)
    for place in range(shown.start, hop.start):
        sheet.icon(tokens.token, *at[place], 32, c.SAND, view.path[place - 1].colour)
    for place in hop:
        if place in at:
            sheet.icon(_footprint, *at[place], 48, c.SAND)
    if skipped := shown.start - 1:
        _signpost(sheet, f"+{skipped}", at[skipped])
    x, y = at[view.bunny_at]
    if view.turns:
        sheet.icon(_spotlight, x, y, 72, c.SAND)
    for place in ahead:
        sheet.icon(tokens.token, *at[place], 60, c.SAND, view.path[place - 1].colour)
    if beyond := view.last_space - shown.stop:
        _signpost(sheet, f"+{beyond}", at[shown.stop])
    else:
        sheet.icon(tokens.rainbow_space, *at[shown.stop], 64, c.SAND)
    sheet.put(bunnies.portrait(bunnies.HERO, bunnies.Mood.HOPEFUL, 72, c.SAND), x, y - 18)
    # Numbers go on last, so that an ear cannot hide one.
    for place in ahead:
        (x, y), (colour, carrots) = at[place], view.path[place - 1]
        sheet.write(str(carrots), x, y + _NUMBER_DROP.get(colour, 0), 32, tokens.PAINTS[colour])


def _signpost(sheet: Sheet, text: str, at: Point) -> None:
    """Stands for spaces of a long path that are out of the picture."""
    sheet.put(piece(panels.plaque, 68, 46, c.SAND, c.PAPER), *at)
    sheet.write(text, *at, 28, c.PAPER, room=60)


def _spotlight(pen: Pen) -> None:
    pen.shape(oval(50, 50, 47), c.GOLD)


def _footprint(pen: Pen) -> None:
    _spotlight(pen)
    things.paw(pen.centred(50, 49, 0.86))
