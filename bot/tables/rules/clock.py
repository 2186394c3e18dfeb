"""The turn clock of the person to move."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.runtime import outbox
from bot.settings.model import Pace, Preferences
from bot.settings.rules import hours
from bot.storage.model import GRACE, LONG_OUTAGE, soon_after, without_overlap
from bot.tables.model import TURN_NOTES, PostKind, Status, Waiting
from bot.tables.table import Table


class Timing(NamedTuple):
    reminders: tuple[timedelta, ...]
    limit: timedelta | None
    stops_when_quiet: bool = False


TIMINGS = {
    Pace.RELAXED: Timing((timedelta(hours=36), timedelta(hours=72)), None),
    Pace.DAILY: Timing((timedelta(hours=18),), timedelta(hours=24), stops_when_quiet=True),
    Pace.LIVE: Timing((), timedelta(minutes=5)),
    Pace.NIGHT: Timing((), timedelta(minutes=1)),
}


def restart(table: Table, now: datetime, *, notified: bool = False) -> None:
    """Begin waiting for someone afresh."""
    table.clock_since, table.clock_used, table.outages = now, timedelta(), ()
    table.waiting = Waiting(notified=notified, unseen=True)
    outbox.drop(table, *TURN_NOTES)


def _person(table: Table) -> Preferences:
    return table.preferences_of(table.mover.user_id if table.terms.waits_for_holidays else None)


def _run(table: Table, start: datetime, end: datetime) -> timedelta:
    return hours.time_run(_person(table), start, end, TIMINGS[table.options.pace].stops_when_quiet)


def lost(table: Table) -> timedelta:
    """The time that ran while the bot was down. A clock that stood still then lost none."""
    outages = without_overlap(table.outages, table.clock_since)
    return sum((_run(table, start, end) for start, end in outages), timedelta())


def elapsed(table: Table, now: datetime) -> timedelta:
    """The time in which the person could have moved."""
    return table.clock_used + _run(table, table.clock_since, now) - lost(table)


def reaches(table: Table, span: timedelta) -> datetime:
    timing, left = TIMINGS[table.options.pace], span - table.clock_used
    if timing.limit:  # otherwise only reminders lie ahead, and downtime need not delay those
        left += lost(table)
    return hours.when_run(_person(table), table.clock_since, left, timing.stops_when_quiet)


def deadline(table: Table) -> datetime | None:
    limit = TIMINGS[table.options.pace].limit
    return None if limit is None or table.waiting.held else reaches(table, limit)


def urgency(table: Table) -> tuple[bool, datetime, int]:
    """Sorts turns: the nearest time limit first, and then the longest wait. It needs no replay."""
    limit = TIMINGS[table.options.pace].limit
    runs_out = table.clock_since - table.clock_used + (limit or timedelta())
    return limit is None, runs_out, table.message_id or 0  # in a tie, the older board


def is_watched(table: Table) -> bool:
    """Whether its turns are so short that its players sit and wait for each board."""
    limit = TIMINGS[table.options.pace].limit
    return table.status is Status.PLAYING and (limit or GRACE) < GRACE and not table.waiting.held


def note_failing(table: Table, now: datetime) -> None:
    """For as long as its posts fail, a table has an outage of its own."""
    since = (table.waiting.failing_since or now) if table.failures else None
    table.waiting.failing_since = since
    if since:
        table.outages = (*(each for each in table.outages if each[0] != since), (since, now))


def last_trouble(table: Table) -> tuple[datetime, datetime] | None:
    """Unless the clock has been set since. A move shows that there was none before it."""
    stretches = ((max(start, table.moved_at), end) for start, end in table.outages)
    recent = (each for each in stretches if each[1] >= table.clock_since)
    return max(recent, key=lambda each: each[1], default=None)


def is_deserted(table: Table, start: datetime, end: datetime) -> bool:
    return is_watched(table) and _run(table, start, end) >= LONG_OUTAGE


def spoils_turn(table: Table, start: datetime, end: datetime) -> bool:
    """Whether the turn's deadline fell during this trouble, or soon after it."""
    limit = TIMINGS[table.options.pace].limit
    if limit is None or table.waiting.held:
        return False
    length = _run(table, max(start, table.clock_since), end)
    return limit - elapsed(table, end) - length <= _run(table, end, end + soon_after(length))


def give_grace(table: Table, now: datetime) -> None:
    """From its next board on, the turn has at least an hour, or all its time if that is less."""
    most_used = max((TIMINGS[table.options.pace].limit or GRACE) - GRACE, timedelta())
    table.clock_used = min(elapsed(table, now), most_used)
    table.clock_since, table.outages, table.waiting.unseen = now, (), True


def go_on(table: Table, now: datetime) -> None:
    """A player is back at a table whose clock has waited for them."""
    if table.waiting.held:
        table.waiting.held, table.clock_since = False, now
        outbox.owe(table, PostKind.REFRESH)


def follow_settings(table: Table, now: datetime, user_id: int, old: Preferences) -> None:
    """Make a table's clock and board follow settings that have just changed from `old`."""
    new = table.preferences_of(user_id)
    if table.status is not Status.PLAYING or table.obstacle is not None or not table.has_timers:
        return
    changed = new.away_until != old.away_until
    if table.mover.user_id == user_id:
        table.preferences[user_id] = old
        before = deadline(table)
        # Fix the time used so far, so that the new settings count only from now.
        table.clock_used, table.clock_since = elapsed(table, now), max(now, table.clock_since)
        table.preferences[user_id] = new
        is_back = changed and not table.is_away(table.mover, now)
        table.waiting.notified |= is_back  # `back` lists their games
        changed |= deadline(table) != before
    if changed:
        outbox.owe(table, PostKind.REFRESH)
