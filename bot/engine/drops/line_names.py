"""What players call the six lines. A line's own value is its spelling in records."""

from functools import cache

from bot.engine.drops.lines import ROWS, Line
from bot.text import Text, phrase, phrase_in


@cache
def line_name(line: Line) -> Text:
    """On a button, or at the start of a line of text."""
    if line in ROWS:
        return phrase("Row {number}", number=line[-1])
    return phrase("Column {letter}", letter=line[-1])


@cache
def line_in_sentence(line: Line) -> Text:
    if line in ROWS:
        # Translators: what somebody takes, as in "Ann took row 1".
        return phrase_in("in a sentence", "row {number}", number=line[-1])
    # Translators: what somebody takes, as in "Ann took column A".
    return phrase_in("in a sentence", "column {letter}", letter=line[-1])
