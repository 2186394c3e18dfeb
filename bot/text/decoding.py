"""Turning a file's bytes into text, for decks, records and `.env` alike."""

from typing import NamedTuple

from charset_normalizer import from_bytes

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
# Our files hold too little prose to tell more code pages apart. Any bytes are valid Latin-1.
_CODE_PAGES = {"cp1252": "Windows-1252", "latin_1": "ISO-8859-1"}
# The default would rule out an encoding for symbols or emoji in a few names.
_ANY_MESS = 100.0
# Taken off the mess that the library measures. Without it, a few rare Chinese characters make
# valid UTF-8 lose to Windows-1252. UTF-16 read as any of these measures about 4, and still loses.
_HEAD_START = {"utf_8": 2.5, "cp1252": 1.5, "latin_1": 1.0}


class Decoded(NamedTuple):
    text: str
    encoding: str
    """As `open` takes it."""

    @property
    def code_page(self) -> str | None:
        """The encoding as editors name it, unless it is Unicode."""
        return _CODE_PAGES.get(self.encoding)


def decode_file(raw: bytes) -> Decoded:
    matches = from_bytes(
        raw, cp_isolation=[*_UNICODE, *_CODE_PAGES], threshold=_ANY_MESS, preemptive_behaviour=False
    )
    best = min(matches, key=lambda match: match.chaos - _HEAD_START.get(match.encoding, 0))
    encoding = "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding
    # A file that went through two editors can carry two byte-order marks.
    return Decoded(str(best).lstrip("\ufeff"), encoding)
