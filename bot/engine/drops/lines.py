"""The six lines that a player can take, and the ways to type them."""

from enum import StrEnum
from functools import cache

from bot.engine.errors import IllegalMove, quoted
from bot.engine.text import LOOK_ALIKES, folded
from bot.text import ENGLISH, Text, phrase, translate


class Line(StrEnum):
    ROW_1 = "row 1"
    ROW_2 = "row 2"
    ROW_3 = "row 3"
    COLUMN_A = "column A"
    COLUMN_B = "column B"
    COLUMN_C = "column C"

    @property
    def label(self) -> Text:
        if self in ROWS:
            # Translators: a row of the Bunny Drops grid. Players may type this as their move.
            return phrase("Row {number}", number=self[-1])
        # Translators: a column of the Bunny Drops grid. Players may type this as their move.
        return phrase("Column {letter}", letter=self[-1])


LINES = tuple(Line)
ROWS, COLUMNS = LINES[:3], LINES[3:]

CELLS: dict[Line, tuple[int, int, int]] = {
    **{row: (3 * i, 3 * i + 1, 3 * i + 2) for i, row in enumerate(ROWS)},
    **{column: (i, i + 3, i + 6) for i, column in enumerate(COLUMNS)},
}
"""Each line's places in the grid, which is numbered row by row from 0."""


def crossing(line: Line) -> tuple[Line, ...]:
    """The lines whose headers flip into the gap when `line` is taken."""
    return COLUMNS if line in ROWS else ROWS


def parse_line(text: str, language: str = ENGLISH) -> Line:
    """`row 1`, `col B`, `r1` or `b`, in English or in `language`."""
    known = _spellings(language)
    line = known.get(text) or known.get(_compact(text))
    if line is None:
        raise IllegalMove(
            phrase(
                "{typed} is not a line. Take row 1, 2 or 3, or column A, B or C.",
                typed=quoted(text),
            )
        )
    return line


@cache
def _spellings(language: str) -> dict[str, Line]:
    """Each line's number or letter, with as much of the word for it as one cares to type."""
    spellings = {line.value: line for line in LINES}
    for line in LINES:
        mark = line[-1].lower()
        for label in (translate(line.label, language), line.label):
            word = _compact("".join(label.rsplit(line[-1], 1)))
            for start in (word[:length] for length in range(len(word) + 1)):
                spellings[start + mark] = line
            spellings[mark + word] = line
    return spellings


def _compact(text: str) -> str:
    return "".join(folded(text).translate(LOOK_ALIKES).split())
