"""The parts of a table, as plain data."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.chat.model import Venue
from bot.runtime.outbox import Obstacle
from bot.settings.model import Pace
from bot.text.catalogues import ENGLISH


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    SHELVED = "shelved"
    FINISHED = "finished"
    """Over with a result, even if that came before its last move."""
    ENDED = "ended"
    """Closed without one."""


ACTIVE = (Status.LOBBY, Status.PLAYING, Status.PAUSED)
"""The statuses that hold a channel."""
UNFINISHED = (*ACTIVE, Status.SHELVED)
UNDER_WAY = (Status.PLAYING, Status.PAUSED)
STARTED = (*UNDER_WAY, Status.SHELVED, Status.FINISHED)


class Presence(StrEnum):
    HERE = "here"
    INVITED = "invited"
    """To a challenge or a rematch, and has not accepted yet."""
    ABSENT = "absent"
    """The computer keeps the seat warm."""
    LEFT = "left"
    REPLACED = "replaced"
    """Gave their seat to someone else."""
    REMOVED = "removed"
    """Was sent away, and cannot come back to this table."""
    ACTED = "acted"
    """Did something that the table tells of, such as ending it."""
    HELPED = "helped"
    """Moved in an open garden."""


SEATLESS = (Presence.REPLACED, Presence.REMOVED, Presence.ACTED, Presence.HELPED)


class PostKind(StrEnum):
    BOARD = "board"
    """A new message with the table as it stands: lobby, board or result."""
    REFRESH = "refresh"
    """The same, as an edit of the current message."""
    SEAL = "seal"
    """The order of play, and a rated game's seal."""
    READY = "ready"
    TURN = "turn"
    """A turn's notification, held back by quiet hours or a holiday."""
    REMINDER = "reminder"
    NUDGE = "nudge"
    OFFER = "offer"
    HOST = "host"
    """A lobby has a new host."""
    OFFER_CLOSED = "offer closed"
    """An edit of an offer that no longer stands."""
    OFFER_ANSWERED = "offer answered"
    INVITE = "invite"
    """A thread's Join button, in its parent channel."""
    INVITE_CLOSED = "invite closed"


class Event(StrEnum):
    TIMED_OUT = "timed out"
    ABSENT = "absent"
    LENT = "lent"
    HANDED_OVER = "voted out"
    LEFT = "left"
    RETURNED = "returned"
    TOOK_OVER = "took over"
    ENDED = "ended"
    EXPIRED = "expired"
    DESERTED = "deserted"
    CUT_OFF = "cut off"
    """By trouble of the bot, its database or Discord."""
    LOST_THREAD = "lost thread"
    NEW_HOST = "new host"
    STARTED = "started"
    REMOVED = "removed"
    UNBLOCKED = "unblocked"
    """The bot can post again."""
    PLAYED_OUT = "played out"
    FINISHED_TURN = "finished turn"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    UNRATED = "unrated"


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
    gave_up: bool = False
    """Left, ended the game or never moved. These four are the verdict."""
    rated: bool = False
    """Whether the game moves this person's rating. Not if they took the seat over."""
    former_seat: int | None = None
    """The seat that someone who was replaced had."""
    offer_number: int = 0
    """Counts the offers of this seat, so that an old one's buttons cannot answer a new one."""
    offer_message_id: int | None = None
    starts: bool = False
    """The host chose this seat to move first."""

    @property
    def by_person(self) -> bool:
        return self.user_id is not None and self.presence is Presence.HERE


# The next four are stored as JSON. They name people by their number in `seats` or `others`,
# so that forgetting a person touches only those rows.


@dataclass
class News:
    """Something that happened at the table other than a move."""

    event: Event
    turn: int
    seat: int | None = None
    other: int | None = None
    """Whom it happened to, if they no longer have the seat."""
    by: int | None = None
    """Who among the others did it."""


@dataclass
class Credits:
    """The turns that were not played by whoever has the seat now."""

    computer: set[int] = field(default_factory=set)
    others: dict[int, int] = field(default_factory=dict)
    """Who among the others had the seat, by turn."""
    begun: dict[int, int] = field(default_factory=dict)
    """Who among the others began a turn that someone else went on with, by turn."""
    finished: set[int] = field(default_factory=set)
    """Those of the computer's turns that a person had begun."""


@dataclass
class Waiting:
    """What has been done about the person whom the table waits for."""

    notified: bool = False
    reminders: int = 0
    nudged: bool = False
    invitations: int = 0
    """Offers of a seat during this turn, or of a rematch after the last."""
    spared: set[int] = field(default_factory=set)
    """The seats that a rematch asks without a ping, as they have just refused its asker."""
    unseen: bool = False
    """The turn's first board has not appeared yet."""
    failing_since: datetime | None = None
    """When Discord stopped taking the table's posts."""
    held: bool = False
    """After long trouble, the clock waits for a press."""
    last_helper: int | None = None
    """Who among the others moved last in an open garden."""


@dataclass(frozen=True)
class Options:
    """What a table is opened with. Rematch carries whatever is listed here.

    Each needs a column of its name in `games`.
    """

    mode: str | None = None
    pace: Pace = Pace.RELAXED
    hints: bool = False
    components: bytes | None = field(default=None, repr=False)
    """A group's own deck, packed."""
    language: str = ENGLISH
    anyone: bool = False
    """An open garden: one seat, for which any member moves."""
    players: int | None = None
    """Its lobby deals itself once so many are seated."""


@dataclass(kw_only=True)
class Clock:
    """The time of whoever the table waits for."""

    moved_at: datetime
    """The last move, or the last start, resumption or ending."""
    clock_since: datetime
    clock_used: timedelta = timedelta()
    """The turn's time that had run by `clock_since`."""
    waiting: Waiting = field(default_factory=Waiting)
    waits_for: int | None = None
    """The account to move. Stored, so that finding someone's turns replays no game."""


@dataclass(kw_only=True)
class Posting:
    """Where a table is shown, and how far its messages have come."""

    channel_id: int
    venue: Venue = Venue.CHANNEL
    outside_guild_id: int | None = None
    """The server without the bot in which it is played. Only links need it."""
    parent_id: int | None = None
    """The channel of the public thread that the bot opened for it."""
    names_thread: bool = False
    """Its thread was opened for its lobby, and is renamed at the deal."""
    keeps_old_boards: bool = False
    """Its server's setting. Read with the table, but saved apart."""
    mover_has_others: bool = False
    """Whether another game waited for the same person, when this one was read."""
    shrunk: dict[tuple[range, int], str] = field(default_factory=dict, compare=False)
    """Not stored: what the old board will shrink to, by the arguments of `shrunk_message`."""
    news: list[News] = field(default_factory=list)
    message_id: int | None = None
    told_from: int = 0
    """The first turn that the current message tells of."""
    told_until: int = 0
    logged_until: int | None = None
    """The first turn that no shrunk board tells of. None until a board has appeared."""
    last_press: int | None = None
    """The id of the press or command that made a person's latest move."""
    invite_id: int | None = None
    """The message with a Join button in the parent channel."""
    obstacle: Obstacle | None = None
    stranded_at: datetime | None = None
    """When posting first failed. It is cleared once a board has appeared again."""


class RatedPlace(NamedTuple):
    """One player's place in one rated game."""

    game_key: str
    user_id: int | None
    name: str
    place: int
    username: str = ""
    gave_up: bool = False


TURN_NOTES = (PostKind.TURN, PostKind.REMINDER, PostKind.NUDGE)
