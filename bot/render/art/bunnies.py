"""Bunnies, 100 units wide and 135 high: their coats, ears, poses, props and moods."""

from enum import Enum, auto
from typing import NamedTuple
from zlib import crc32

from bot.render.paint import palette as c
from bot.render.paint.palette import Rgb
from bot.render.paint.pen import Pen, box, oval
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


class Pose(NamedTuple):
    tilt: int = 0
    """Of the head, in degrees."""
    arms: tuple[int, int] = (-32, -32)
    """Degrees outwards from hanging down."""
    kick: int = 0
    """How far the feet turn up."""


class Prop(Enum):
    """None is a food or has a tag's shape, since those mean something on a card."""

    BOW = auto()
    GLASSES = auto()
    HAT = auto()
    SCARF = auto()
    BALLOON = auto()
    BIB = auto()
    SPOON = auto()


class Look(NamedTuple):
    coat: Coat
    ears: tuple[Ear, Ear]
    pose: Pose = Pose()
    prop: Prop | None = None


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
POSES = (
    Pose(),
    Pose(-9, (-30, 108)),
    Pose(0, (108, 108), 25),
    Pose(9, (25, 25), 65),
    Pose(8, (100, -50)),
)
HERO = Look(COATS[0], EARS[2])

_HEAD = (
    "M50 51 C68 51 79 61 81 74 C88 81 87 93 78 99 C71 104 60 106 50 106 "
    "C40 106 29 104 22 99 C13 93 12 81 19 74 C21 61 32 51 50 51 Z"
)


def look_of(name: str) -> Look:
    """The same name always has the same look. There are only 48, as each is kept once drawn."""
    n = crc32(name.encode(errors="replace")) % (len(COATS) * len(EARS))
    ears, coat = divmod(n, len(COATS))
    return Look(COATS[coat], EARS[ears], POSES[n % len(POSES)], list(Prop)[n % len(Prop)])


def portrait(look: Look, mood: Mood, width: int, ground: Rgb) -> Sprite:
    return icon(bunny, width, ground, look, mood, tall=TALL)


def bunny(pen: Pen, look: Look, mood: Mood) -> None:
    pose = Pose(look.pose.tilt) if mood is Mood.SAD else look.pose
    if look.prop is Prop.BALLOON:
        pen.line("M70 118 Q94 90 86 52", weight=0.6)
        pen.shape(oval(85, 40, 13, 15), c.SKY)
    _body(pen, look.coat, pose)
    # A tilted head is a little smaller and turns about its eyes, so that the ears stay in view.
    tilted = pen.at(50, 68, 1 - abs(pose.tilt) / 120, pose.tilt).at(-50, -68)
    _clothes(pen, look.prop)
    head(tilted, look, mood)
    _headwear(tilted, look.prop)
    for side, lift in zip(pen.both_sides(), pose.arms, strict=True):
        arm = side.at(32, 109, 1.2 if lift > 90 else 0.9, lift)
        arm.shape("M-4 -2 C-9 8 -7 17 0 17 C7 17 9 8 4 -2", look.coat.fur)


def happy_hero(pen: Pen) -> None:
    head(pen.at(4, 0, 0.92), HERO, Mood.HAPPY)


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


def _body(pen: Pen, coat: Coat, pose: Pose) -> None:
    pen.shape(oval(77, 120, 8), c.WHITE)
    pen.shape("M35 98 C22 110 22 131 38 131 L62 131 C78 131 78 110 65 98 Z", coat.fur)
    pen.fill(oval(50, 118, 12, 11), coat.muzzle)
    for side in pen.both_sides():
        foot = side.at(40, 128, turn=pose.kick / 2)
        foot.shape(oval(-9, 0, 12, 5.5 + pose.kick / 30), coat.muzzle)
        if pose.kick:
            foot.fill(oval(-9, 0, 6, 3), c.BLUSH)


def _clothes(pen: Pen, prop: Prop | None) -> None:
    match prop:
        case Prop.SCARF:
            pen.shape("M54 106 L66 104 L72 126 L59 128 Z", c.APPLE)
            pen.rod("M28 101 Q50 116 72 101", c.APPLE, 8)
        case Prop.BIB:
            with pen.inside("M30 100 L70 100 Q68 120 50 127 Q32 120 30 100 Z", c.WHITE) as cloth:
                for x in (38, 50, 62):
                    cloth.line([(x, 100), (x, 130)], c.BLUE, 1.8)
        case Prop.SPOON:
            pen.rod("M80 130 L89 76", c.STEEL, 4)
            pen.shape(oval(89, 62, 9, 14), c.STEEL)


def _headwear(pen: Pen, prop: Prop | None) -> None:
    match prop:
        case Prop.BOW:
            for side in pen.at(34, 55, turn=-22).both_sides(0):
                side.shape("M0 0 C10 -15 20 -13 20 0 C20 13 10 15 0 0 Z", c.RADISH)
            pen.shape(oval(34, 55, 4.5), c.RADISH)
        case Prop.GLASSES:
            for side in pen.both_sides():
                side.line(oval(35, 79, 11.5), c.BERRY, 1.3)
                side.line([(46, 77), (50, 76)], c.BERRY, 1.3)
        case Prop.HAT:
            pen.shape(oval(50, 59, 33, 7), c.GOLD)
            with pen.inside(box(34, 38, 66, 60, 9), c.GOLD) as crown:
                crown.fill(box(30, 51, 70, 62, 1), c.TEAL)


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
