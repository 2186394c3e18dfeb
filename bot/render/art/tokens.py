"""The coloured shapes on tags, die faces and path spaces, each 100 by 100 units."""

from bot.engine.drops.cards import Tag
from bot.engine.happy.pieces import Colour
from bot.render.paint import palette as c
from bot.render.paint.pen import Outline, Pen, arc, box, frill, oval, ring, rounded
from bot.render.words import SHAPES

PAINTS: dict[str, c.Rgb] = {
    "red": c.RED,
    "orange": c.ORANGE,
    "yellow": c.YELLOW,
    "green": c.GREEN,
    "teal": c.TEAL,
    "blue": c.BLUE,
    "purple": c.PURPLE,
    "pink": c.PINK,
}
"""By the name of a tag's or the die's colour."""

_OUTLINES: dict[str, Outline] = {
    "heart": ("M50 24 C60 4 96 8 95 40 C94 62 68 82 50 94 C32 82 6 62 5 40 C4 8 40 4 50 24 Z"),
    "triangle": rounded([(50, -4), (103, 84), (-3, 84)], 16),
    "star": rounded(ring(50, 53, (54, 29) * 5), 7),
    "square": box(12, 12, 88, 88, 10),
    "moon": [*arc(52, 50, 43, 43, 20, 280), *arc(72, 36, 31, 31, 247, 50), (92.4, 64.7)],
    "circle": oval(50, 50, 42),
    "diamond": rounded([(50, -1), (97, 50), (50, 101), (3, 50)], 9),
    "flower": frill(50, 52, 47, 47, 5, 0.48),
}


def token(pen: Pen, colour: Tag | Colour) -> None:
    shape = SHAPES[colour]
    pen.shape(_OUTLINES[shape], PAINTS[colour])
    if shape == "flower":
        pen.shape(oval(50, 52, 11), c.WHITE)


def star(pen: Pen, earned: bool) -> None:
    pen.shape(_OUTLINES["star"], c.GOLD if earned else c.SKY)


def die(pen: Pen, colour: Colour | None) -> None:
    """Shows `colour`, or is still tumbling before the first roll."""
    if colour is None:
        top, left, right, middle = (50, 4), (8, 26), (92, 26), (50, 48)
        pen.fill(rounded([top, right, (92, 74), (50, 97), (8, 74), left], 8), c.WHITE)
        pen.line([(10, 27), middle, (90, 27), middle, (50, 95)], weight=0.7)
        pen.line(rounded([top, right, (92, 74), (50, 97), (8, 74), left], 8))
        for face, x, y in ((Colour.RED, 50, 27), (Colour.BLUE, 29, 61), (Colour.YELLOW, 71, 61)):
            token(pen.centred(x, y, 0.3), face)
        return
    pen = pen.centred(50, 50, 0.9, -7)
    with pen.inside(box(3, 3, 97, 97, 24), c.STEEL) as cube:
        cube.fill(box(-4, -4, 91, 90, 24), c.WHITE)
    token(pen.centred(48, 47, 0.68), colour)


def rainbow_space(pen: Pen) -> None:
    """The last space of the path."""
    with pen.inside(oval(50, 50, 46), c.WHITE) as disc:
        for n, colour in enumerate(Colour):
            disc.fill([(50, 50), *arc(50, 50, 50, 50, 60 * n, 60 * n + 60)], PAINTS[colour])
    pen.shape(oval(50, 50, 15), c.WHITE)
