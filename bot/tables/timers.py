"""What time does to a table: when it next needs attention, and what then happens."""

from datetime import datetime, timedelta

from bot.storage.models import Event, PostKind, Presence, Status
from bot.tables import clock, hours, lifecycle, lobby, outbox
from bot.tables.preferences import MAX_AWAY_DAYS
from bot.tables.table import Table

LOBBY_LIFE = timedelta(days=7)
SHELVE_AFTER = timedelta(days=30)
AFTER_HOLIDAY = timedelta(days=3)
"""A game is not shelved during its mover's holiday, nor for this long after it."""
SHELVE_AT_LATEST = SHELVE_AFTER + timedelta(days=MAX_AWAY_DAYS) + AFTER_HOLIDAY
"""So that one holiday after another cannot hold a channel for ever."""
KEEP_ENDED = timedelta(days=30)
ROLL_CALL = timedelta(days=7)
"""How often to check that a silent player is still on the server."""


def expires_at(table: Table) -> datetime | None:
    """When a lobby closes, a game is shelved, or what was ended is deleted."""
    match table.status:
        case Status.LOBBY:
            return table.created_at + LOBBY_LIFE
        case Status.ENDED:
            return table.moved_at + KEEP_ENDED
        case Status.PLAYING | Status.PAUSED:
            idle = table.moved_at + SHELVE_AFTER
            back = waits_for_person(table) and table.preferences_of(table.mover.user_id).away_until
            latest = table.moved_at + SHELVE_AT_LATEST
            return min(max(idle, back + AFTER_HOLIDAY), latest) if back else idle
    return None


def has_expired(table: Table, now: datetime) -> bool:
    return (end := expires_at(table)) is not None and end <= now


def expire(table: Table, now: datetime) -> None:
    if table.status is Status.LOBBY:
        lifecycle.close(table, now, Event.EXPIRED)
    else:
        lifecycle.shelve(table, now)


def waits_for_person(table: Table) -> bool:
    return table.status is Status.PLAYING and table.obstacle is None and table.mover.by_person


def is_out_of_time(table: Table, now: datetime) -> bool:
    return (end := clock.deadline(table)) is not None and end <= now


def _next_note(table: Table, now: datetime) -> datetime | None:
    """When to give the turn's held-back notification or its next reminder."""
    ahead = clock.PACES[table.pace].reminders[table.waiting.reminders :]
    if table.waiting.notified and not ahead:
        return None
    earliest = max(now, clock.reaches(table, ahead[0])) if table.waiting.notified else now
    return hours.next_reachable(table.preferences_of(table.mover.user_id), earliest)


def _holiday_ends(table: Table, after: datetime) -> list[datetime]:
    ends = (table.preferences_of(who).away_until for who in table.accounts(Presence.HERE))
    return [end for end in ends if end is not None and end >= after]


def remind(table: Table, now: datetime) -> None:
    """Bring the board up to date, and send one note, however many have fallen due."""
    note_due = _next_note(table, now) == now
    someone_back = any(end <= now for end in _holiday_ends(table, table.due_at or now))
    # A timer that finds nothing due was set before downtime moved the deadline.
    if someone_back or (clock.deadline(table) and not note_due):
        outbox.owe(table, PostKind.REFRESH)
    if not note_due:
        return
    spans = clock.PACES[table.pace].reminders
    table.waiting.reminders = max(
        table.waiting.reminders, sum(clock.reaches(table, span) <= now for span in spans)
    )
    if not table.waiting.notified:
        table.waiting.notified = True
        outbox.owe(table, PostKind.TURN, table.to_move)
    elif table.preferences_of(table.mover.user_id).reminders:
        outbox.owe(table, PostKind.REMINDER, table.to_move)


def schedule(table: Table, now: datetime, process: str) -> None:
    """Set the table's timer, and take its work for this process unless someone has it."""
    if outbox.has_work(table):
        lapsed = table.lease_until is None or table.lease_until <= now
        if lapsed and outbox.owes_board(table) and (table.lease_until or table.failures):
            table.clock_since = now  # no time runs on a board that nobody has seen
        if lapsed or table.lease_holder == process:
            table.lease_holder, table.lease_until = process, now + outbox.LEASE
        table.due_at = table.lease_until
        return
    table.lease_holder = table.lease_until = None
    times = [expires_at(table), lobby.when_to_tell_host(table, now)]
    if waits_for_person(table):
        weeks = (now - table.moved_at) // ROLL_CALL + 1
        times += [_next_note(table, now), clock.deadline(table), table.moved_at + weeks * ROLL_CALL]
        times += (end for end in _holiday_ends(table, now) if end > now)
    table.due_at = min(filter(None, times), default=None)
