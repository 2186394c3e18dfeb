"""What is owed to Discord. It is saved with the change that caused it, and posted after."""

import math
import secrets
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.storage.model import Post, Versioned

LEASE = timedelta(seconds=15)
"""How long others leave an outbox to the process that took it."""
NONCE_LASTS = timedelta(minutes=2)
"""Discord promises "a few minutes", within which a repeated post is not doubled."""
_OUTAGE = 5
"""So many failures in a row show that Discord was out of reach, and so took none of the tries."""

_PAUSES = (2, 5, 15, 30, 60, 120, *[300] * 48, 3600)
"""Seconds between tries: every five minutes for four hours, then hourly."""
MOST_TRIES = 75
"""At a post that no play waits for. They take about a day."""


def owe(
    thing: Versioned,
    kind: str,
    seat: int | None = None,
    event: str | None = None,
    message_id: int | None = None,
) -> None:
    # A board shows the table as it stands when posted, so the newest one is enough.
    outdated = (kind, thing.outdates.get(kind))
    thing.outbox = [
        old
        for old in thing.outbox
        if old.kind not in outdated or (old.seat, old.message_id) != (seat, message_id)
    ]
    add(thing, Post(kind, secrets.token_hex(10), seat, event, message_id))


def add(thing: Versioned, post: Post) -> None:
    thing.outbox.append(post)
    thing.retry_at = None  # something new is worth a try at once


def drop(thing: Versioned, *kinds: str) -> None:
    thing.outbox = [post for post in thing.outbox if post.kind not in kinds]


def owes(thing: Versioned, kind: str) -> bool:
    return any(post.kind == kind for post in thing.outbox)


def has_lapsed(thing: Versioned, now: datetime) -> bool:
    return thing.free_at is None or thing.free_at <= now


def take_lease(thing: Versioned, now: datetime, process: str) -> None:
    """Unless another process has it, or a failed post is waiting to be tried again."""
    if thing.outbox and thing.lease_until and thing.lease_until <= now:
        doubt(thing, thing.outbox[0], thing.lease_until - LEASE)  # its holder died at work
    if has_lapsed(thing, now) or thing.lease_holder == process:
        thing.lease_holder, thing.lease_until, thing.retry_at = process, now + LEASE, None


def doubt(thing: Versioned, post: Post, tried_at: datetime) -> None:
    """Note a try that Discord may have taken."""
    for owed in thing.outbox:
        if owed.nonce == post.nonce:
            owed.unsure_since = owed.unsure_since or tried_at


def would_double(thing: Versioned, now: datetime, post: Post) -> bool:
    """Whether it may be out, and the bot was away for too long to rely on its nonce."""
    if post.kind not in thing.never_twice or post.unsure_since is None:
        return False
    return now - post.unsure_since > NONCE_LASTS and thing.failures < _OUTAGE


def release(thing: Versioned, retry_at: datetime | None = None) -> None:
    thing.lease_holder, thing.lease_until, thing.retry_at = None, None, retry_at


def settle(thing: Versioned, now: datetime, post: Post) -> None:
    """Discord has the post, or will never take it."""
    thing.outbox = [other for other in thing.outbox if other.nonce != post.nonce]
    thing.failures = 0


def is_hopeless(thing: Versioned) -> bool:
    """Whether posting has failed for hours."""
    return thing.failures >= len(_PAUSES)


def count_failure(
    thing: Versioned, now: datetime, at_least: float, at_most: float = math.inf
) -> datetime:
    """Returns when to try again."""
    pause = _PAUSES[min(thing.failures, len(_PAUSES) - 1)]
    thing.failures += 1
    return now + timedelta(seconds=max(min(pause, at_most), at_least))


def retry_later(
    thing: Versioned, now: datetime, at_least: float, at_most: float = math.inf
) -> None:
    release(thing, count_failure(thing, now, at_least, at_most))


class Obstacle(StrEnum):
    """Why nothing can be posted in a table's channel."""

    DELETED = "deleted"
    LOCKED = "locked"
    FORBIDDEN = "forbidden"
    REMOVED = "removed"


class Sent(NamedTuple):
    """Discord has the post, or it was no longer needed."""

    message_id: int | None = None
    notified: bool = False


class Failed(NamedTuple):
    passing: bool
    """The same post may well work later."""
    obstacle: Obstacle | None = None
    retry_after: float = 0
    message_gone: bool = False
    unanswered: bool = False
    """The request went out, so Discord may have the post."""


def note_try(thing: Versioned, now: datetime, post: Post, receipt: Sent | Failed) -> None:
    """The usual way: try again while that may help, and otherwise go on to the next post."""
    if isinstance(receipt, Failed) and receipt.passing and thing.failures < MOST_TRIES:
        retry_later(thing, now, receipt.retry_after)
    else:
        settle(thing, now, post)
        release(thing)
