"""The six lines that a player can take, and the ways to type them."""

import re
from enum import StrEnum
from functools import cache, cached_property

from bot.engine.errors import IllegalMove, quoted
from bot.engine.text import LOOK_ALIKES, folded, unaccented
from bot.text import ENGLISH, Text, phrase, phrase_in, translate
from bot.text.catalogues import languages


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
_OPTION = phrase_in("option name", "line")


_AS_RECORDED = {line.value: line for line in LINES}
_ENDS_IN_A_MARK = re.compile(r"(?:^|[\s.])\w\W*$|[a-zа-я][A-ZА-Я]\W*$|\d")
"""Its letter is set apart by a space or a capital, or it has a number."""


def crossing(line: Line) -> tuple[Line, ...]:
    """The lines whose headers flip into the gap when `line` is taken."""
    return COLUMNS if line in ROWS else ROWS


def parse_line(text: str, language: str = ENGLISH) -> Line:
    """`row 1`, `col B`, `r1` or `b`, in English or in `language`."""
    line = _AS_RECORDED.get(text) or _spellings(language).get(_compact(text))
    if line is None or _may_be_unfinished(text, language):
        raise IllegalMove(
            phrase(
                "{typed} is not a row or column. Take row 1, 2 or 3, or column A, B or C.",
                typed=quoted(text),
            )
        )
    return line


def _may_be_unfinished(text: str, language: str) -> bool:
    """The Spanish "columna" is not "column A", nor is "spa" of "Spalte", in any game."""
    if _ENDS_IN_A_MARK.search(text):
        return False
    words = (word for each in {language, *languages()} for kind in _words(each) for word in kind)
    typed = _compact(text)
    return any(word.startswith(typed) for word in words)


@cache
def _spellings(language: str) -> dict[str, Line]:
    """Each line's number or letter, alone or with as much of a word for it as is clear."""
    rows, columns = (a | b for a, b in zip(_words(language), _words(ENGLISH), strict=True))
    spellings: dict[str, Line] = {}
    for lines, words, others in ((ROWS, rows, columns - rows), (COLUMNS, columns, rows - columns)):
        shortened = words if lines is ROWS else columns - rows  # "l" for "line" suggests a row
        starts = {w[:n] for w in shortened if w[0].isalpha() for n in range(1, len(w))}
        # The Russian "строка" begins like "column" and "столбец", so "C1" is no row.
        clear = {start for start in starts if not any(w.startswith(start) for w in others)}
        # A short Latin word goes first only, or "ac" and "bla" would be columns.
        behind = {word for word in words if len(word) > 2 or not word.isascii()}
        for line in lines:
            mark = line[-1].lower()
            spellings |= {word + mark: line for word in ("", *words, *clear)}
            spellings |= {mark + word: line for word in behind}
    # "L1" is clear even beside "la columna". "A line" and the Spanish "alinea" are not.
    spellings |= {"l" + row[-1]: row for row in ROWS}
    unclear = {"a" + word for word in rows & columns if word.isascii()}
    return {typed: line for typed, line in spellings.items() if typed not in unclear}


@cache
def _words(language: str) -> tuple[set[str], ...]:
    """Those for a row, and those for a column. The name of the command's option is both."""

    def words_for(line: Line, listed: Text) -> set[str]:
        on_button = "".join(translate(line.label, language).rsplit(line[-1], 1))
        typed = f"{on_button},{translate(listed, language)},{translate(_OPTION, language)}"
        return set(re.split("[,、]", _compact(typed))) - {""}

    return words_for(Line.ROW_1, _ROW_WORDS), words_for(Line.COLUMN_A, _COLUMN_WORDS)


def _compact(text: str) -> str:
    """Without case, accents, spaces or full stops, and with Latin letters for the columns."""
    latin = folded(text).translate(LOOK_ALIKES).replace("\N{CYRILLIC SMALL LETTER BE}", "b")
    return re.sub(r"[\s.]", "", unaccented(latin))
