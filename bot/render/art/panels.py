"""Cards, plaques and other surfaces to put things on, sized in pixels."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from PIL import Image

from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box, ring, rounded
from bot.render.paint.sprites import Drawing, backdrop, piece


def plaque(pen: Pen, width: int, height: int, colour: c.Rgb) -> None:
    pen.shape(box(2, 2, width - 2, height - 2, 22 if width == height else 18), colour)


def patch(pen: Pen, width: int, height: int, colour: c.Rgb) -> None:
    """A plaque without an outline."""
    pen.fill(box(0, 0, width, height, 12), colour)


def card(pen: Pen, width: int, height: int, rim: c.Rgb, face: c.Rgb) -> None:
    plaque(pen, width, height, rim)
    patch(pen.at(8, 8), width - 16, height - 16, face)


def slab(
    width: int, height: int, ground: c.Rgb, colour: c.Rgb, form: Drawing = plaque
) -> Image.Image:
    """A plaque of any size, stretched from a small one, since drawing it would take far longer."""
    small, large = piece(form, 64, 62, ground, colour).image, Image.new("P", (width, height))
    for (a, b), (left, right) in zip(_thirds(64), _thirds(width), strict=True):
        for (d, e), (top, bottom) in zip(_thirds(62), _thirds(height), strict=True):
            large.paste(small.resize((right - left, bottom - top), box=(a, d, b, e)), (left, top))
    return large


def _thirds(length: int) -> Iterable[tuple[int, int]]:
    return pairwise((0, 24, length - 24, length))


def _planks(pen: Pen, width: int, height: int) -> None:
    for n, top in enumerate(range(0, height, 104)):
        plank = pen.at(0, top)
        if top:
            plank.line([(0, 0), (width, 0)], c.WOOD_SHADE, 0.7)
        for x in range(-120 + n * 173 % 260, width, 430):
            grain = plank.at(x, 24 + x % 5 * 13)
            grain.line("M0 0 L110 0 C140 0 150 -8 180 -8 L290 -8", c.WOOD_GRAIN)
            grain.line("M60 14 L210 14", c.WOOD_GRAIN)


@cache
def table(width: int, height: int) -> Image.Image:
    return backdrop(_planks, width, height, c.WOOD)


def pointer(pen: Pen, width: int, height: int, downwards: bool, colour: c.Rgb = c.BERRY) -> None:
    """A label with a tip that points along its line, by default in the blue of buttons."""
    right, bottom = width - 2, height - 2
    if downwards:
        corners = [(2, 2), (right, 2), (right, bottom - 18), (width // 2, height), (2, bottom - 18)]
    else:
        corners = [(2, 2), (right - 18, 2), (width, height // 2), (right - 18, bottom), (2, bottom)]
    pen.shape(rounded(corners, 10), colour)


def frame(pen: Pen, width: int, height: int, colour: c.Rgb) -> None:
    """A thick line around something that a lesson points out."""
    pen.rod(box(7, 7, width - 7, height - 7, 22), colour, 7)


def burst(pen: Pen, width: int, height: int) -> None:
    pen.fill(rounded(ring(width / 2, height / 2, (width / 2, width / 2.6) * 12), 3), c.GOLD)


def ribbon(pen: Pen, width: int, height: int) -> None:
    for side in pen.both_sides(width / 2):
        tail = [(70, 16), (3, 16), (24, height / 2 + 7), (3, height - 2), (70, height - 2)]
        side.shape(tail, c.GOLD_SHADE)
    pen.shape(box(54, 2, width - 54, height - 6, 10), c.GOLD)
