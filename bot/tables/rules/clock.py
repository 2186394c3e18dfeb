"""The turn clock of the person to move."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.runtime import outbox
from bot.settings.model import Pace, Preferences
from bot.settings.rules import hours
from bot.storage.model import without_overlap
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


def _lost(table: Table) -> timedelta:
    """The time that ran while the bot was down. A clock that stood still then lost none."""
    outages = without_overlap(table.outages, table.clock_since)
    return sum((_run(table, start, end) for start, end in outages), timedelta())


def elapsed(table: Table, now: datetime) -> timedelta:
    """The time in which the person could have moved."""
    return table.clock_used + _run(table, table.clock_since, now) - _lost(table)


def reaches(table: Table, span: timedelta) -> datetime:
    timing, left = TIMINGS[table.options.pace], span - table.clock_used
    if timing.limit:  # otherwise only reminders lie ahead, and downtime need not delay those
        left += _lost(table)
    return hours.when_run(_person(table), table.clock_since, left, timing.stops_when_quiet)


def deadline(table: Table) -> datetime | None:
    limit = TIMINGS[table.options.pace].limit
    return None if limit is None else reaches(table, limit)


def bank(table: Table, now: datetime) -> None:
    """Fix the time used so far, so that new settings count only from now."""
    table.clock_used, table.clock_since = elapsed(table, now), max(now, table.clock_since)


def follow_settings(table: Table, now: datetime, user_id: int, old: Preferences) -> None:
    """Make a table's clock and board follow settings that have just changed from `old`."""
    new = table.preferences_of(user_id)
    if table.status is not Status.PLAYING or table.obstacle is not None or not table.has_timers:
        return
    changed = new.away_until != old.away_until
    if table.mover.user_id == user_id:
        table.preferences[user_id] = old
        before = deadline(table)
        bank(table, now)
        table.preferences[user_id] = new
        is_back = changed and not table.is_away(table.mover, now)
        table.waiting.notified |= is_back  # `back` lists their games
        changed |= deadline(table) != before
    if changed:
        outbox.owe(table, PostKind.REFRESH)
