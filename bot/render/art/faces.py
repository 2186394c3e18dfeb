"""The players' animals, each 100 by 100 units. They differ in outline as well as in colour."""

from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, frill, oval, rounded


def _eyes(pen: Pen, x: float, y: float, size: float = 1) -> None:
    """`x` is the left one's."""
    for middle in (x, 100 - x):
        pen.fill(oval(middle, y, 4.6 * size, 5.6 * size), c.INK)
        pen.fill(oval(middle + 1.3 * size, y - 2 * size, 1.7 * size), c.WHITE)


def _cheeks(pen: Pen, x: float, y: float) -> None:
    for side in pen.both_sides():
        side.fill(oval(x, y, 6, 4.2), c.BLUSH)


def _snout(pen: Pen, y: float, nose: c.Rgb = c.INK) -> None:
    pen = pen.at(50, y)
    pen.line("M-9 9 Q-4 14 0 6 Q4 14 9 9", weight=0.8)
    pen.fill("M-7 -2 Q0 -6 7 -2 Q5 5 0 6 Q-5 5 -7 -2 Z", nose)


def _fox(pen: Pen) -> None:
    for side in pen.both_sides():
        with side.inside("M13 48 C8 30 8 14 12 4 C26 8 38 18 46 30 Z", c.CARROT) as ear:
            ear.fill("M19 40 C16 30 16 22 18 15 C26 19 31 24 35 31 Z", c.SOIL_SHADE)
    head = (
        "M50 23 C70 23 84 34 88 50 Q92 60 98 66 C86 82 66 88 58 93 Q50 98 42 93 "
        "C34 88 14 82 2 66 Q8 60 12 50 C16 34 30 23 50 23 Z"
    )
    with pen.inside(head, c.CARROT) as fur:
        for side in fur.both_sides():
            side.fill("M0 62 C18 54 40 60 46 78 L51 78 L51 100 L0 100 Z", c.WHITE)
    _eyes(pen, 33, 54)
    _cheeks(pen, 25, 70)
    _snout(pen, 76)


def _frog(pen: Pen) -> None:
    head = (
        "M43 31 Q50 29 57 31 C58 6 92 6 89 40 C104 62 94 90 50 90 C6 90 -4 62 11 40 "
        "C8 6 42 6 43 31 Z"
    )
    with pen.inside(head, c.GREEN) as skin:
        skin.fill("M0 62 L16 62 Q50 86 84 62 L100 62 L100 100 L0 100 Z", c.LETTUCE)
    for side in pen.both_sides():
        side.fill(oval(27, 31, 11), c.WHITE)
        side.fill(oval(45, 52, 1.8), c.INK)
    _eyes(pen, 28, 31, 1.2)
    _cheeks(pen, 17, 57)
    pen.line("M20 64 Q50 84 80 64")


def _panda(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(20, 23, 15), c.INK)
    pen.shape(
        "M50 17 C78 17 94 40 94 62 C94 84 74 93 50 93 C26 93 6 84 6 62 C6 40 22 17 50 17 Z", c.WHITE
    )
    for side in pen.both_sides():
        side.at(31, 54, turn=28).fill(oval(0, 0, 11, 15), c.INK)
        side.fill(oval(33, 52, 4.4), c.WHITE)
        side.fill(oval(34, 52, 2.4), c.INK)
    _cheeks(pen, 22, 75)
    _snout(pen, 69)


def _owl(pen: Pen) -> None:
    head = (
        "M11 5 Q26 10 34 17 Q50 13 66 17 Q74 10 89 5 Q91 18 87 29 C102 62 88 96 50 96 "
        "C12 96 -2 62 13 29 Q9 18 11 5 Z"
    )
    with pen.inside(head, c.PURPLE) as feathers:
        feathers.fill(oval(50, 98, 28, 24), c.PINK_CARD)
        for x, y in ((41, 83), (59, 83), (50, 88)):
            feathers.at(x, y).line("M-4 0 Q0 5 4 0", weight=0.6)
    for side in pen.both_sides():
        side.shape(oval(32, 47, 18), c.WHITE)
    _eyes(pen, 33, 47, 1.7)
    pen.shape(rounded([(41, 58), (59, 58), (50, 76)], 4), c.GOLD)


def _lion(pen: Pen) -> None:
    pen.shape(frill(50, 50, 48, 48, 11, 0.16), c.CARROT_SHADE)
    for side in pen.both_sides():
        side.shape(oval(28, 28, 9), c.GOLD)
    with pen.inside(oval(50, 54, 32, 31), c.GOLD) as fur:
        fur.fill(oval(50, 71, 17, 13), c.WHITE)
    _eyes(pen, 37, 49, 0.9)
    _cheeks(pen, 28, 61)
    _snout(pen, 63)


def _mouse(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(23, 29, 21), c.STEEL)
        side.fill(oval(23, 30, 13), c.PINK)
    pen.shape(
        "M50 31 C72 31 83 48 83 64 C83 82 62 95 50 95 C38 95 17 82 17 64 C17 48 28 31 50 31 Z",
        c.STEEL,
    )
    _eyes(pen, 37, 60)
    _cheeks(pen, 29, 72)
    for side in pen.both_sides():
        side.line("M30 78 L7 75", weight=0.6)
        side.line("M32 82 L11 88", weight=0.6)
    _snout(pen, 75, c.RADISH)


def _bear(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(21, 22, 14), c.WOOD)
        side.fill(oval(22, 23, 7), c.SKIN)
    pen.shape(oval(50, 56, 42, 38), c.WOOD)
    pen.fill(oval(50, 71, 20, 16), c.SKIN)
    _eyes(pen, 33, 50)
    _snout(pen, 66)


def _penguin(pen: Pen) -> None:
    pen.shape("M42 16 Q36 4 46 6 Q52 -2 55 7 Q64 4 58 16 Z", c.BERRY)
    head = "M50 12 C78 12 92 38 92 62 C92 86 72 95 50 95 C28 95 8 86 8 62 C8 38 22 12 50 12 Z"
    with pen.inside(head, c.BERRY) as feathers:
        for side in feathers.both_sides():
            side.fill("M51 48 C44 26 18 30 17 62 C16 84 30 98 51 98 Z", c.WHITE)
    _eyes(pen, 35, 55)
    _cheeks(pen, 27, 69)
    pen.shape("M38 66 Q50 57 62 66 Q56 79 50 79 Q44 79 38 66 Z", c.ORANGE)


FACES = {
    "fox": _fox,
    "frog": _frog,
    "panda": _panda,
    "owl": _owl,
    "lion": _lion,
    "mouse": _mouse,
    "bear": _bear,
    "penguin": _penguin,
}
