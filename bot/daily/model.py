"""The daily deal as plain data: days, members' tries, and what comes of them."""

from collections.abc import Sequence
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


class Scorecard(NamedTuple):
    """How a member's finished try compares."""

    score: int
    par: int
    place: int
    """Equal scores share one."""
    players: int
    streak: int


class Standings(NamedTuple):
    day: Day
    par: int
    players: int
    top: Sequence[Entry]


class Week(NamedTuple):
    """A calendar week so far, by points against par."""

    leaders: Sequence[Entry]
    is_over: bool = False
    earlier: Sequence[Entry] = ()
    """The final leaders of an earlier week, whose last day had no summary to crown them."""


class Summary(NamedTuple):
    standings: Standings
    streak: int
    """The server's."""
    week: Week


class DailyHistory(NamedTuple):
    """A member's, for their profile."""

    against_par: Sequence[int] = ()
    """Their latest scores, oldest first."""
    played: int | None = None
    streak: int | None = None
    best_streak: int | None = None
    """Each of these is None where the server could not know it."""
