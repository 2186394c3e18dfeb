"""A page of a game's lesson."""

from typing import NamedTuple


class Page(NamedTuple):
    text: str
    picture: bytes
    """A PNG."""
    alt_text: str
