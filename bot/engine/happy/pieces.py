"""Happy Bunny's die, path, carrots and holes, and how a record spells them."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.engine.errors import BadData, IllegalMove, quoted
from bot.engine.fields import one_of, words
from bot.engine.text import DASHES, LOOK_ALIKES, folded
from bot.text import phrase

COLUMNS = "ABCDEFGH"
ROWS = "12345"
HOLES = tuple(column + row for row in ROWS for column in COLUMNS)
"""Row by row, as a record lists them."""

_TYPED_HOLE = re.compile(r"\b[a-z][\s-]+\d+\b|[a-z]\d+|[^\s,;+&/.、。・،؛と]+")
_AND = {"and", "und", "y", "et", "e", "и"}
_RANGE = re.compile(r"(?=([a-h])([1-5]) ?(?:-+|\.\.+) ?([a-h])([1-5]))")
_WORD_OR_COLUMN = re.compile(r"[a-h][1-5] [ae] [1-5]\b")
"""In Spanish or Portuguese, "B3 e 4" is B3 and B4, and "B1 a 3" is B1 to B3."""


class Mode(StrEnum):
    COOPERATIVE = "cooperative"
    COMPETITIVE = "competitive"


class Colour(StrEnum):
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Lengths(NamedTuple):
    small: int
    medium: int
    large: int

    def of(self, size: Size) -> int:
        length: int = getattr(self, size)
        return length


class Space(NamedTuple):
    colour: Colour
    carrots: int

    def __str__(self) -> str:
        return f"{self.colour} {self.carrots}"


class Carrot(NamedTuple):
    size: Size
    bitten: bool

    def __str__(self) -> str:
        return f"{self.size} bitten" if self.bitten else str(self.size)


def read_space(entry: object) -> Space:
    match words(entry, "a space"):
        case [colour, "1" | "2" | "3" as carrots]:
            return Space(one_of(Colour, colour, "die colour"), int(carrots))
    raise BadData(f'{quoted(entry)} is not a space; use a colour and 1 to 3, as in "red 2"')


def read_carrot(entry: object) -> Carrot:
    match words(entry, "a carrot"):
        case [size, *rest] if rest in ([], ["bitten"]):
            return Carrot(one_of(Size, size, "size"), bitten=bool(rest))
    raise BadData(f'{quoted(entry)} is not a carrot; write "small" or "large bitten"')


def parse_hole(text: str) -> str:
    hole = "".join(folded(text).translate(LOOK_ALIKES).upper().replace("-", "").split())
    if hole[::-1] in HOLES:
        return hole[::-1]
    if hole not in HOLES:
        raise IllegalMove(
            phrase("{typed} is not a hole. Holes run from A1 to H5.", typed=quoted(text.upper()))
        )
    return hole


def parse_holes(text: str) -> list[str]:
    """Holes as people type them: `B3 c4`, `b3, C4`, `b 3 and c 4`, `b3c4`."""
    # A look-alike before a digit is a column. Elsewhere it stays, to be quoted as it was typed.
    latin = re.sub(r"\w(?=[\s-]*\d)", lambda m: m[0].translate(LOOK_ALIKES), folded(text))
    if _has_two_readings(" ".join(latin.translate(DASHES).split())):
        raise IllegalMove(
            phrase("{typed} is unclear. Name each hole, as in B3 C4.", typed=quoted(text))
        )
    holes = [parse_hole(word) for word in _TYPED_HOLE.findall(latin) if word not in _AND]
    if not holes:
        raise IllegalMove(phrase("Name the holes to pull, as in B3 C4."))
    if twice := next((hole for hole in holes if holes.count(hole) > 1), None):
        raise IllegalMove(
            phrase("You named {hole} twice, and a hole holds one carrot.", hole=twice)
        )
    return holes


def _has_two_readings(typed: str) -> bool:
    """A range such as A1-A3 may or may not include A2."""
    steps = [(ord(c) - ord(a), int(d) - int(b)) for a, b, c, d in _RANGE.findall(typed)]
    skips_holes = any(0 in step and abs(sum(step)) > 1 for step in steps)
    return skips_holes or _WORD_OR_COLUMN.search(typed) is not None
