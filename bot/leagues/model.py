"""The stored state of a league, as plain data. `bot.leagues.rules` changes it."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.storage.model import Versioned


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    """Closed before its start. It is deleted once its message says so."""


OPEN = (Stage.SIGN_UP, Stage.PLAYING)
"""The stages that hold a channel."""


class LeaguePost(StrEnum):
    SIGN_UP = "sign-up"
    STANDINGS = "standings"
    SUMMARY = "summary"
    NOTICE = "notice"
    SEATING = "seating"
    DIGEST = "digest"
    MOVED = "moved"
    """An edit of a league's message, now that a newer one has taken its place."""


class Holdup(StrEnum):
    """Why the next game's thread cannot be opened."""

    PERMISSION = "permission"
    TOO_FAST = "too fast"
    TOO_MANY = "too many"
    REFUSED = "refused"
    NO_ANSWER = "no answer"


@dataclass
class Entrant:
    user_id: int | None
    """None once they are forgotten."""
    name: str
    username: str = ""
    withdrawn: bool = False
    """Blocked, forgotten, removed or gone from a night: they play no game that is yet to open."""
    champion: bool = False
    joined_in: int = 0
    """The round of a game night during which they last pressed Join."""
    removed_by_id: int | None = None
    removed_by: str | None = None
    """The name of whoever removed them. They cannot join again."""


# The next two are stored as JSON. They name people by their number in `entrants`, so that
# forgetting a person touches only that row.


@dataclass(frozen=True)
class Earnings:
    """What one game gave one player."""

    halves: int = 0
    """Their points, doubled."""
    won: bool = False
    score: int = 0
    margin: int = 0
    """At a game night, their score above the table's mean, in sixtieths."""
    idle: bool = False
    """They made no move of their own."""
    stayed: bool = False
    """At a game night, they played it to the end."""


@dataclass
class Fixture:
    """One game of the season."""

    group: int
    entrants: tuple[int, ...]
    """In seat order."""
    thread_id: int | None = None
    ended_at: datetime | None = None
    results: tuple[Earnings, ...] = ()
    """By seat. A game that was voided or never opened has none."""
    archived: bool = False
    round: int = 0
    """Of a game night, from 1."""
    thread_lost: bool = False
    """The game ended while nothing could be posted there."""
    cut_off: bool = False
    """Trouble ended the night in this round, which then counts for nobody."""


@dataclass(kw_only=True)
class League(Versioned):
    """One season or game night, from its sign-up to its final standings."""

    never_twice = (LeaguePost.SUMMARY, LeaguePost.NOTICE)

    channel_id: int
    name: str
    days: int
    language: str
    organiser_id: int | None
    created_at: datetime
    ends_at: datetime
    """When the sign-up lapses, or the season ends or ended."""
    stage: Stage = Stage.SIGN_UP
    season: int = 1
    follows: str | None = None
    """The key of the season before. Unique, so that each has one successor."""
    ended_by_id: int | None = None
    ended_by: str | None = None
    """The name of whoever ended it early."""
    entrants: list[Entrant] = field(default_factory=list)
    """From the start on, in the order in which they were split into groups."""
    animals: dict[int, str] = field(default_factory=dict)
    """By account. Not stored: only a copy for showing has them."""
    fixtures: list[Fixture] = field(default_factory=list)
    unscored: bool = False
    """A game has ended, and its result may not be among the fixtures yet."""

    rounds: int = 0
    """How many a game night has. A season has none."""
    round_at: datetime | None = None
    """When a game night's next round is dealt."""
    digest_at: datetime | None = None
    """When a season next looks back on its week."""

    holdup: Holdup | None = None
    holdups_told: set[Holdup] = field(default_factory=set)
    refusals: int = 0
    """Failed tries in a row at opening a thread."""
    threads_at: datetime | None = None
    posts_at: datetime | None = None
    """When to try each of these again. Trouble with one must not hold up the other."""
    message_id: int | None = None
    given_back_until: datetime | None = None
    """Outages before this are part of `ends_at` already."""

    @property
    def held_channel(self) -> int | None:
        return self.channel_id if self.stage in OPEN else None

    @property
    def is_night(self) -> bool:
        return self.rounds > 0

    @property
    def round(self) -> int:
        """The last one that was dealt."""
        return self.fixtures[-1].round if self.fixtures else 0


class Edition(NamedTuple):
    """One of a channel's seasons and game nights."""

    key: str
    name: str
    season: int
    night: bool
    follows: str | None


class Title(NamedTuple):
    """A season or a game night that someone has won."""

    league: str
    season: int
    night: bool
    user_id: int | None
    name: str
    channel_id: int
