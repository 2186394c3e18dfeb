"""The six lines that a player can take, and how a record spells them."""

import re
from enum import StrEnum
from functools import cached_property

from bot.engine.errors import IllegalMove, quoted
from bot.engine.text import LOOK_ALIKES, folded, unaccented
from bot.text import Text, phrase, phrase_in


class Line(StrEnum):
    ROW_1 = "row 1"
    ROW_2 = "row 2"
    ROW_3 = "row 3"
    COLUMN_A = "column A"
    COLUMN_B = "column B"
    COLUMN_C = "column C"

    @cached_property
    def label(self) -> Text:
        """On a button, or at the start of a line of text."""
        if self in ROWS:
            # Translators: a row of the Bunny Drops grid. Players may type this as their move.
            return phrase("Row {number}", number=self[-1])
        # Translators: a column of the Bunny Drops grid. Players may type this as their move.
        return phrase("Column {letter}", letter=self[-1])

    @cached_property
    def in_sentence(self) -> Text:
        if self in ROWS:
            # Translators: what somebody takes, as in "Ann took row 1".
            return phrase_in("in a sentence", "row {number}", number=self[-1])
        # Translators: what somebody takes, as in "Ann took column A".
        return phrase_in("in a sentence", "column {letter}", letter=self[-1])


LINES = tuple(Line)
ROWS, COLUMNS = LINES[:3], LINES[3:]

CELLS: dict[Line, tuple[int, int, int]] = {
    **{row: (3 * i, 3 * i + 1, 3 * i + 2) for i, row in enumerate(ROWS)},
    **{column: (i, i + 3, i + 6) for i, column in enumerate(COLUMNS)},
}
"""Each line's places in the grid, which is numbered row by row from 0."""

_WORDS = {ROWS: ("", "r", "row"), COLUMNS: ("", "c", "col", "column")}
_SPELLINGS = {
    word + line[-1].lower(): line for kind in _WORDS for word in _WORDS[kind] for line in kind
}
_AS_RECORDED = {line.value: line for line in LINES}


def crossing(line: Line) -> tuple[Line, ...]:
    """The lines whose headers flip into the gap when `line` is taken."""
    return COLUMNS if line in ROWS else ROWS


def parse_line(text: str) -> Line:
    """In English: `row 1`, `col B`, `r1` or `b`."""
    line = _AS_RECORDED.get(text) or _SPELLINGS.get(compact(text))
    if line is None:
        raise not_a_line(text)
    return line


def not_a_line(text: str) -> IllegalMove:
    return IllegalMove(
        phrase(
            "{typed} is not a row or column. Take row 1, 2 or 3, or column A, B or C.",
            typed=quoted(text),
        )
    )


def compact(text: str) -> str:
    """Without case, accents, spaces or full stops, and with Latin letters for the columns."""
    latin = folded(text).translate(LOOK_ALIKES).replace("\N{CYRILLIC SMALL LETTER BE}", "b")
    return re.sub(r"[\s.]", "", unaccented(latin))
