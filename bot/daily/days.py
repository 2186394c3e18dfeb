"""When a day opens and closes, and which days count against a streak."""

import secrets
from datetime import UTC, datetime, time, timedelta

from bot.daily import game
from bot.daily.model import Day, DayPost, Play
from bot.runtime import outbox
from bot.settings.model import MAX_AWAY_DAYS
from bot.settings.rules.hours import zone_of
from bot.storage.model import NO_SERVER, without_overlap

SHORTEST = timedelta(hours=12)
"""After a change of zone, a midnight that would come sooner than this is passed over."""
WHOLE = timedelta(hours=22)
"""No change to summer time makes a day shorter than this."""
WATCH = timedelta(hours=1)
"""While a day is open, the heartbeat comes this often, so that a crash is timed well enough."""
EXCUSED_AFTER = timedelta(hours=2)
"""A day on which the bot was down for this long breaks no streak."""
LATE = timedelta(minutes=10)
"""No two machines' clocks are this far apart, unless one is wrong."""
GRACE = timedelta(minutes=10)
"""How long after the close a try that is under way may still be finished, for its streak."""
WATCHED_IDLE_DAYS = 2 * MAX_AWAY_DAYS
"""After so many days without a player, a server's timer stops until somebody comes."""


def midnight_after(moment: datetime, zone: str) -> datetime:
    """Where summer time skips midnight, the first moment of the new date."""
    tomorrow = moment.astimezone(zone_of(zone)).date() + timedelta(days=1)
    return datetime.combine(tomorrow, time(), zone_of(zone)).astimezone(UTC)


def first_day(guild_id: int, now: datetime, zone: str) -> Day:
    key, closes_at = secrets.token_hex(8), midnight_after(now, zone)
    return Day(guild_id=guild_id, number=1, key=key, opens_at=now, closes_at=closes_at)


def is_open(day: Day, now: datetime) -> bool:
    return not day.closed and day.opens_at - LATE <= now < day.closes_at


def takes_moves(day: Day, play: Play, now: datetime) -> bool:
    in_grace = bool(play.moves) and day.closes_at <= now <= day.closes_at + GRACE
    return not play.is_finished and (is_open(day, now) or in_grace)


def server_streak(day: Day) -> int:
    """The days in a row on which somebody played, up to the close of this one."""
    if day.played:
        return day.streak_before + 1
    return day.streak_before if day.excused else 0


def _next_day(day: Day, zone: str) -> Day:
    closes_at = midnight_after(day.closes_at + SHORTEST, zone)
    return Day(
        guild_id=day.guild_id,
        number=day.number + 1,
        key=secrets.token_hex(8),
        opens_at=day.closes_at,
        closes_at=closes_at,
        excused=closes_at - day.closes_at < WHOLE,
        streak_before=server_streak(day),
        idle_before=0 if day.played else day.idle_before + (not day.excused),
        outages=tuple(each for each in day.outages if each[1] > day.closes_at),
    )


def _time_down(day: Day) -> timedelta:
    """An outage that took the day's end, and so its last chance, counts in full."""
    outages = without_overlap(day.outages, day.opens_at)
    return sum((end - start for start, end in outages if start < day.closes_at), timedelta())


def catch_up(day: Day, now: datetime, zone: str, up_since: datetime | None = None) -> list[Day]:
    """Let time pass for a server's newest day, and return the days that have opened since.

    `up_since` is when this process started, for a caller that notes no outages.
    """
    if up_since and day.due_at and day.due_at < up_since:
        day.outages += ((day.due_at, up_since),)
    if now < day.opens_at - LATE:  # it was opened by a clock that was ahead
        day.opens_at, day.closes_at = now, midnight_after(now, zone)
        day.excused, day.outages = True, ()
    following = []
    while day.closes_at <= now:
        day.closed = True
        day.excused |= _time_down(day) >= EXCUSED_AFTER or game.is_damaged(day)
        if day.played and day.guild_id != NO_SERVER:
            outbox.owe(day, DayPost.SUMMARY)
        following.append(day := _next_day(day, zone))
    return following


def needs_par(day: Day) -> bool:
    return day.deal is not None and day.par is None and not game.is_damaged(day)


def set_timer(day: Day, now: datetime) -> None:
    is_watched = day.deal is not None or day.idle_before <= WATCHED_IDLE_DAYS
    times = [day.closes_at] if is_watched and not day.closed else []
    times += [now] if needs_par(day) and not day.closed else []
    times += [day.free_at or now] if day.outbox else []
    day.due_at = min(times, default=None)
