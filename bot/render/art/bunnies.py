"""Bunnies: eight coats, six kinds of ears and three moods, 100 units wide and 135 high."""

from enum import Enum, auto
from typing import NamedTuple
from zlib import crc32

from bot.render.paint import palette as c
from bot.render.paint.palette import Rgb
from bot.render.paint.pen import Pen, oval
from bot.render.paint.sprites import Sprite, icon

TALL = 1.35


class Mood(Enum):
    HOPEFUL = auto()
    HAPPY = auto()
    SAD = auto()


class Coat(NamedTuple):
    fur: Rgb
    ears: Rgb
    muzzle: Rgb
    marking: str = ""
    marking_colour: Rgb = c.WHITE


class Ear(NamedTuple):
    lean: int
    """Degrees outwards from upright."""
    size: float = 1
    folded: bool = False


class Look(NamedTuple):
    coat: Coat
    ears: tuple[Ear, Ear]


_BLAZE = "M47 46 L53 46 C53 66 58 78 68 92 L32 92 C42 78 47 66 47 46 Z"
_EYE_PATCH = "M56 46 C52 62 52 80 62 86 C72 91 84 86 92 76 L90 46 Z"
_CAP = "M10 46 L90 46 L90 76 C72 74 56 70 50 60 C44 70 28 74 10 76 Z"

COATS = (
    Coat(c.WHITE, c.WHITE, c.WHITE),
    Coat(c.FAWN, c.FAWN, c.PAPER),
    Coat(c.STEEL, c.STEEL, c.WHITE),
    Coat(c.COCOA, c.COCOA, c.SKIN),
    Coat(c.WHITE, c.COCOA, c.WHITE, _EYE_PATCH, c.COCOA),
    Coat(c.STEEL_SHADE, c.STEEL_SHADE, c.WHITE, _BLAZE),
    Coat(c.ORANGE, c.ORANGE, c.WHITE, _BLAZE),
    Coat(c.PAPER, c.WOOD_SHADE, c.PAPER, _CAP, c.FAWN),
)
_UP, _LOP = Ear(7), Ear(166, 0.92)
EARS = (
    (_UP, _UP),
    (Ear(27), Ear(27)),
    (Ear(10), Ear(8, folded=True)),
    (_LOP, _LOP),
    (_LOP, Ear(12)),
    (Ear(6, 0.95, folded=True), Ear(6, 0.95, folded=True)),
)
HERO = Look(COATS[0], EARS[2])

_HEAD = (
    "M50 51 C68 51 79 61 81 74 C88 81 87 93 78 99 C71 104 60 106 50 106 "
    "C40 106 29 104 22 99 C13 93 12 81 19 74 C21 61 32 51 50 51 Z"
)


def look_of(name: str) -> Look:
    """The same name always has the same look."""
    ears, coat = divmod(crc32(name.encode(errors="replace")), len(COATS))
    return Look(COATS[coat], EARS[ears % len(EARS)])


def portrait(look: Look, mood: Mood, width: int, ground: Rgb) -> Sprite:
    return icon(bunny, width, ground, look, mood, tall=TALL)


def bunny(pen: Pen, look: Look, mood: Mood) -> None:
    _body(pen, look.coat)
    head(pen, look, mood)


def happy_hero(pen: Pen) -> None:
    head(pen, HERO, Mood.HAPPY)


def head(pen: Pen, look: Look, mood: Mood) -> None:
    coat = look.coat
    ears = list(zip(reversed(pen.both_sides()), look.ears, strict=True))
    for side, ear in ears:
        if ear is not _LOP:
            _standing_ear(side.at(62, 57, ear.size, ear.lean), ear, coat)
    if look.ears == (_LOP, _LOP):
        pen.shape("M41 55 Q37 45 44 46 Q47 35 52 44 Q62 40 58 55 Z", coat.ears)
    with pen.inside(_HEAD, coat.fur) as fur:
        if coat.marking:
            fur.fill(coat.marking, coat.marking_colour)
        fur.fill(oval(50, 96, 19, 14), coat.muzzle)
    _face(pen, mood)
    for side, ear in ears:
        if ear is _LOP:
            side.shape(
                "M64 53 C80 48 93 62 97 84 C99 98 94 106 87 104 C78 101 78 72 64 53 Z", coat.ears
            )


def _standing_ear(pen: Pen, ear: Ear, coat: Coat) -> None:
    if ear.folded:
        pen.shape(
            "M-7 6 C-12 -10 -13 -28 -7 -39 C-2 -44 7 -41 10 -33 C12 -22 11 -8 7 6 Z", coat.ears
        )
        pen.fill("M-2 -3 C-6 -12 -6 -24 -2 -32 L4 -30 C6 -20 5 -10 2 -3 Z", c.BLUSH)
        pen.shape("M-7 -39 C0 -50 22 -45 28 -22 C16 -18 2 -26 -7 -39 Z", coat.ears)
    else:
        pen.shape("M-7 6 C-15 -14 -14 -46 0 -53 C14 -46 15 -14 7 6 Z", coat.ears)
        pen.fill("M-2 -3 C-7 -16 -7 -37 0 -44 C7 -37 7 -16 2 -3 Z", c.BLUSH)


def _body(pen: Pen, coat: Coat) -> None:
    pen.shape(oval(76, 118, 8), c.WHITE)
    pen.shape("M35 100 C25 110 24 130 38 130 L62 130 C76 130 75 110 65 100 Z", coat.fur)
    pen.fill(oval(50, 117, 11, 11), coat.muzzle)
    for side in pen.both_sides():
        side.shape(oval(33, 127, 11, 5.5), coat.muzzle)
        side.line("M36 111 C38 119 47 119 44 110", weight=0.8)


def _face(pen: Pen, mood: Mood) -> None:
    for side in pen.both_sides():
        side.fill(oval(27, 90, 6, 4.2), c.BLUSH)
        if mood is Mood.HAPPY:
            side.line("M31 81 Q36 73 41 81", weight=1.1)
        else:
            side.fill(oval(36, 79, 4.4, 5.4), c.INK)
        if mood is Mood.SAD:
            side.line("M30 72 Q36 71 40 67", weight=0.8)
    if mood is not Mood.HAPPY:
        for x in (37.3, 65.3):
            pen.fill(oval(x, 77, 1.7), c.WHITE)
    if mood is Mood.SAD:
        pen.line("M44 98 Q50 92 56 98", weight=0.8)
        pen.fill("M68 85 C74 92 72 97 68 97 C64 97 62 92 68 85 Z", c.BLUE)
    else:
        if mood is Mood.HAPPY:
            pen.fill("M43 93 L50 91 L57 93 C57 104 43 104 43 93 Z", c.APPLE_SHADE)
        else:
            pen.fill("M46 92 L54 92 L54 99 L46 99 Z", c.WHITE)
            pen.line("M46 94 L46.5 99 L53.5 99 L54 94", weight=0.6)
        pen.line("M41 91 Q46 97 50 90 Q54 97 59 91", weight=0.8)
    pen.fill("M45 85 Q50 82 55 85 Q53 90 50 90.5 Q47 90 45 85 Z", c.RADISH)
