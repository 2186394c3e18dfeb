"""The countryside: hills, sky, trees, fences and flowers."""

from random import Random

from bot.render.paint import palette as c
from bot.render.paint.outlines import arc, box, frill, oval
from bot.render.paint.pen import Pen

_CONFETTI = (c.RED, c.GOLD, c.WHITE, c.PURPLE, c.ORANGE, c.PINK)


def landscape(pen: Pen, width: int, horizon: int) -> None:
    """Sky and hills down to `horizon`, for a ground of GRASS."""
    pen.fill([(0, 0), (width, 0), (width, horizon), (0, horizon)], c.SKY)
    hills(pen.at(0, horizon))


def hills(pen: Pen) -> None:
    """Along the origin's height, 1,100 units wide."""
    pen.fill(
        "M0 -34 C90 -74 200 -60 300 -30 C420 -70 560 -64 680 -26 C820 -80 980 -76 1100 -36 "
        "L1100 4 L0 4 Z",
        c.GRASS_SHADE,
    )
    pen.fill("M0 -8 C200 -34 380 -4 560 -12 C760 -24 920 -30 1100 -6 L1100 9 L0 9 Z", c.GRASS)


def sun(pen: Pen) -> None:
    pen.fill(frill(0, 0, 50, 50, 12, 0.16), c.YELLOW)
    pen.fill(oval(0, 0, 34), c.GOLD)


def fence(pen: Pen, posts: int) -> None:
    """Runs to the right of the origin, 26 units to a post."""
    for y in (-30, -14):
        pen.rod([(0, y), (26 * (posts - 1), y)], c.PAPER_SHADE, 4)
    for n in range(posts):
        pen.at(26 * n, 0).shape("M-7 0 L-7 -38 L0 -47 L7 -38 L7 0 Z", c.PAPER)


def meadow(pen: Pen, places: list[tuple[int, int]]) -> None:
    """Flowers and tufts of grass by turns."""
    for n, (x, y) in enumerate(places):
        if n % 2:
            tuft(pen.at(x, y))
        else:
            flower(pen.at(x, y, 0.8), c.PINK if n % 4 else c.WHITE)


def flower(pen: Pen, colour: c.Rgb) -> None:
    """Around the origin, 20 units across."""
    pen.fill(frill(0, 0, 10, 10, 5, 0.55), colour)
    pen.fill(oval(0, 0, 3.2), c.GOLD_SHADE)


def tuft(pen: Pen) -> None:
    pen.line("M-7 -7 L-3 0 L0 -10 L3 0 L8 -7", c.GRASS_SHADE, 0.9)


def cloud(pen: Pen) -> None:
    pen.fill(
        "M-40 12 C-56 12 -54 -8 -36 -6 C-36 -26 -8 -30 0 -14 C10 -26 32 -18 30 -4 "
        "C52 -8 54 12 38 12 Z",
        c.WHITE,
    )


def tree(pen: Pen) -> None:
    """Stands on the origin, 90 units high."""
    pen.shape("M-5 -40 L5 -40 L7 0 L-7 0 Z", c.WOOD_SHADE)
    with pen.inside(frill(0, -56, 35, 33, 9, 0.14), c.LEAF_SHADE) as leaves:
        leaves.fill(frill(-6, -63, 33, 30, 9, 0.14), c.GREEN)
    for x, y in ((-16, -58), (6, -72), (14, -48)):
        pen.fill(oval(x, y, 4.5), c.APPLE)


def rays(pen: Pen, reach: int, colour: c.Rgb) -> None:
    """Sunbeams around the origin."""
    for angle in range(0, 360, 30):
        pen.fill([(0, 0), *arc(0, 0, reach, reach, angle - 7, angle + 7)], colour)


def confetti(pen: Pen, width: int, height: int) -> None:
    """Scattered right of and below the origin, the same way each time."""
    wind = Random(3)
    for n, x in enumerate(range(0, width, 18)):
        scrap = pen.at(x, wind.uniform(0, height), turn=wind.uniform(0, 180))
        scrap.fill(box(-9, -5, 9, 5, 2), _CONFETTI[n % len(_CONFETTI)])
