"""A line as it is typed, in English or in the game's language."""

import re
import unicodedata
from functools import cache

from bot.engine.drops.line_names import line_name
from bot.engine.drops.lines import LINES, ROWS, Line, parse_line
from bot.engine.errors import IllegalMove
from bot.text import phrase_in, translate

# Translators: every word that players may type before or after a row's number, with commas
# between them. Include short forms, and whole endings such as "行目" or "-й ряд".
_ROW_WORDS = phrase_in("typed move", "row, r")
# Translators: every word that players may type before or after a column's letter, with commas
# between them. Include short forms.
_COLUMN_WORDS = phrase_in("typed move", "column, col, c")
_CYRILLIC = {
    "A": "\N{CYRILLIC SMALL LETTER A}",
    "B": "\N{CYRILLIC SMALL LETTER VE}\N{CYRILLIC SMALL LETTER BE}",
    "C": "\N{CYRILLIC SMALL LETTER ES}",
}
"""What a Cyrillic keyboard has for each of the board's letters."""


def read_line(typed: str, language: str) -> Line:
    """Raises `IllegalMove` if it is no line in `language`, and none in English."""
    try:
        return parse_line(typed)
    except IllegalMove:
        if line := _spellings(language).get(_bare(typed)):
            return line
        raise


@cache
def _spellings(language: str) -> dict[str, Line]:
    found = {}
    for line in LINES:
        words = translate(_ROW_WORDS if line in ROWS else _COLUMN_WORDS, language)
        for mark in line[-1] + _CYRILLIC.get(line[-1], ""):
            for word in ("", *re.split("[,、]", _bare(words))):
                found[_bare(word + mark)] = line
                # A short form goes first only, or "ac" would be column A.
                if len(word) > 1 or not word.isascii():
                    found[_bare(mark + word)] = line
        found[_bare(translate(line_name(line), language))] = line
    return found


def _bare(text: str) -> str:
    """Without case, accents, spaces, full stops or full-width forms."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(
        c for c in letters if not (unicodedata.combining(c) or c.isspace() or c in ".。")
    )
