"""What is owed to Discord. It is saved with the change that caused it, and posted after."""

import secrets
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.storage.model import Owing, Post

LEASE = timedelta(seconds=15)
"""How long others leave an outbox to the process that took it."""
NONCE_LASTS = timedelta(minutes=2)
"""Discord promises "a few minutes", within which a repeated post is not doubled."""
_OUTAGE = 5
"""So many failures in a row show that Discord was out of reach, and so took none of the tries."""

_PAUSES = (2, 5, 15, 30, 60, 120, *[300] * 48, 3600)
"""Seconds between tries: every five minutes for four hours, then hourly."""


def owe(
    table: Owing,
    kind: str,
    seat: int | None = None,
    event: str | None = None,
    message_id: int | None = None,
) -> None:
    # A board shows the table as it stands when posted, so the newest one is enough.
    outdated = (kind, table.outdates.get(kind))
    table.outbox = [
        old
        for old in table.outbox
        if old.kind not in outdated or (old.seat, old.message_id) != (seat, message_id)
    ]
    add(table, Post(kind, secrets.token_hex(10), seat, event, message_id))


def add(table: Owing, post: Post) -> None:
    table.outbox.append(post)
    if table.lease_holder is None:
        table.lease_until = None  # something new is worth a try at once


def drop(table: Owing, *kinds: str) -> None:
    table.outbox = [post for post in table.outbox if post.kind not in kinds]


def owes(table: Owing, kind: str) -> bool:
    return any(post.kind == kind for post in table.outbox)


def has_lapsed(table: Owing, now: datetime) -> bool:
    return table.lease_until is None or table.lease_until <= now


def take_lease(table: Owing, now: datetime, process: str) -> None:
    """Unless another process has it, or a failed post is waiting to be tried again."""
    if table.outbox and table.lease_holder and table.lease_until and table.lease_until <= now:
        doubt(table, table.outbox[0], table.lease_until - LEASE)  # its holder died at work
    if has_lapsed(table, now) or table.lease_holder == process:
        table.lease_holder, table.lease_until = process, now + LEASE


def doubt(table: Owing, post: Post, tried_at: datetime) -> None:
    """Note a try that Discord may have taken."""
    for owed in table.outbox:
        if owed.nonce == post.nonce:
            owed.unsure_since = owed.unsure_since or tried_at


def would_double(table: Owing, now: datetime, post: Post) -> bool:
    """Whether it may be out, and the bot was away for too long to rely on its nonce."""
    if post.kind not in table.never_twice or post.unsure_since is None:
        return False
    return now - post.unsure_since > NONCE_LASTS and table.failures < _OUTAGE


def release(table: Owing) -> None:
    table.lease_holder = table.lease_until = None


def settle(table: Owing, now: datetime, post: Post) -> None:
    """Discord has the post, or will never take it."""
    table.outbox = [other for other in table.outbox if other.nonce != post.nonce]
    table.failures = 0


def is_hopeless(table: Owing) -> bool:
    """Whether posting has failed for hours."""
    return table.failures >= len(_PAUSES)


def retry_later(table: Owing, now: datetime, at_least: float = 0) -> None:
    pause = _PAUSES[min(table.failures, len(_PAUSES) - 1)]
    table.failures += 1
    table.lease_holder = None
    table.lease_until = now + timedelta(seconds=max(pause, at_least))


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


class Unanswered(Failed):
    """The request went out, so Discord may have the post."""
