"""What is stored, as plain data: anything with an outbox and a timer, and packed deals."""

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import ClassVar

from bot.engine.errors import BadData
from bot.engine.fields import expect
from bot.engine.protocol import Json

Outages = tuple[tuple[datetime, datetime], ...]
"""From when to when the bot was down. They may overlap."""
LONG_OUTAGE = timedelta(minutes=10)
"""From this length on, an outage is given back to every clock, and nobody has stayed to wait."""
GRACE = timedelta(hours=1)
"""The least that a turn gets after trouble, unless a whole turn is less."""
NO_SERVER = 0
"""The `guild_id` of all play outside a server that has the bot. Shard 0 serves it."""


def soon_after(trouble: timedelta) -> timedelta:
    """How close behind trouble of this length a deadline is too close."""
    return min(max(trouble, timedelta(minutes=2)), GRACE)


def without_overlap(outages: Outages, since: datetime) -> Iterator[tuple[datetime, datetime]]:
    """Each moment of downtime after `since` once, in order."""
    for start, end in sorted(outages):
        if (start := max(start, since)) < end:
            yield start, end
            since = end


@dataclass
class Post:
    """Something owed to the channel."""

    kind: str
    nonce: str
    seat: int | None = None
    event: str | None = None
    """How an offer ended."""
    message_id: int | None = None
    """The message to edit."""
    user_id: int | None = None
    channel_id: int | None = None
    """Whose result a day shares, and where. With no channel, only their own press can post it."""
    unsure_since: datetime | None = field(default=None, compare=False)
    """When a try began that Discord may have taken, though no answer came."""


@dataclass(kw_only=True)
class Versioned:
    """Anything with an outbox and a timer. A save succeeds only against the version read."""

    outdates: ClassVar[Mapping[str, str]] = {}
    """Kinds of post that make an owed post of another kind needless."""
    never_twice: ClassVar[tuple[str, ...]] = ()
    """No play waits for these kinds, so one that may be out is dropped, and not posted again."""

    key: str
    guild_id: int
    outbox: list[Post] = field(default_factory=list)
    failures: int = 0
    retry_at: datetime | None = None
    """Nobody takes up its work before this, unless a new post is owed."""
    lease_holder: str | None = None
    lease_until: datetime | None = None
    """Only the holder works on it before this."""
    outages: Outages = ()
    due_at: datetime | None = None
    """When it next needs attention: its one timer."""
    version: int = 0
    as_loaded: dict[str, object] = field(default_factory=dict, repr=False, compare=False)
    """What the database holds, so that a save writes only the difference."""

    @property
    def free_at(self) -> datetime | None:
        """When any process may take up its work, if not at once."""
        return self.lease_until or self.retry_at


def pack(data: Json) -> bytes:
    """A deal or a deck at a seventh of its size, and not read by a passing glance."""
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Json:
    try:
        return expect(json.loads(zlib.decompress(packed)), dict, "the stored data")
    except (zlib.error, TypeError, ValueError):
        raise BadData("the stored data is damaged") from None
