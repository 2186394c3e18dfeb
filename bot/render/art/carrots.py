"""Happy Bunny's carrots: in the ground, gone from it, and lying in a line."""

from bot.engine.happy.pieces import Carrot, Size
from bot.render.art.foods import leaf
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, Point, arc, curve, oval

_PULLED = {Size.SMALL: (0.58, 0.28), Size.MEDIUM: (0.78, 0.32), Size.LARGE: (0.98, 0.37)}
"""Length and girth, as shares of the picture's width."""


def stem(pen: Pen) -> None:
    """100 by 100 units. All stems are alike, so they give nothing away."""
    pen.fill(oval(50, 78, 33, 13), c.SOIL_SHADE)
    for turn, size, colour in ((-42, 1.5, c.GREEN), (42, 1.5, c.GREEN), (0, 1.85, c.LETTUCE)):
        leaf(pen.at(50, 68, size, turn), colour)
    pen.shape("M32 80 C30 58 70 58 68 80 Q50 87 32 80 Z", c.CARROT)
    pen.line("M40 73 Q42 70 46 69", c.SKIN)


def hole(pen: Pen) -> None:
    """100 by 100 units."""
    pen.fill(oval(50, 68, 39, 21), c.WOOD)
    with pen.inside(oval(50, 67, 30, 15), c.INK) as pit:
        pit.fill(oval(50, 78, 27, 13), c.SOIL_SHADE)
    for x, y, size in ((13, 84, 3.5), (88, 82, 3), (80, 91, 2.5)):
        pen.fill(oval(x, y, size), c.WOOD)


def just_pulled(pen: Pen, width: int, height: int, carrot: Carrot) -> None:
    """The carrot held up at a slant. A large one spans `width`, which is about twice `height`."""
    length, girth = (round(share * width) for share in _PULLED[carrot.size])
    tilted = pen.at(width / 2, height / 2, 1, -16).at(length / 2, -girth / 2, mirror=True)
    lying(tilted.bolder(1.2), length, girth, carrot.bitten)


def lying(pen: Pen, length: int, girth: int, bitten: bool) -> None:
    """A carrot from its stem on the left to its tip on the right, in pixels."""
    middle, half = girth / 2, girth / 2 - 1.5
    neck = min(length * 0.2, girth * 0.55)
    for turn in (-38, 38, 0):
        leaf(pen.at(neck + 3, middle, (neck + (3 if turn else 2)) / 31, turn - 90))
    span = max(1.0, length - 1 - neck)

    def side(way: int) -> list[Point]:
        shoulder = [(0, 0), (0, 0.8), (0.03, 1), (0.17, 1)]
        flank = [(0.17, 1), (0.5, 1), (0.85, 0.5), (1, 0.1)]
        points = [(0, 0), *curve(shoulder), *curve(flank, steps=32)]
        return [(neck + x * span, middle + way * y * half) for x, y in points]

    top, bottom = side(-1), side(1)
    bite_x, reach = neck + span * 0.43, min(span * 0.17, half * 0.7)
    if bitten:
        before = [point for point in top if point[0] < bite_x - reach]
        after = [point for point in top if point[0] > bite_x + reach]
        top = [*before, *_tooth_marks(before[-1], after[0], half * 0.72), *after]
    with pen.inside([*top, *reversed(bottom)], c.CARROT) as skin:
        skin.fill(
            oval(neck + span * 0.4, girth + half * 0.1, span * 0.8, half * 0.62), c.CARROT_SHADE
        )
        if bitten:
            skin.fill(oval(bite_x, middle - half * 0.85, reach * 1.35 + 2, half * 0.95 + 1), c.SKIN)
        else:
            for share, way in ((0.25, -1), (0.45, 1), (0.62, -1)):
                x = neck + span * share
                skin.line(
                    [(x, middle + way * half), (x + 1, middle + way * half * 0.3)], weight=0.6
                )


def _tooth_marks(start: Point, end: Point, depth: float) -> list[Point]:
    x, y, reach = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, (end[0] - start[0]) / 2
    return [
        *arc(x - reach * 0.52, y, reach * 0.48, depth * 0.66, 180, 85),
        *arc(x, y + depth * 0.55, reach * 0.42, depth * 0.45, 165, 15),
        *arc(x + reach * 0.52, y, reach * 0.48, depth * 0.66, 95, 10),
    ]
