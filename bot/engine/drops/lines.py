"""The six lines that a player can take, and the ways to type them."""

import re
import unicodedata
from enum import StrEnum
from functools import cache, cached_property

from bot.engine.errors import IllegalMove, quoted
from bot.engine.text import LOOK_ALIKES, folded
from bot.text import ENGLISH, Text, phrase, phrase_in, translate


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

# Translators: every word that players may type before or after a row's number, with commas
# between them. Include short forms, and whole endings such as "行目" or "-й ряд".
_ROW_WORDS = phrase_in("typed move", "row, r")
# Translators: every word that players may type before or after a column's letter, with commas
# between them. Include short forms.
_COLUMN_WORDS = phrase_in("typed move", "column, col, c")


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
    """Each line's number or letter, alone or with as much of a word for it as one cares to type."""
    spellings = {line.value: line for line in LINES}
    for line in LINES:
        mark = line[-1].lower()
        for word in _words_for(line, language) + _words_for(line, ENGLISH):
            for length in range(len(word) + 1):
                spellings[word[:length] + mark] = line
            # One Latin letter goes first only, or "ac" would be column A.
            if len(word) > 1 or not word.isascii():
                spellings[mark + word] = line
    # A word alone names no line, though the Spanish "columna" looks like "column A".
    bare = {word for line in LINES for word in _words_for(line, language) if len(word) > 1}
    return {typed: line for typed, line in spellings.items() if typed not in bare}


def _words_for(line: Line, language: str) -> list[str]:
    on_button = "".join(translate(line.label, language).rsplit(line[-1], 1))
    others = translate(_ROW_WORDS if line in ROWS else _COLUMN_WORDS, language)
    return [_compact(on_button), *re.split("[,、]", _compact(others))]


def _compact(text: str) -> str:
    """Without case, accents, spaces or full stops, and with Latin letters for the columns."""
    latin = folded(text).translate(LOOK_ALIKES).replace("\N{CYRILLIC SMALL LETTER BE}", "b")
    letters = unicodedata.normalize("NFKD", latin)
    return "".join(c for c in letters if not (unicodedata.combining(c) or c.isspace() or c == "."))
