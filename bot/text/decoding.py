"""Turning a file's bytes into text, for decks, records and `.env` alike."""

import logging
from typing import NamedTuple

# Our files hold too little prose to tell more code pages apart. Any bytes are valid ISO-8859-1.
_CODE_PAGES = {"windows-1252": "Windows-1252", "iso-8859-1": "ISO-8859-1"}

# The library warns of lost characters for an empty file, and for no other with these encodings.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Decoded(NamedTuple):
    text: str
    code_page: str | None = None
    """The encoding as editors name it, unless it is Unicode."""


def decode_file(raw: bytes) -> Decoded:
    """As its byte-order mark says, or else as the first of these encodings that fits."""
    from bs4.dammit import UnicodeDammit  # late, since a server may never be given a file

    read = UnicodeDammit(raw, user_encodings=["utf-8", *_CODE_PAGES])
    # A file that went through two editors can carry two byte-order marks.
    text = (read.unicode_markup or "").lstrip("\ufeff")
    return Decoded(text, _CODE_PAGES.get(read.original_encoding or ""))
