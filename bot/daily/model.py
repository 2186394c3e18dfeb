"""The stored state of the daily deal, as plain data. `bot.daily` gives it behaviour."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.storage.model import Versioned


class DayPost(StrEnum):
    SUMMARY = "summary"
    SHARE = "share"


@dataclass(kw_only=True)
class Day(Versioned):
    """One day on one server. Only a server's newest is open."""

    never_twice = tuple(DayPost)

    number: int
    opens_at: datetime
    closes_at: datetime
    """Fixed as it opens, so that no change of zone can end it early or bring it back."""
    closed: bool = False
    excused: bool = False
    """Missing it breaks no streak: it could not be played throughout, or it was cut short."""
    played: bool = False
    """Whether anybody has finished it."""
    streak_before: int = 0
    """The server's streak as it opened."""
    idle_before: int = 0
    """How many days in a row nobody had played as it opened."""
    deal: bytes | None = field(default=None, repr=False)
    """None until somebody asks to play."""
    salt: str | None = field(default=None, repr=False)
    par: int | None = None


@dataclass(frozen=True)
class Play:
    """One member's try at one day."""

    guild_id: int
    number: int
    user_id: int
    moves: tuple[str, ...] = field(default=(), repr=False)
    """With the computer's replies, so that a record outlasts any change to how it plays."""
    score: int | None = None
    """None until the last move, and for good if that came after the close."""
    streak: int = 0
    finished_at: datetime | None = None
    shared: bool = False

    @property
    def is_finished(self) -> bool:
        return self.score is not None or self.finished_at is not None


class Entry(NamedTuple):
    """A member's points, for a day or a week. Outside a server there are no names."""

    user_id: int
    name: str
    username: str
    points: int


class Place(NamedTuple):
    place: int
    """Equal scores share one."""
    among: int
