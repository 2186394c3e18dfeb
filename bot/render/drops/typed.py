"""A row or column as a player types it, in any of the bot's languages."""

import re
from functools import cache

from bot.engine.drops.lines import COLUMNS, ROWS, Line, compact, not_a_line
from bot.text import Text, phrase_in, translate
from bot.text.catalogues import ENGLISH, languages

# Translators: every word that players may type before or after a row's number, with commas
# between them. Include short forms, and whole endings such as "行目" or "-й ряд".
_ROW_WORDS = phrase_in("typed move", "row, r")
# Translators: every word that players may type before or after a column's letter, with commas
# between them. Include short forms.
_COLUMN_WORDS = phrase_in("typed move", "column, col, c")
_OPTION = phrase_in("option name", "line")
_ENDS_IN_A_MARK = re.compile(r"(?:^|[\s.])\w\W*$|[a-zа-я][A-ZА-Я]\W*$|\d")
"""Its letter is set apart by a space or a capital, or it has a number."""


def typed_line(text: str, language: str) -> Line:
    """`row 1`, `col B`, `r1` or `b`, in English or in `language`. Raises IllegalMove."""
    line = _spellings(language).get(compact(text))
    if line is None or _may_be_unfinished(text, language):
        raise not_a_line(text)
    return line


def _may_be_unfinished(text: str, language: str) -> bool:
    """The Spanish "columna" is not "column A", nor is "spa" of "Spalte", in any game."""
    if _ENDS_IN_A_MARK.search(text):
        return False
    words = (word for each in {language, *languages()} for kind in _words(each) for word in kind)
    typed = compact(text)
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
        return set(re.split("[,、]", compact(typed))) - {""}

    return words_for(Line.ROW_1, _ROW_WORDS), words_for(Line.COLUMN_A, _COLUMN_WORDS)
