"""Every colour in the pictures, and the one palette that they all share."""

from functools import cache
from math import dist

from PIL import Image

Rgb = tuple[int, int, int]
_named: list[Rgb] = []


def _paint(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code)
    _named.append((red, green, blue))
    return red, green, blue


INK = _paint("3b2418")
FADED_INK = _paint("73553f")
WHITE = _paint("ffffff")
PAPER = _paint("fff6e0")
PAPER_SHADE = _paint("efdfbd")
GOLD = _paint("ffd84f")
GOLD_SHADE = _paint("f0b52f")

WOOD = _paint("b9814f")
WOOD_GRAIN = _paint("aa7244")
WOOD_SHADE = _paint("8a5733")
PINK_CARD = _paint("ffc9d6")
GREEN_CARD = _paint("b5e0a0")
GREEN_CARD_LIGHT = _paint("dcf2c8")

SKY = _paint("bfe6f5")
GRASS = _paint("9ed072")
GRASS_SHADE = _paint("82bb5c")
SOIL = _paint("9a6540")
SOIL_SHADE = _paint("5e3a24")
SAND = _paint("f5dfa5")
SAND_SHADE = _paint("dfbf7f")

# Light enough to carry a number in ink.
RED = _paint("fb6a63")
ORANGE = _paint("ff9a36")
YELLOW = _paint("ffe977")
GREEN = _paint("5cbf5a")
TEAL = _paint("35c6bb")
BLUE = _paint("62aef5")
PURPLE = _paint("b88aeb")
PINK = _paint("ff9cc2")

CARROT = _paint("f7862a")
CARROT_SHADE = _paint("db651c")
LEAF_SHADE = _paint("3a9148")
LETTUCE = _paint("c5e86c")
APPLE = _paint("e5402f")
APPLE_SHADE = _paint("b92e2a")
BERRY = _paint("5f5cc9")
RADISH = _paint("dc3d87")
STEEL = _paint("c4c9d2")
STEEL_SHADE = _paint("948f9b")
BLUSH = _paint("f9aaa6")
FAWN = _paint("e9b87e")
COCOA = _paint("c4916a")
SKIN = _paint("fbd0ac")

NAMED = tuple(_named)
_ENTRIES = 112
"""More would not look smoother on a phone, and would make every PNG larger."""
_CLOSEST = 9
"""Pillow finds colours in cells 4 wide, so it confuses entries that lie closer than this."""

_TEXT_GROUNDS = (PAPER, GOLD, PINK_CARD, SKY)
_NEIGHBOURS = (
    *((PAPER, other) for other in (GOLD, PINK_CARD, SKY, FADED_INK, SAND_SHADE)),
    *((WHITE, other) for other in (RADISH, APPLE, BLUSH, COCOA, STEEL_SHADE, SKY, BERRY)),
    *((GRASS, other) for other in (GRASS_SHADE, SAND_SHADE, SKY, LEAF_SHADE)),
    (WOOD, WOOD_GRAIN),
    (WOOD, WOOD_SHADE),
    (SOIL, SOIL_SHADE),
    (SAND, SAND_SHADE),
    (GREEN_CARD, GREEN_CARD_LIGHT),
    (CARROT, CARROT_SHADE),
    (GREEN, LETTUCE),
)


def blend(start: Rgb, end: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


@cache
def colours() -> tuple[Rgb, ...]:
    """The named colours, then the in-between ones that smooth the edges where they meet."""
    chosen = [*NAMED, *(blend(INK, g, n / 5) for g in _TEXT_GROUNDS for n in range(1, 5))]
    pairs = (*((INK, colour) for colour in NAMED), *_NEIGHBOURS)
    wanted = [blend(a, b, n / 6) for a, b in pairs for n in range(1, 6)]
    gaps = [min([dist(want, have) for have in chosen]) for want in wanted]
    while len(chosen) < _ENTRIES and (widest := max(gaps)) >= _CLOSEST:
        chosen.append(new := wanted[gaps.index(widest)])
        gaps = [min(gap, dist(want, new)) for gap, want in zip(gaps, wanted, strict=True)]
    return tuple(chosen)


@cache
def palette_bytes() -> bytes:
    return bytes(channel for colour in colours() for channel in colour)


def index(colour: Rgb) -> int:
    return NAMED.index(colour)


def to_palette(image: Image.Image) -> Image.Image:
    # Pillow keeps a scratch table in the palette's image, so threads cannot share one.
    holder = Image.new("P", (1, 1))
    holder.putpalette(palette_bytes())
    return image.quantize(palette=holder, dither=Image.Dither.NONE)
