"""What is owed to Discord. It is saved with the change that caused it, and posted after."""

import secrets
from datetime import datetime, timedelta

from bot.storage.models import Event, Owing, Post, PostKind
from bot.tables.table import Table

LEASE = timedelta(seconds=15)
"""How long others leave an outbox to the process that took it."""
NONCE_LASTS = timedelta(minutes=2)
"""Discord promises "a few minutes", within which a repeated post is not doubled."""
_OUTAGE = 5
"""So many failures in a row show that Discord was out of reach, and so took none of the tries."""

_PAUSES = (2, 5, 15, 30, 60, 120, *[300] * 48, 3600)
"""Seconds between tries: every five minutes for four hours, then hourly."""

TURN_NOTES = (PostKind.TURN, PostKind.REMINDER, PostKind.NUDGE, PostKind.VOTE)
NEVER_TWICE = (PostKind.SUMMARY, PostKind.SHARE, PostKind.NOTICE)
"""No play waits for these, so a doubt is settled by dropping one, and not by posting it again."""


def owe(
    table: Owing,
    kind: PostKind,
    seat: int | None = None,
    event: Event | None = None,
    message_id: int | None = None,
) -> None:
    # A board shows the table as it stands when posted, so the newest one is enough.
    outdated = (kind, PostKind.REFRESH) if kind is PostKind.BOARD else (kind,)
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


def drop(table: Owing, *kinds: PostKind) -> None:
    table.outbox = [post for post in table.outbox if post.kind not in kinds]


def owes(table: Owing, kind: PostKind) -> bool:
    return any(post.kind is kind for post in table.outbox)


def owes_board(table: Table) -> bool:
    return owes(table, PostKind.BOARD)


def has_work(table: Table) -> bool:
    return table.obstacle is None and (bool(table.outbox) or table.computer_to_move)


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
    if post.kind not in NEVER_TWICE or post.unsure_since is None:
        return False
    return now - post.unsure_since > NONCE_LASTS and table.failures < _OUTAGE


def release(table: Owing) -> None:
    table.lease_holder = table.lease_until = None


def settle(table: Owing, now: datetime, post: Post) -> None:
    """Discord has the post, or will never take it."""
    table.outbox = [other for other in table.outbox if other.nonce != post.nonce]
    table.failures = 0


def is_hopeless(table: Table) -> bool:
    """Whether posting has failed for hours, or had stranded the table before this try."""
    return table.failures >= len(_PAUSES) or table.stranded_at is not None


def retry_later(table: Owing, now: datetime, at_least: float = 0) -> None:
    pause = _PAUSES[min(table.failures, len(_PAUSES) - 1)]
    table.failures += 1
    table.lease_holder = None
    table.lease_until = now + timedelta(seconds=max(pause, at_least))
