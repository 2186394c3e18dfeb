"""Five foods with five silhouettes, the wild basket and the drops, on cards and in a hand."""

from bot.engine.drops.cards import DROP, WILD, Food, FoodCard, Green, Special
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, arc, box, frill, oval
from bot.render.paint.sprites import Drawing


def leaf(pen: Pen, colour: c.Rgb = c.GREEN) -> None:
    """Grows upwards from the origin, 30 units long."""
    pen.shape("M0 0 C-11 -10 -10 -25 0 -31 C10 -25 11 -10 0 0 Z", colour)


def carrot(pen: Pen) -> None:
    pen = pen.at(62, 37, turn=42)
    for turn, size in ((-38, 0.95), (38, 0.95), (0, 1.2)):
        leaf(pen.at(0, 0, size, turn))
    root = (
        "M0 -5 C12 -5 19 0 18 12 C17 30 9 60 3 74 Q0 79 -3 74 "
        "C-9 60 -17 30 -18 12 C-19 0 -12 -5 0 -5 Z"
    )
    with pen.inside(root, c.CARROT) as skin:
        skin.fill("M10 -8 C13 20 6 50 -2 80 L24 80 L24 -8 Z", c.CARROT_SHADE)
        skin.line("M-10 5 L-10 11", c.SKIN, 1.3)
        for ridge in ("M-17 22 Q-11 25 -5 24", "M14 36 Q8 39 2 38", "M-10 50 Q-6 52 -2 52"):
            skin.line(ridge, weight=0.75)


def lettuce(pen: Pen) -> None:
    pen.shape(frill(50, 50, 46, 39, 11, 0.14), c.LEAF_SHADE)
    pen.shape(frill(50, 49, 29, 29, 8, 0.1), c.LETTUCE)
    pen.line("M50 66 L50 34 M50 50 L41 41 L50 50 L59 40", c.GREEN, 0.9)
    for side in reversed(pen.both_sides()):
        side.shape(
            "M56 90 C30 94 10 80 8 58 Q5 47 16 47 Q22 39 30 47 Q40 45 42 55 Q52 58 51 67 "
            "Q60 76 56 90 Z",
            c.GREEN,
        )
        side.line("M48 85 Q32 76 23 59", c.LETTUCE)
        side.line("M35 75 L23 73 L35 75 L36 63", c.LETTUCE, 0.8)


def apple(pen: Pen) -> None:
    pen.rod("M50 32 Q50 18 44 10", c.WOOD_SHADE, 2.5)
    leaf(pen.at(51, 22, 1, 68))
    fruit = (
        "M50 31 C62 21 89 24 89 54 C89 76 74 95 61 94 Q50 90 39 94 "
        "C26 95 11 76 11 54 C11 24 38 21 50 31 Z"
    )
    with pen.inside(fruit, c.APPLE_SHADE) as skin:
        skin.fill(oval(42, 50, 38, 36), c.APPLE)
        skin.line("M23 54 Q23 42 32 38", c.WHITE, 1.5)


def berry(pen: Pen) -> None:
    rows = ((81, (50,)), (67, (38, 62)), (50, (27, 73)), (35, (35, 65)), (51, (50,)))
    pen.fill(oval(50, 52, 26), c.INK)
    for y, columns in rows:
        for x in columns:
            pen.shape(oval(x, y, 14.5), c.BERRY)
            pen.fill(oval(x - 4, y - 4, 4), c.SKY)
    for turn in (-72, 72, 0):
        leaf(pen.at(50, 27, 0.9 if turn else 0.72, turn))


def radish(pen: Pen) -> None:
    pen = pen.at(47, 43, turn=-16)
    for turn in (-30, 30, 0):
        stalk = pen.at(0, 0, turn=turn)
        stalk.shape(frill(0, -22, 11, 18, 7, 0.14), c.GREEN if turn else c.LETTUCE)
        stalk.line("M0 0 L0 -26", weight=0.7)
    bulb = (
        "M0 -7 C18 -7 28 4 27 17 C26 32 9 37 4 45 Q2 51 5 56 Q-3 53 -4 45 "
        "C-9 37 -26 32 -27 17 C-28 4 -18 -7 0 -7 Z"
    )
    with pen.inside(bulb, c.RADISH) as skin:
        skin.fill("M-30 22 Q0 36 30 22 L30 60 L-30 60 Z", c.WHITE)
        skin.line("M-17 13 Q-16 5 -9 2", c.WHITE, 1.3)


def wild(pen: Pen) -> None:
    """A basket with a rainbow for a handle: any one food."""
    handle = [*arc(50, 54, 44, 48, 180, 360), *arc(50, 54, 23, 27, 360, 180), (6, 54)]
    with pen.inside(handle, c.RED) as rainbow:
        rainbow.fill(oval(50, 54, 37, 41), c.YELLOW)
        rainbow.fill(oval(50, 54, 30, 34), c.BLUE)
    for food, x, turn in ((lettuce, 34, -10), (apple, 66, 12), (carrot, 51, -35)):
        food(pen.centred(x, 52, 0.42, turn))
    with pen.inside("M11 62 L89 62 Q86 94 70 94 L30 94 Q14 94 11 62 Z", c.FAWN) as wicker:
        for x in (30, 43, 57, 70):
            wicker.line([(x + (x - 50) / 4, 62), (x, 96)], c.WOOD_GRAIN, 0.9)
        wicker.line("M8 80 L92 80", c.WOOD_GRAIN, 0.9)
    pen.shape("M10 57 L90 57 C97 57 97 68 90 68 L10 68 C3 68 3 57 10 57 Z", c.GOLD_SHADE)


def drop(pen: Pen) -> None:
    """A little heap of round pellets. It has one face, since it counts as one."""
    for x, y in ((66, 23), (83, 28)):
        pen.at(x, y).line("M0 11 C-8 5 7 0 0 -10", c.FADED_INK, 0.9)
    heap = ((38, 36, 14), (26, 58, 14), (50, 56, 14), (16, 81, 14), (40, 81, 14))
    for x, y, size in (*heap, (69, 68, 27)):
        pellet = pen.at(x, y, size / 10)
        pellet.shape(oval(0, 0, 10), c.SOIL if size > 20 else c.WOOD_SHADE)
        pellet.fill(oval(-3.5, -5.5, 2.4, 1.6), c.FAWN)
    for side in pen.both_sides(69):
        side.fill(oval(59, 68, 5, 6), c.INK)
        side.fill(oval(60, 66, 2), c.WHITE)
        side.fill(oval(52, 78, 5, 3.4), c.BLUSH)
    pen.line("M63 78 Q69 86 75 78", weight=0.9)


DRAWINGS: dict[Food | Special, Drawing] = {
    Food.CARROT: carrot,
    Food.LETTUCE: lettuce,
    Food.APPLE: apple,
    Food.BERRY: berry,
    Food.RADISH: radish,
    WILD: wild,
    DROP: drop,
}


def nibbled(pen: Pen, food: Food) -> None:
    """Held between two paws, to go at a bunny's mouth."""
    DRAWINGS[food](pen.centred(50, 50, 0.84, 150 if food is Food.CARROT else 20))
    for side in pen.both_sides():
        side.shape(oval(21, 60, 13, 11), c.WHITE)


def met(pen: Pen, kind: Food | Special) -> None:
    """Small and ticked off, so that what is lacking stands out without the help of colour."""
    DRAWINGS[kind](pen.bolder(0.8).centred(46, 46, 0.76))
    _tick(pen.centred(74, 75, 0.44))


def _tick(pen: Pen) -> None:
    pen.fill(oval(50, 50, 54), c.WHITE)
    pen.fill(oval(50, 50, 46), c.LEAF_SHADE)
    pen.line("M27 51 L44 68 L73 34", c.WHITE, 1.9)


def lacking(pen: Pen, food: Food) -> None:
    pen.fill(box(1, 1, 99, 99, 22), c.APPLE_SHADE)
    pen.fill(box(6, 6, 94, 94, 17), c.WHITE)
    DRAWINGS[food](pen.centred(50, 50, 0.86))


def small_card(pen: Pen, width: int, height: int, card: Green) -> None:
    """Sized in pixels. Each further item on it makes it wider."""
    kind, amount = card if isinstance(card, FoodCard) else (card, 1)
    pen.shape(box(1, 1, width - 1, height - 1, 8), c.GREEN_CARD_LIGHT)
    step = (width - height) / max(1, amount - 1)
    for n in range(amount):
        DRAWINGS[kind](pen.centred(height / 2 + n * step, height / 2, (height - 7) / 100))
