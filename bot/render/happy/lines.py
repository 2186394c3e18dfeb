"""Lines of carrots, stem to tip and to scale."""

from bot.engine.happy.pieces import Mode
from bot.engine.happy.position import HappyView
from bot.render.art import carrots
from bot.render.happy import words
from bot.render.names import Player, Players
from bot.render.paint import palette as c
from bot.render.paint.pen import Point
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_face, fit_names

_SLIMMEST = 3
"""A carrot is at most this many times as long as it is thick."""
_SHRINK = 0.88
BUNNY, FARMER = Player(words.BUNNY, animal="bunny"), Player(words.FARMER, animal="farmer")


def owners(view: HappyView, players: Players) -> Players:
    """Of each of `view.lines`."""
    return (BUNNY, FARMER) if view.mode is Mode.COOPERATIVE else players


def scale_for(view: HappyView, room: int, girth: int) -> float:
    """Pixels per unit of length. It falls in steps, so that most pictures reuse their carrots."""
    scale, longest = _SLIMMEST * girth / max(view.lengths), max(view.totals)
    while longest * scale > room:
        scale *= _SHRINK
    return scale


def draw_line(
    sheet: Sheet, view: HappyView, line: int, scale: float, at: Point, girth: int, on: c.Rgb
) -> None:
    (left, middle), reached = at, 0
    for carrot in view.lines[line]:
        long = max(2, round(view.lengths.of(carrot.size) * scale))
        thick = max(8, min(girth, round(long * 0.3 + girth * 0.3), long * 3 // 4))
        sprite = piece(carrots.lying, long, thick, on, carrot.bitten)
        sheet.paste(sprite, left + round(reached * scale), middle - thick // 2)
        reached += view.lengths.of(carrot.size)


def write_sum(sheet: Sheet, view: HappyView, line: int, scale: float, at: Point, size: int) -> None:
    """Each carrot's length, to go under a line that starts at the same x."""
    (left, y), reached = at, 0
    for carrot in view.lines[line]:
        long = view.lengths.of(carrot.size)
        if reached:
            sheet.write("+", left + reached * scale, y, size, c.PAPER)
        sheet.write(str(long), left + (reached + long / 2) * scale, y, size, c.PAPER)
        reached += long


def write_owner(sheet: Sheet, owners: Players, line: int, at: Point, room: int, size: int) -> int:
    """Whose line this is: a face and a name. Returns the width taken."""
    (x, y), face = at, size * 3 // 2
    draw_face(sheet, owners[line], (x + face // 2, y), face, c.PAPER)
    x, room = x + face + 6, room - face - 6
    name = fit_names(owners, size, room, sheet.language)[line]
    return face + 6 + sheet.write(name, x, y, size, c.PAPER, room=room, align=LEFT)
