"""The stored state of a table and of a person, as plain data. `bot.tables` gives it behaviour."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

Outages = tuple[tuple[datetime, datetime], ...]
"""From when to when the bot was down. They may overlap."""


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    SHELVED = "shelved"
    FINISHED = "finished"
    ENDED = "ended"
    """Closed with no result."""


ACTIVE = (Status.LOBBY, Status.PLAYING, Status.PAUSED)
"""The statuses that hold a channel."""
UNFINISHED = (*ACTIVE, Status.SHELVED)


class Pace(StrEnum):
    RELAXED = "relaxed"
    DAILY = "daily"
    LIVE = "live"


class Presence(StrEnum):
    HERE = "here"
    INVITED = "invited"
    """To a rematch, and has not joined yet."""
    ABSENT = "absent"
    """The computer keeps the seat warm."""
    LEFT = "left"


class Obstacle(StrEnum):
    """Why nothing can be posted in a table's channel."""

    DELETED = "deleted"
    LOCKED = "locked"
    FORBIDDEN = "forbidden"
    REMOVED = "removed"


class PostKind(StrEnum):
    BOARD = "board"
    """A new message with the table as it stands: lobby, board or result."""
    REFRESH = "refresh"
    """The same, as an edit of the current message."""
    SEAL = "seal"
    READY = "ready"
    TURN = "turn"
    """A turn's notification, held back by quiet hours or a holiday."""
    REMINDER = "reminder"
    NUDGE = "nudge"
    OFFER = "offer"
    VOTE = "vote"


class Event(StrEnum):
    TIMED_OUT = "timed out"
    ABSENT = "absent"
    LENT = "lent"
    VOTED_OUT = "voted out"
    LEFT = "left"
    RETURNED = "returned"
    TOOK_OVER = "took over"
    ENDED = "ended"
    EXPIRED = "expired"
    DESERTED = "deserted"


@dataclass(frozen=True)
class Preferences:
    confirm: bool = False
    time_zone: str = "UTC"
    quiet_from: int | None = None
    quiet_until: int | None = None
    """Minutes after local midnight."""
    reminders: bool = True
    by_dm: bool = False
    away_until: datetime | None = None


@dataclass
class Seat:
    name: str
    user_id: int | None = None
    """The account that plays this seat, or that may take it back. None for a computer."""
    username: str = ""
    guest: bool = False
    level: str = "normal"
    """How the computer plays, whenever it plays this seat."""
    presence: Presence = Presence.HERE
    missed: int = 0
    offered_to: int | None = None
    place: int | None = None
    score: int | None = None
    won: bool | None = None

    @property
    def by_person(self) -> bool:
        return self.user_id is not None and self.presence is Presence.HERE


# The next three are stored as JSON. They name seats by number and hold no id or name,
# so that forgetting a person touches only the seats.


@dataclass
class Post:
    """Something owed to the channel."""

    kind: PostKind
    nonce: str
    seat: int | None = None


@dataclass
class News:
    """Something that happened at the table other than a move."""

    event: Event
    turn: int
    seat: int | None = None


@dataclass
class Waiting:
    """What has been done about the person whom the table waits for."""

    notified: bool = False
    reminders: int = 0
    nudged: bool = False
    votes: list[int] = field(default_factory=list)
    invitations: int = 0
    """Offers of a seat during this turn, or of a rematch after the last."""
    pinged_for: set[int] = field(default_factory=set)
    """The seats whose standing offer has notified someone during this turn."""


@dataclass(kw_only=True)
class StoredTable:
    key: str
    game: str
    guild_id: int
    channel_id: int
    created_at: datetime
    moved_at: datetime
    """The last move, or the last start, resumption or ending."""
    clock_since: datetime
    clock_used: timedelta = timedelta()
    """The turn's time that had run by `clock_since`."""
    outages: Outages = ()
    status: Status = Status.LOBBY
    host_id: int | None = None
    mode: str | None = None
    pace: Pace = Pace.RELAXED
    hints: bool = False
    rated: bool = False
    rematch_of: str | None = None
    host_told: bool = False
    seats: list[Seat] = field(default_factory=list)
    preferences: dict[int, Preferences] = field(default_factory=dict)
    """By account, for those who have set any. Read with the table, but saved apart."""

    components: bytes | None = field(default=None, repr=False)
    """A group's own deck, packed."""
    deal: bytes | None = field(default=None, repr=False)
    salt: str | None = field(default=None, repr=False)
    moves: tuple[str, ...] = ()

    waiting: Waiting = field(default_factory=Waiting)
    news: list[News] = field(default_factory=list)
    message_id: int | None = None
    told_from: int = 0
    """The first turn that the current message tells of."""
    told_until: int = 0
    outbox: list[Post] = field(default_factory=list)
    failures: int = 0
    lease_holder: str | None = None
    lease_until: datetime | None = None
    """Only the holder works on the outbox before this. With no holder, it is a pause to retry."""
    obstacle: Obstacle | None = None
    due_at: datetime | None = None
    """When the table next needs attention: its one timer."""
    version: int = 0

    as_loaded: dict[str, object] = field(default_factory=dict, repr=False, compare=False)
    """What the database holds, so that a save writes only the difference."""
