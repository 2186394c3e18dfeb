"""Happy Bunny's die, path, carrots and holes, and how a record spells them."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.engine.errors import BadData, IllegalMove, quoted
from bot.engine.fields import one_of, words
from bot.engine.text import folded

COLUMNS = "ABCDEFGH"
ROWS = "12345"
HOLES = tuple(column + row for row in ROWS for column in COLUMNS)
"""Row by row, as a record lists them."""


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
    hole = "".join(text.upper().split())
    if hole[::-1] in HOLES:
        return hole[::-1]
    if hole not in HOLES:
        raise IllegalMove(f"{quoted(text.upper())} is not a hole. Holes run from A1 to H5.")
    return hole


def parse_holes(text: str) -> list[str]:
    """Holes as people type them: `B3 c4`, `b3, C4`, `b 3 and c 4`, `b3c4`."""
    typed = re.findall(r"\b[a-z]\s+\d+\b|[a-z]\d+|[^\s,;+&/.]+", folded(text))
    holes = [parse_hole(word) for word in typed if word != "and"]
    if not holes:
        raise IllegalMove("Name the holes to pull, as in B3 C4.")
    if twice := next((hole for hole in holes if holes.count(hole) > 1), None):
        raise IllegalMove(f"You named {twice} twice, and a hole holds one carrot.")
    return holes
