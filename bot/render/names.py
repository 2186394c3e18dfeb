"""How a seat is labelled in pictures."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.render.paint.text import can_draw

LONGEST = 100


class Player(NamedTuple):
    name: str
    username: str = ""
    """Drawn instead of a name that the fonts cannot show."""
    computer: bool = False
    away: bool = False


def labels(players: Sequence[Player]) -> list[str]:
    """For each seat: its name if that can be drawn, else its username, else its number."""
    return [
        readable(player.name) or readable(player.username) or f"Player {seat}"
        for seat, player in enumerate(players, 1)
    ]


def readable(name: str) -> str:
    """The name without what the fonts lack, or "" if that would lose too many of its letters."""
    return _readable(name[:LONGEST])


@lru_cache(maxsize=1024)
def _readable(name: str) -> str:
    # NFKC turns the "fancy" alphabets that nicknames are fond of back into letters.
    plain = unicodedata.normalize("NFKC", name)[:LONGEST]
    kept = "".join(c if can_draw(c) else "" if _joins(c) else " " for c in plain)
    letters, kept_letters = (sum(c.isalpha() for c in text) for text in (plain, kept))
    words_cut = any(
        a.isalpha() and b.isalpha() and can_draw(a) != can_draw(b) for a, b in pairwise(plain)
    )
    if words_cut or kept_letters * 2 < letters or not any(c.isalnum() for c in kept):
        return ""
    return " ".join(kept.split())


def _joins(character: str) -> bool:
    """Whether it sits within a word, as accents and zero-width characters do."""
    return unicodedata.category(character) in ("Mn", "Me", "Mc", "Cf")
