"""What time does to a table: when it next needs attention, and what then happens."""

from datetime import datetime, timedelta

from bot.chat.model import Venue
from bot.runtime import outbox
from bot.runtime.outbox import Obstacle
from bot.settings.model import MAX_AWAY_DAYS, Pace
from bot.settings.rules import hours
from bot.tables.model import Event, PostKind, Presence, Status
from bot.tables.rules import challenges, clock, endings, lifecycle, lobby
from bot.tables.table import Table

LOBBY_LIFE = timedelta(days=7)
LIVE_LOBBY_LIFE = timedelta(minutes=15)
SHELVE_AFTER = timedelta(days=30)
AFTER_HOLIDAY = timedelta(days=3)
"""A game is not shelved during its mover's holiday, nor for this long after it."""
SHELVE_AT_LATEST = SHELVE_AFTER + timedelta(days=MAX_AWAY_DAYS) + AFTER_HOLIDAY
"""So that one holiday after another cannot hold a channel for ever."""
DESERTED_AFTER = timedelta(days=3)
KEEP_ENDED = timedelta(days=30)
ROLL_CALL = timedelta(days=7)
"""How often to check that a silent player is still on the server."""
PRIVATE_LIFE = timedelta(days=7)
STRANDED_TRIES = tuple(timedelta(minutes=m) for m in (6, 15, 65, 240, 720, 1_500, 4_320, 10_140))
"""When a stranded table tries again: soon after each of Discord's time-outs, up to a week."""
_QUICK_TRIES = tuple(timedelta(seconds=s) for s in (20, 60, 110))
"""The same, if its terms limit its patience."""


def expires_at(table: Table) -> datetime | None:
    """When a lobby closes, a game is shelved or given up on, or what was ended is deleted."""
    if table.venue is Venue.PRIVATE:
        return table.moved_at + PRIVATE_LIFE
    match table.status:
        case Status.LOBBY:
            is_live = table.options.pace is Pace.LIVE
            return table.created_at + (LIVE_LOBBY_LIFE if is_live else LOBBY_LIFE)
        case Status.ENDED if table.is_challenge:
            return table.moved_at + challenges.WAIT
        case Status.ENDED if not any(row.gave_up for row in table.everyone):
            return table.moved_at + KEEP_ENDED
        case Status.PAUSED if table.terms.outlasts_players:
            return table.moved_at + DESERTED_AFTER
        case Status.PLAYING | Status.PAUSED:
            idle = table.moved_at + SHELVE_AFTER
            if table.anyone:  # a garden cannot be brought back, so downtime must not close it
                idle += clock.lost(table)
            back = waits_for_person(table) and table.preferences_of(table.mover.user_id).away_until
            latest = table.moved_at + SHELVE_AT_LATEST
            return min(max(idle, back + AFTER_HOLIDAY), latest) if back else idle
    return None


def has_expired(table: Table, now: datetime) -> bool:
    return (end := expires_at(table)) is not None and end <= now


def is_to_be_deleted(table: Table, now: datetime) -> bool:
    is_disposable = table.status is Status.ENDED or table.venue is Venue.PRIVATE
    return is_disposable and has_expired(table, now)


def expire(table: Table, now: datetime) -> None:
    if table.status is Status.LOBBY or table.anyone:
        endings.close(table, now, Event.EXPIRED)
    elif table.status is Status.PAUSED and table.terms.outlasts_players:
        endings.close(table, now, Event.DESERTED)
    else:
        lifecycle.shelve(table, now)


def waits_for_person(table: Table) -> bool:
    return table.status is Status.PLAYING and table.obstacle is None and table.mover.by_person


def next_try(table: Table, after: datetime) -> datetime | None:
    """When a stranded table next tries to post. A deleted channel never comes back."""
    if table.obstacle not in (Obstacle.FORBIDDEN, Obstacle.LOCKED) or table.stranded_at is None:
        return None
    waits = _QUICK_TRIES if given_up_at(table) else STRANDED_TRIES
    return next((at for wait in waits if (at := table.stranded_at + wait) > after), None)


def given_up_at(table: Table) -> datetime | None:
    """When a stranded table ends as it stands, as others wait for it."""
    patience, is_stuck = table.terms.patience, table.status is Status.PLAYING and table.obstacle
    return table.stranded_at + patience if patience and is_stuck and table.stranded_at else None


def _next_note(table: Table, now: datetime) -> datetime | None:
    """When to give the turn's held-back notification or its next reminder."""
    ahead = clock.TIMINGS[table.options.pace].reminders[table.waiting.reminders :]
    if table.waiting.notified and not ahead:
        return None
    earliest = max(now, clock.reaches(table, ahead[0])) if table.waiting.notified else now
    return hours.next_reachable(table.preferences_of(table.mover.user_id), earliest)


def _holiday_ends(table: Table, after: datetime) -> list[datetime]:
    ends = (table.preferences_of(who).away_until for who in table.accounts(Presence.HERE))
    return [end for end in ends if end is not None and end >= after]


def remind(table: Table, now: datetime) -> None:
    """Bring the board up to date, and send one note, however many have fallen due."""
    someone_back = [end for end in _holiday_ends(table, table.due_at or now) if end <= now]
    if table.preferences_of(table.mover.user_id).away_until in someone_back:
        table.waiting.notified = False  # their clock runs again, and they should know
    note_due = _next_note(table, now) == now
    # A timer that finds nothing due was set before downtime moved the deadline.
    if someone_back or (clock.deadline(table) and not note_due):
        outbox.owe(table, PostKind.REFRESH)
    if not note_due:
        return
    spans = clock.TIMINGS[table.options.pace].reminders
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
    lifecycle.after_trouble(table, now)
    if table.has_work:
        outbox.take_lease(table, now, process)
    else:
        outbox.release(table)
    is_waiting = table.venue is not Venue.PRIVATE and waits_for_person(table)
    table.waits_for = table.mover.user_id if is_waiting else None
    table.due_at = _next_due(table, now) if table.has_timers else expires_at(table)


def _next_due(table: Table, now: datetime) -> datetime | None:
    if table.free_at:
        return table.free_at
    times = [expires_at(table), lobby.when_to_tell_host(table, now), next_try(table, now)]
    times.append(given_up_at(table))
    if waits_for_person(table):
        weeks = (now - table.moved_at) // ROLL_CALL + 1
        times += [_next_note(table, now), clock.deadline(table), table.moved_at + weeks * ROLL_CALL]
        times += (end for end in _holiday_ends(table, now) if end > now)
    return min(filter(None, times), default=None)
