"""The countryside: hills, sky, trees, fences, flowers, the buildings and the farmer."""

from random import Random

from bot.render.art import bunnies, foods
from bot.render.art.bunnies import Mood
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, arc, box, frill, oval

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


def barn(pen: Pen) -> None:
    """100 by 100 units."""
    roof = "M8 52 L20 22 L50 6 L80 22 L92 52"
    with pen.inside("M12 98 L12 48 L22 23 L50 8 L78 23 L88 48 L88 98 Z", c.APPLE) as wall:
        for x in range(21, 88, 10):
            wall.line([(x, 0), (x, 100)], c.APPLE_SHADE, 0.6)
        wall.line("M12 54 L23 26 L50 12 L77 26 L88 54", c.APPLE_SHADE, 3)
    pen.rod(roof, c.PAPER, 4)
    with pen.inside(box(40, 26, 60, 46, 3), c.SOIL_SHADE) as loft:
        loft.fill(frill(50, 47, 13, 10, 9, 0.3), c.GOLD)
    pen.shape("M28 56 L72 56 L72 98 L28 98 Z", c.PAPER)
    for side in pen.both_sides():
        side.fill("M32 60 L47 60 L47 94 L32 94 Z", c.APPLE_SHADE)
        side.line("M32 60 L47 94 L32 94 L47 60", c.PAPER, 1.2)
    pen.line("M50 56 L50 98", weight=0.7)


def house(pen: Pen) -> None:
    """A burrow with a thatch of grass and a round door, 100 by 100 units."""
    pen.shape(box(67, 16, 79, 44, 2), c.COCOA)
    pen.shape(box(64, 12, 82, 19, 3), c.WOOD_SHADE)
    with pen.inside("M6 98 C2 54 22 28 50 28 C78 28 98 54 94 98 Z", c.SKIN) as wall:
        for x, y in ((14, 88), (22, 93), (86, 91)):
            wall.fill(oval(x, y, 4, 2.4), c.FAWN)
    pen.shape(
        "M2 68 C6 40 24 23 50 23 C76 23 94 40 98 68 Q91 72 87 62 Q79 64 76 54 Q67 57 63 49 "
        "Q56 54 50 47 Q44 54 37 49 Q33 57 24 54 Q21 64 13 62 Q9 72 2 68 Z",
        c.GREEN,
    )
    for x, y in ((24, 43), (45, 34), (72, 41)):
        flower(pen.at(x, y, 0.5), c.WHITE)
    with pen.inside("M26 98 C18 74 30 60 43 60 C56 60 68 74 60 98 Z", c.BLUE) as door:
        for x in (34, 43, 52):
            door.line([(x, 58), (x, 100)], c.BERRY, 0.5)
    pen.shape(oval(55, 83, 2.4), c.GOLD)
    with pen.inside(oval(77, 77, 8.5), c.YELLOW) as window:
        window.line("M77 66 L77 88 L77 77 L66 77 L88 77", weight=0.7)
    foods.carrot(pen.centred(42, 77, 0.24))


def shadow(pen: Pen) -> None:
    """On the grass, under a bunny or the farmer."""
    pen.fill(oval(50, 130, 42, 6), c.GRASS_SHADE)


def standing_bunny(pen: Pen, mood: Mood, look: bunnies.Look = bunnies.HERO) -> None:
    """A happy one holds a carrot."""
    shadow(pen)
    bunnies.bunny(pen, look, mood)
    if mood is Mood.HAPPY:
        foods.carrot(pen.centred(18, 108, 0.5, -62))


def farmer(pen: Pen, mood: Mood) -> None:
    """100 units wide and 135 high, like a bunny."""
    pen.rod("M88 130 L88 60", c.WOOD, 3)
    pen.rod("M80 46 Q79 64 88 64 L88 44 L88 64 Q97 64 96 46", c.STEEL, 1.8)
    for side in pen.both_sides(46):
        side.shape(box(25, 122, 45, 132, 6), c.WOOD_SHADE)
    pen.rod("M28 82 Q16 92 17 102", c.APPLE, 8.5)
    pen.rod("M64 82 Q74 94 85 92", c.APPLE, 8.5)
    with pen.inside(
        "M30 72 L62 72 C72 88 70 108 65 124 L48 124 L46 114 L44 124 L27 124 C22 108 20 88 30 72 Z",
        c.APPLE,
    ) as clothes:
        clothes.shape("M10 101 L33 99 L34 86 L58 86 L59 99 L80 101 L80 130 L10 130 Z", c.BLUE)
        for side in clothes.both_sides(46):
            side.fill("M34.5 90 L31 72 L37 72 L40.5 90 Z", c.BLUE)
            side.fill(oval(38.5, 92, 2.2), c.GOLD)
    pen.shape(oval(17, 105, 5), c.SKIN)
    pen.shape(oval(87, 92, 5), c.SKIN)
    farmer_head(pen.at(-4, 0), mood)


def farmer_head(pen: Pen, mood: Mood) -> None:
    """Fills the top 80 units of 100 across."""
    for side in pen.both_sides():
        side.shape(oval(25, 51, 5), c.SKIN)
    pen.shape(frill(50, 60, 26, 21, 11, 0.12), c.WHITE)
    pen.shape("M27 34 L73 34 C76 54 68 62 50 62 C32 62 24 54 27 34 Z", c.SKIN)
    for side in pen.both_sides():
        side.fill(oval(34, 53, 4.5, 3.2), c.BLUSH)
        if mood is Mood.HAPPY:
            side.line("M36 47 Q40 41 44 47")
        else:
            side.fill(oval(40, 46, 2.7, 3.3), c.INK)
    pen.line("M44 72 Q50 66 56 72" if mood is Mood.SAD else "M43 67 Q50 75 57 67", weight=0.9)
    for side in pen.both_sides():
        side.shape("M50 56 C42 53 36 58 32 61 C38 68 48 65 50 60 Z", c.WHITE)
    pen.shape(oval(50, 54, 5, 4), c.BLUSH)
    pen.shape("M8 33 C22 20 78 20 92 33 C82 42 66 37 50 37 C34 37 18 42 8 33 Z", c.GOLD)
    with pen.inside("M29 29 C28 0 72 0 71 29 Q50 33 29 29 Z", c.GOLD) as hat:
        hat.fill("M20 21 Q50 27 80 21 L80 36 L20 36 Z", c.APPLE)
