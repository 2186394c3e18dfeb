"""What players read: texts that can be translated, their catalogues, and safe markup."""

from bot.text.catalogues import ENGLISH
from bot.text.texts import (
    Text,
    commas,
    joined,
    labelled,
    lines,
    listed,
    phrase,
    phrase_in,
    plural,
    translate,
)

__all__ = [
    "ENGLISH",
    "Text",
    "commas",
    "joined",
    "labelled",
    "lines",
    "listed",
    "phrase",
    "phrase_in",
    "plural",
    "translate",
]
