"""Reading text that people supply, however it was saved or typed."""

import json
import unicodedata

from bot.engine.errors import BadData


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
