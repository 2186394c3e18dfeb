"""Small props, each 100 by 100 units: broom, bowl, prizes, paw print and the marks on a seat."""

from math import atan2, degrees

from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box, oval, rounded


def broom(pen: Pen) -> None:
    pan = pen.at(73, 76, turn=8)
    pan.rod("M0 -12 L0 -32", c.TEAL, 5)
    with pan.inside(
        "M-15 -14 L15 -14 Q18 -14 19 -10 L23 17 L-23 17 L-19 -10 Q-18 -14 -15 -14 Z", c.TEAL
    ) as tin:
        tin.fill("M-13 -5 L13 -5 L16 20 L-16 20 Z", c.SKY)
    pen = pen.at(37, 54, turn=22)
    pen.rod("M0 0 L0 -50", c.WOOD, 5)
    with pen.inside(
        "M-9 0 L9 0 C17 10 21 24 22 35 Q0 42 -22 35 C-21 24 -17 10 -9 0 Z", c.GOLD
    ) as straw:
        straw.fill("M5 0 Q13 18 12 42 L30 42 L30 0 Z", c.GOLD_SHADE)
        for x in (-12, -4, 4, 12):
            straw.line([(x * 0.75, 22), (x, 42)], weight=0.7)
    pen.shape(box(-12, -3, 12, 7, 4), c.APPLE)


def crown(pen: Pen) -> None:
    points = [(18, 82), (8, 30), (33, 52), (50, 18), (67, 52), (92, 30), (82, 82)]
    with pen.inside(rounded(points, 4), c.GOLD_SHADE) as metal:
        metal.shape("M0 68 L100 68 L100 90 L0 90 Z", c.WHITE)
    for x, y in points[1::2]:
        pen.shape(oval(x + (50 - x) / 14, y, 7), c.RED)


def paw(pen: Pen) -> None:
    pen.fill(
        "M50 46 C62 46 76 66 70 76 C64 84 56 78 50 78 C44 78 36 84 30 76 C24 66 38 46 50 46 Z",
        c.INK,
    )
    for side in pen.both_sides():
        side.fill(oval(40, 31, 8, 11), c.INK)
        side.fill(oval(23, 47, 7.5, 9.5), c.INK)


def hop(pen: Pen, width: int, height: int, colour: c.Rgb) -> None:
    """An arrow that leaps from left to right. Unlike the others, it is sized in pixels."""
    thick, tip = min(14, height / 10), (width - 12, height - 12)
    pen.rod(
        f"M12 {height - 12} Q{width // 2 - 4} {36 - height} {tip[0] - 10} {tip[1] - 16}",
        colour,
        thick,
    )
    head = pen.at(*tip, thick / 10, degrees(atan2(2 * height - 64, width / 2 - 18)))
    head.shape(rounded([(8, 0), (-30, -21), (-30, 21)], 4), colour)


def robot(pen: Pen) -> None:
    """Marks a computer player."""
    for side in pen.both_sides():
        side.shape(box(25, 5, 43, 48, 9), c.STEEL)
        side.shape(box(5, 56, 20, 78, 5), c.RED)
    pen.shape(box(13, 38, 87, 94, 18), c.STEEL)
    pen.fill(box(22, 49, 78, 76, 12), c.INK)
    for side in pen.both_sides():
        side.fill(oval(38, 62, 7), c.SKY)
    pen.line("M42 85 L58 85", weight=0.9)


def sleep(pen: Pen) -> None:
    """Marks a player who is away."""
    pen.shape(oval(50, 54, 42), c.BERRY)
    pen.line("M26 52 L48 52 L26 76 L48 76", c.WHITE, 1.7)
    pen.line("M54 32 L72 32 L54 52 L72 52", c.WHITE, 1.5)
