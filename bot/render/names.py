"""How a seat is labelled in pictures."""

from typing import NamedTuple


class Player(NamedTuple):
    name: str
    username: str = ""
    """Drawn instead of a name that the fonts cannot show."""
    computer: bool = False
    away: bool = False
