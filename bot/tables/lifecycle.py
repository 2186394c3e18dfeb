"""Pausing, shelving, stranding, resuming and ending a table."""

from datetime import datetime, timedelta

from bot.engine.errors import Refusal
from bot.storage.models import ACTIVE, Event, Obstacle, PostKind, Presence, Status
from bot.tables import clock, outbox
from bot.tables.table import Table


def close(table: Table, now: datetime, why: Event) -> None:
    """End with no result. This needs no position, so it works on an unreadable game."""
    was_lobby = table.status is Status.LOBBY
    table.status, table.moved_at, table.outbox = Status.ENDED, now, []
    table.report(why)
    outbox.owe(table, PostKind.REFRESH if was_lobby else PostKind.BOARD)


def require_may_end(table: Table, user_id: int, manages_channel: bool) -> None:
    table.require(*ACTIVE)
    if user_id != table.host_id and not manages_channel:
        raise Refusal(
            f"Only the host, <@{table.host_id}>, or a member with Manage Channels can end the "
            f"game. A player can go with `/{table.game} leave`."
        )


def end(table: Table, now: datetime, user_id: int, manages_channel: bool) -> None:
    require_may_end(table, user_id, manages_channel)
    close(table, now, Event.ENDED)


def pass_on_host(table: Table) -> None:
    candidates = table.accounts(Presence.HERE) or table.players
    if table.host_id not in candidates:
        table.host_id = next(iter(candidates), None)


def count_heads(table: Table, now: datetime) -> None:
    """After people came or went: the computer never plays a game out by itself."""
    pass_on_host(table)
    anyone_here = bool(table.accounts(Presence.HERE))
    if not table.players:
        close(table, now, Event.DESERTED)
    elif table.status is (Status.PAUSED if anyone_here else Status.PLAYING):
        table.status, table.moved_at = (Status.PLAYING if anyone_here else Status.PAUSED), now
        clock.restart(table, now, notified=True)  # the only person here has just pressed
        outbox.owe(table, PostKind.BOARD)


def shelve(table: Table, now: datetime) -> None:
    table.status = Status.SHELVED
    clock.restart(table, now)
    outbox.owe(table, PostKind.BOARD)


def strand(table: Table, now: datetime, obstacle: Obstacle, channel_id: int) -> None:
    """Stop posting and stop the clocks, until the way is clear or the game moves elsewhere."""
    if channel_id == table.channel_id:
        table.obstacle, table.failures = obstacle, 0


def repost(table: Table, now: datetime) -> None:
    """Post the table afresh. This is also how a stranded table carries on where it is."""
    if table.obstacle is not None:
        # We seldom know when the trouble began, so the turn gets its whole time again.
        table.obstacle, table.clock_since, table.clock_used = None, now, timedelta()
    outbox.owe(table, PostKind.BOARD)


def is_resumable(table: Table) -> bool:
    return table.obstacle is not None or table.status in (Status.PAUSED, Status.SHELVED)


def resume(table: Table, now: datetime, user_id: int, channel_id: int) -> None:
    table.require_player(user_id)
    if table.status is Status.ENDED or not is_resumable(table):
        table.require(*ACTIVE)
        raise Refusal(f"That game needs no resuming: it is going on in <#{table.channel_id}>.")
    if channel_id != table.channel_id:
        table.channel_id, table.message_id = channel_id, None
    if table.status not in (Status.LOBBY, Status.FINISHED):
        for seat in table.seats_of(user_id):
            seat.presence, seat.missed = Presence.HERE, 0
        pass_on_host(table)
        table.status, table.moved_at = Status.PLAYING, now
        clock.restart(table, now, notified=table.mover.user_id == user_id)
    repost(table, now)
