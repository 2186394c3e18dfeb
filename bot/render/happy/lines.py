"""Lines of carrots, stem to tip and to scale."""

from collections.abc import Sequence

from bot.engine.happy.outcome import CarrotLine, length
from bot.engine.happy.pieces import Lengths, Mode
from bot.engine.happy.position import HappyView
from bot.render.art import bunnies, carrots, scenery
from bot.render.happy import terms
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_face, fit_names

_SLIMMEST = 3
"""A carrot is at most this many times as long as it is thick."""
_SHRINK = 0.88


def scale_for(lines: Sequence[CarrotLine], lengths: Lengths, room: int, girth: int) -> float:
    """Pixels per unit of length. It falls in steps, so that most pictures reuse their carrots."""
    scale = _SLIMMEST * girth / max(lengths)
    longest = max(length(line, lengths) for line in lines)
    while longest * scale > room:
        scale *= _SHRINK
    return scale


def draw_line(
    sheet: Sheet,
    line: CarrotLine,
    lengths: Lengths,
    scale: float,
    at: tuple[int, int],
    girth: int,
    on: c.Rgb = c.PAPER,
) -> None:
    (left, middle), reached = at, 0
    for carrot in line:
        long = max(2, round(lengths.of(carrot.size) * scale))
        thick = max(8, min(girth, round(long * 0.3 + girth * 0.3), long * 3 // 4))
        sprite = piece(carrots.lying, long, thick, on, carrot.bitten)
        sheet.paste(sprite, left + round(reached * scale), middle - thick // 2)
        reached += lengths.of(carrot.size)


def write_sum(
    sheet: Sheet, line: CarrotLine, lengths: Lengths, scale: float, at: tuple[int, int], size: int
) -> None:
    """Each carrot's length, to go under a line that starts at the same x."""
    (left, y), reached = at, 0
    for carrot in line:
        long = lengths.of(carrot.size)
        if reached:
            sheet.write("+", left + reached * scale, y, size, c.PAPER)
        sheet.write(str(long), left + (reached + long / 2) * scale, y, size, c.PAPER)
        reached += long


def write_owner(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    line: int,
    at: tuple[int, int],
    room: int,
    on: c.Rgb,
    size: int,
) -> int:
    """Whose line this is: a face and a name. Returns the width taken."""
    (x, y), face = at, size * 3 // 2
    draw_owner(sheet, view, players, line, (x + face // 2, y), face, on)
    x, room = x + face + 6, room - face - 6
    names: Sequence[str] = (terms.BUNNY, terms.FARMER)
    if view.mode is Mode.COMPETITIVE:
        names = fit_names(players, size, room, sheet.language)
    return face + 6 + sheet.write(names[line], x, y, size, on, room=room, align=LEFT)


def draw_owner(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    line: int,
    at: tuple[int, int],
    size: int,
    on: c.Rgb,
) -> None:
    """The face alone, with its middle at `at`."""
    if view.mode is Mode.COMPETITIVE:
        draw_face(sheet, players[line], at, size, on)
    else:
        sheet.icon((_bunny_face, _farmer_face)[line], *at, size, on)


def _bunny_face(pen: Pen) -> None:
    bunnies.head(pen.at(4, 0, 0.92), bunnies.HERO, bunnies.Mood.HOPEFUL)


def _farmer_face(pen: Pen) -> None:
    scenery.farmer_head(pen.at(-6, 4, 1.12), bunnies.Mood.HOPEFUL)
