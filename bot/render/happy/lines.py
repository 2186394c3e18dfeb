"""Lines of carrots, stem to tip and to scale."""

from collections.abc import Sequence

from bot.engine.happy.outcome import CarrotLine, length
from bot.engine.happy.pieces import Lengths, Mode
from bot.engine.happy.position import HappyView
from bot.render.art import bunnies, carrots, farm
from bot.render.names import Player, labels
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import write_name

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
    sheet: Sheet, line: CarrotLine, lengths: Lengths, scale: float, at: tuple[int, int], girth: int
) -> None:
    (left, middle), reached = at, 0
    for carrot in line:
        long = max(2, round(lengths.of(carrot.size) * scale))
        thick = max(8, min(girth, round(long * 0.3 + girth * 0.3), long * 3 // 4))
        sprite = piece(carrots.lying, long, thick, c.PAPER, carrot.bitten)
        sheet.paste(sprite, left + round(reached * scale), middle - thick // 2)
        reached += lengths.of(carrot.size)


def write_owner(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    line: int,
    at: tuple[int, int],
    room: int,
    on: c.Rgb = c.PAPER,
) -> int:
    """Whose line this is. Returns the width taken."""
    if view.mode is Mode.COMPETITIVE:
        return write_name(sheet, labels(players)[line], players[line], at, 30, room, on)
    x, y = at
    face, owner = ((_bunny_face, "Bunny"), (_farmer_face, "Farmer"))[line]
    sheet.icon(face, x + 27, y - 3, 58, on)
    return 60 + sheet.write(owner, x + 60, y, 30, on, align=LEFT)


def _bunny_face(pen: Pen) -> None:
    bunnies.head(pen.at(4, 0, 0.92), bunnies.HERO, bunnies.Mood.HOPEFUL)


def _farmer_face(pen: Pen) -> None:
    farm.farmer_head(pen.at(-6, 4, 1.12), bunnies.Mood.HOPEFUL)
