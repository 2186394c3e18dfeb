"""Faces of 100 by 100 units, each named by its key. They differ in outline as well as colour."""

from bot.render.art import bunnies, scenery
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box, frill, oval, ring, rounded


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


def fox(pen: Pen) -> None:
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


def frog(pen: Pen) -> None:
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


def panda(pen: Pen) -> None:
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


def owl(pen: Pen) -> None:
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


def lion(pen: Pen) -> None:
    pen.shape(frill(50, 50, 48, 48, 11, 0.16), c.CARROT_SHADE)
    for side in pen.both_sides():
        side.shape(oval(28, 28, 9), c.GOLD)
    with pen.inside(oval(50, 54, 32, 31), c.GOLD) as fur:
        fur.fill(oval(50, 71, 17, 13), c.WHITE)
    _eyes(pen, 37, 49, 0.9)
    _cheeks(pen, 28, 61)
    _snout(pen, 63)


def mouse(pen: Pen) -> None:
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


def bear(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(21, 22, 14), c.WOOD)
        side.fill(oval(22, 23, 7), c.SKIN)
    pen.shape(oval(50, 56, 42, 38), c.WOOD)
    pen.fill(oval(50, 71, 20, 16), c.SKIN)
    _eyes(pen, 33, 50)
    _snout(pen, 66)


def penguin(pen: Pen) -> None:
    pen.shape("M42 16 Q36 4 46 6 Q52 -2 55 7 Q64 4 58 16 Z", c.BERRY)
    head = "M50 12 C78 12 92 38 92 62 C92 86 72 95 50 95 C28 95 8 86 8 62 C8 38 22 12 50 12 Z"
    with pen.inside(head, c.BERRY) as feathers:
        for side in feathers.both_sides():
            side.fill("M51 48 C44 26 18 30 17 62 C16 84 30 98 51 98 Z", c.WHITE)
    _eyes(pen, 35, 55)
    _cheeks(pen, 27, 69)
    pen.shape("M38 66 Q50 57 62 66 Q56 79 50 79 Q44 79 38 66 Z", c.ORANGE)


def _smile(pen: Pen, y: float, apart: float = 16) -> None:
    """Eyes at height `y`, cheeks and a mouth."""
    _eyes(pen, 50 - apart, y)
    _cheeks(pen, 42 - apart, y + 12)
    pen.at(50, y + 12).line("M-7 0 Q0 8 7 0", weight=0.8)


def cat(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape("M11 52 L13 7 Q32 12 46 30 Z", c.FADED_INK)
        side.fill("M19 36 L20 18 L33 29 Z", c.PINK)
    pen.shape(oval(50, 59, 44, 35), c.FADED_INK)
    pen.fill("M50 50 L68 86 Q50 96 32 86 Z", c.WHITE)
    for side in pen.both_sides():
        side.fill(oval(30, 54, 10), c.LETTUCE)
        side.line("M26 74 L9 72", c.WHITE, 0.6)
    _eyes(pen, 31, 54)
    _snout(pen, 70, c.RADISH)


def dog(pen: Pen) -> None:
    with pen.inside(oval(50, 50, 36, 40), c.PAPER) as fur:
        fur.fill(oval(68, 42, 16, 18), c.FAWN)
    for side in pen.both_sides():
        side.shape("M32 13 C10 8 0 40 3 62 C8 76 22 68 23 54 Q24 30 32 13 Z", c.WOOD_SHADE)
    pen.shape(box(43, 72, 57, 96, 7), c.RED)
    _eyes(pen, 36, 44)
    _snout(pen, 62)


def tiger(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(21, 21, 13), c.ORANGE)
    with pen.inside(oval(50, 55, 46, 39), c.ORANGE) as fur:
        fur.fill(oval(50, 79, 24, 18), c.WHITE)
        for side in fur.both_sides():
            for stripe in (
                "M0 44 L22 54 L0 56 Z",
                "M2 64 L24 66 L6 78 Z",
                "M32 12 L44 38 L47 12 Z",
            ):
                side.fill(stripe, c.INK)
    _eyes(pen, 34, 50)
    _snout(pen, 69, c.RADISH)


def chick(pen: Pen) -> None:
    pen.shape("M42 22 Q30 4 45 9 Q52 -2 57 9 Q71 5 58 22 Z", c.YELLOW)
    pen.shape(oval(50, 57, 41, 39), c.YELLOW)
    _eyes(pen, 32, 50)
    _cheeks(pen, 23, 65)
    pen.shape(rounded([(36, 64), (50, 54), (64, 64), (50, 77)], 3), c.CARROT)


def elephant(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(20, 42, 18, 29), c.BLUE)
        side.fill(oval(18, 43, 9, 18), c.PINK_CARD)
    pen.shape(
        "M50 10 C86 10 86 62 60 68 Q58 84 72 80 L76 93 C50 102 40 90 40 68 C14 62 14 10 50 10 Z",
        c.BLUE,
    )
    _eyes(pen, 38, 41)


def octopus(pen: Pen) -> None:
    for side in pen.both_sides():
        side.rod("M30 58 Q22 86 8 74", c.RADISH, 10)
        side.rod("M42 60 Q44 92 30 90", c.RADISH, 10)
    pen.shape(oval(50, 38, 37, 34), c.RADISH)
    _smile(pen, 40)


def whale(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape("M50 32 C48 0 22 2 25 16 Q40 12 50 32 Z", c.SKY)
        side.shape("M16 66 L2 86 Q16 92 26 82 Z", c.TEAL)
    with pen.inside("M50 30 C100 30 106 94 50 94 C-6 94 0 30 50 30 Z", c.TEAL) as skin:
        skin.shape("M0 66 Q50 86 100 66 L100 100 L0 100 Z", c.WHITE)
    _eyes(pen, 30, 57)


def crab(pen: Pen) -> None:
    for side in pen.both_sides():
        for leg in ("M24 60 L17 36", "M22 72 L6 80", "M30 80 L19 93"):
            side.rod(leg, c.APPLE, 5)
        side.shape("M14 6 L19 24 L30 10 C42 44 -10 54 4 18 Q7 10 14 6 Z", c.APPLE)
    pen.shape(oval(50, 65, 37, 26), c.APPLE)
    _smile(pen, 60, 14)


def bee(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(18, 32, 16, 19), c.SKY)
        side.line("M43 24 L36 7")
        side.fill(oval(36, 7, 5), c.INK)
    with pen.inside(oval(50, 58, 33, 39), c.GOLD) as fur:
        for y in (66, 85):
            fur.fill(box(0, y, 100, y + 11, 1), c.INK)
    _smile(pen, 43, 13)


def sheep(pen: Pen) -> None:
    pen.shape(frill(50, 50, 47, 47, 10, 0.14), c.WHITE)
    for side in pen.both_sides():
        side.at(20, 50, turn=-20).shape(oval(0, 0, 13, 7), c.COCOA)
    pen.shape(oval(50, 60, 24, 28), c.COCOA)
    pen.shape(frill(50, 32, 23, 13, 7, 0.2), c.WHITE)
    _eyes(pen, 39, 57, 0.9)
    _snout(pen, 70)


def unicorn(pen: Pen) -> None:
    pen.shape(frill(50, 58, 44, 37, 9, 0.14), c.PURPLE)
    for side in pen.both_sides():
        side.shape("M26 48 Q14 28 22 16 Q38 22 42 36 Z", c.WHITE)
    with pen.inside(oval(50, 63, 29, 34), c.WHITE) as coat:
        coat.fill(oval(50, 92, 28, 18), c.PINK)
    pen.shape(rounded([(39, 42), (50, 0), (61, 42)], 3), c.GOLD)
    _eyes(pen, 37, 59)
    for side in pen.both_sides():
        side.fill(oval(43, 85, 2.2), c.INK)


def hedgehog(pen: Pen) -> None:
    spines = ring(50, 51, [49, 37] * 13)
    pen.shape([*spines, spines[0]], c.SOIL_SHADE)
    pen.shape("M50 44 C26 20 6 66 30 82 Q50 100 70 82 C94 66 74 20 50 44 Z", c.SKIN)
    _eyes(pen, 36, 58)
    _snout(pen, 72)


def turtle(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(17, 80, 13, 11), c.LETTUCE)
    with pen.inside("M3 72 C0 -12 100 -12 97 72 Z", c.LEAF_SHADE) as shell:
        for side in shell.both_sides():
            side.line("M30 8 L36 27 L51 27 L36 27 L24 46 L2 44", c.LETTUCE)
    pen.shape(oval(50, 68, 28, 26), c.LETTUCE)
    _smile(pen, 64, 12)


def fish(pen: Pen) -> None:
    pen.shape("M70 52 L97 26 Q89 52 97 78 Z", c.BERRY)
    pen.shape("M26 30 Q44 0 64 12 L58 52 L62 92 Q42 96 30 72 Z", c.BERRY)
    with pen.inside(oval(41, 52, 38, 29), c.GOLD) as scales:
        scales.fill("M42 20 Q54 52 42 84 L55 84 Q67 52 55 20 Z", c.BERRY)
    _eyes(pen.at(-25, 0), 50, 46, 1.2)
    pen.line("M11 62 Q19 68 26 63", weight=0.8)


def ladybird(pen: Pen) -> None:
    for side in pen.both_sides():
        side.line("M42 18 L32 4")
    pen.shape(oval(50, 60, 43, 37), c.RED)
    pen.line("M50 40 L50 96")
    pen.shape(oval(50, 33, 27, 21), c.INK)
    for side in pen.both_sides():
        side.fill(oval(22, 60, 7), c.INK)
        side.fill(oval(36, 78, 7), c.INK)
        side.fill(oval(39, 32, 8), c.WHITE)
    _eyes(pen, 40, 33, 0.8)


def butterfly(pen: Pen) -> None:
    for side in pen.both_sides():
        side.shape(oval(28, 75, 19), c.SKY)
        side.shape("M48 52 C30 -14 -10 10 5 46 Q16 68 48 58 Z", c.PINK)
        side.fill(oval(18, 33, 7), c.WHITE)
        side.line("M46 28 L39 8")
    pen.shape(oval(50, 68, 8, 24), c.BERRY)
    pen.shape(oval(50, 41, 18), c.YELLOW)
    _eyes(pen, 43, 41, 0.75)


def bunny(pen: Pen) -> None:
    bunnies.head(pen.at(4, 0, 0.92), bunnies.HERO, bunnies.Mood.HOPEFUL)


def farmer(pen: Pen) -> None:
    scenery.farmer_head(pen.at(-6, 4, 1.12), bunnies.Mood.HOPEFUL)
