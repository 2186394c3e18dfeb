"""The six lines that a player can take, and the ways to type them."""

import re
from enum import StrEnum

from bot.engine.errors import IllegalMove, quoted
from bot.engine.text import folded


class Line(StrEnum):
    ROW_1 = "row 1"
    ROW_2 = "row 2"
    ROW_3 = "row 3"
    COLUMN_A = "column A"
    COLUMN_B = "column B"
    COLUMN_C = "column C"

    @property
    def label(self) -> str:
        return self[0].upper() + self[1:]


LINES = tuple(Line)
ROWS, COLUMNS = LINES[:3], LINES[3:]

CELLS: dict[Line, tuple[int, int, int]] = {
    **{row: (3 * i, 3 * i + 1, 3 * i + 2) for i, row in enumerate(ROWS)},
    **{column: (i, i + 3, i + 6) for i, column in enumerate(COLUMNS)},
}
"""Each line's places in the grid, which is numbered row by row from 0."""

_TYPED = re.compile(r"(?:row|r)?([123])|(?:column|col|c)?([abc])")
_BY_LAST_LETTER = {line[-1].lower(): line for line in LINES}


def crossing(line: Line) -> tuple[Line, ...]:
    """The lines whose headers flip into the gap when `line` is taken."""
    return COLUMNS if line in ROWS else ROWS


def parse_line(text: str) -> Line:
    match = _TYPED.fullmatch("".join(folded(text).split()))
    if match is None:
        raise IllegalMove(f"{quoted(text)} is not a line. Take row 1, 2 or 3, or column A, B or C.")
    return _BY_LAST_LETTER[match[1] or match[2]]
