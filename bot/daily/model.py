"""The daily deal as plain data: days, members' tries, and what comes of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.render.animals import drawn_by_lot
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
    shared_in: int | None = None
    """The channel in which somebody last shared a result."""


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
    won: bool = False
    """Against the computer."""
    streak: int = 0
    finished_at: datetime | None = None
    shared: bool = False

    @property
    def is_finished(self) -> bool:
        return self.score is not None or self.finished_at is not None


class Entry(NamedTuple):
    """A member's place in a day or a week. Outside a server there are no names."""

    user_id: int
    name: str
    username: str
    place: int
    """Equals share one."""
    points: int
    """A day's score, or a week's points against par."""
    stars: int
    picked_animal: str | None = None

    @property
    def animal(self) -> str:
        """Someone who is shown without a name must not be known by their face."""
        return (self.picked_animal or drawn_by_lot(self.user_id)) if self.name else ""


class Scorecard(NamedTuple):
    """How a member's finished try compares."""

    score: int
    par: int
    won: bool
    place: int
    players: int
    streak: int

    @property
    def stars(self) -> int:
        """For finishing, for beating the computer and for reaching par."""
        return 1 + self.won + (self.score >= self.par)


class Standings(NamedTuple):
    day: Day
    par: int
    players: int
    top: Sequence[Entry]
    shared: Sequence[Entry] = ()
    """Those below the top who have shared their results."""


class Week(NamedTuple):
    monday: datetime
    """Its noon, in the server's time zone."""
    leaders: Sequence[Entry]
    is_over: bool


class Summary(NamedTuple):
    standings: Standings
    streak: int
    """The server's."""
    week: Week
    earlier: Week | None = None
    """A week whose last day had no summary to crown its winner."""


class DailyHistory(NamedTuple):
    """A member's, for their profile."""

    against_par: Sequence[int] = ()
    """Their latest scores, oldest first."""
    played: int | None = None
    streak: int | None = None
    best_streak: int | None = None
    """Each of these is None where the server could not know it."""
