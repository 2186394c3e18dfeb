"""Text that people supply: reading it however it was saved, and making it safe to show."""

import json
import re
import unicodedata

from bot.engine.errors import BadData

# Joiners hold emoji and some scripts together; other invisible characters only hide or reorder.
_JOINERS = "\u200c\u200d"
_INVISIBLE = {"Cc", "Cf", "Cs"}
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    encoding = json.detect_encoding(raw)
    try:
        # A file that went through two editors can carry two marks.
        return raw.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if encoding == "utf-8":
            # What Notepad calls ANSI. Only names can differ, so the guess changes no result.
            return raw.decode("cp1252", errors="replace")
        raise BadData(f"it is cut short or damaged at byte {error.start}") from None


def folded(text: str) -> str:
    """A typed word or move in lower case, without full-width letters or a phone's full stop."""
    return unicodedata.normalize("NFKC", text).lower().strip().rstrip(". ")


def printable(text: str) -> str:
    """`text` on one line, with single spaces and no control characters."""
    if not text.isprintable():
        text = "".join(
            c
            for c in _TERMINAL_CODES.sub("", text)
            if c.isspace() or c in _JOINERS or unicodedata.category(c) not in _INVISIBLE
        )
    return " ".join(text.split())
