"""What a table owes its channel. It is saved with the change that caused it, and posted after."""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.storage.models import Post, PostKind, Status
from bot.tables.table import Table

LEASE = timedelta(seconds=15)
"""How long others leave a table's work to the process that took it."""

_PAUSES = (2, 5, 15, 30, 60, 120, *[300] * 48, 3600)
"""Seconds between tries: every five minutes for four hours, then hourly."""

TURN_NOTES = (PostKind.TURN, PostKind.REMINDER, PostKind.NUDGE, PostKind.VOTE)


def owe(table: Table, kind: PostKind, seat: int | None = None) -> None:
    # A board shows the table as it stands when posted, so the newest one is enough.
    outdated = (kind, PostKind.REFRESH) if kind is PostKind.BOARD else (kind,)
    table.outbox = [old for old in table.outbox if old.kind not in outdated or old.seat != seat]
    table.outbox.append(Post(kind, secrets.token_hex(10), seat))
    if table.lease_holder is None:
        table.lease_until = None  # something new is worth a try at once


def drop(table: Table, *kinds: PostKind) -> None:
    table.outbox = [post for post in table.outbox if post.kind not in kinds]


def owes(table: Table, kind: PostKind) -> bool:
    return any(post.kind is kind for post in table.outbox)


def owes_board(table: Table) -> bool:
    return owes(table, PostKind.BOARD)


def has_work(table: Table) -> bool:
    return table.obstacle is None and (bool(table.outbox) or table.computer_to_move)


def edit_is_needed(table: Table) -> bool:
    """Whether players may be unable to go on from the message as it was before the edit."""
    if table.status is Status.PLAYING:
        return len(table.view.turns) > table.view.turns_done
    return table.status is Status.LOBBY


def first_untold(table: Table) -> int:
    """The first turn that a board should tell of: all since the mover's last, and none unseen."""
    done = table.view.turns_done
    if table.told_until == done:
        return table.told_from
    if table.status is Status.FINISHED:
        return table.told_until
    return min(table.told_until, max(0, done - len(table.seats) + 1))


def settle(table: Table, now: datetime, post: Post) -> None:
    """Discord has the post, or will never take it."""
    table.outbox = [other for other in table.outbox if other.nonce != post.nonce]
    table.failures = 0


class Showing(NamedTuple):
    """What a lobby, board or result showed when it was posted."""

    channel_id: int
    message_id: int
    status: Status
    moves: int
    told: tuple[int, int] | None
    notified: bool


def showing(table: Table, message_id: int, notified: bool) -> Showing:
    has_board = table.status in (Status.PLAYING, Status.PAUSED, Status.FINISHED)
    told = (first_untold(table), table.view.turns_done) if has_board else None
    # A result or an invitation is announced once, even if nobody could be notified.
    notified = notified or table.status is not Status.PLAYING
    return Showing(table.channel_id, message_id, table.status, len(table.moves), told, notified)


def shown(table: Table, now: datetime, post: Post, showed: Showing) -> int | None:
    """Note a posted message, and return the id of the one that it outdates.

    The table may have moved on while the message was on its way.
    """
    settle(table, now, post)
    if showed.notified and (table.status, len(table.moves)) == (showed.status, showed.moves):
        table.waiting.notified = True
    if showed.channel_id != table.channel_id or showed.message_id < (table.message_id or 0):
        return showed.message_id
    table.told_from, table.told_until = showed.told or (table.told_from, table.told_until)
    older, table.message_id = table.message_id, showed.message_id
    return older if older != showed.message_id else None


def retry_later(table: Table, now: datetime, at_least: float = 0) -> None:
    pause = _PAUSES[min(table.failures, len(_PAUSES) - 1)]
    table.failures += 1
    table.lease_holder = None
    table.lease_until = now + timedelta(seconds=max(pause, at_least))
