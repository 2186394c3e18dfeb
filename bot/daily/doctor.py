"""Checks of the daily deal: a damaged deal, a stuck summary, or a day that has not closed."""

from datetime import datetime

from bot.daily import rules
from bot.daily.model import Day
from bot.daily.store import DayStore
from bot.runtime.findings import Examination, Finding, is_overdue, post_trouble, problem, warning
from bot.text.english import counted

_DAMAGED = problem(
    "daily",
    "with a damaged deal",
    "Nobody can play it. The next day brings a new deal, and no streak is lost.",
)
_STUCK = problem(
    "daily",
    "with a shared result or a summary that keeps failing",
    "The bot's log gives Discord's reason, after the day's key. It is tried for about a day.",
)
_UNSENT = warning(
    "daily",
    "with a shared result or a summary waiting to be sent",
    "It goes out once `bunnybot serve` runs and Discord takes it.",
)
_OVERDUE = warning(
    "daily",
    "with an overdue timer",
    "Start `bunnybot serve`, for every shard. Days that the bot missed break no streak.",
)


def _trouble_of(day: Day, now: datetime) -> Finding | None:
    if rules.is_damaged(day):
        return _DAMAGED
    overdue = _OVERDUE if is_overdue(day.due_at, now) else None
    return post_trouble(day, now, _STUCK, _UNSENT) or overdue


examine_daily = Examination(
    "day",
    DayStore,
    lambda day: f"(day {day.number} of server {day.guild_id})",
    _trouble_of,
    unloadable=_DAMAGED,
    senseless=_DAMAGED,
    all_well=lambda read: {"daily": f"Read {counted(read, 'current day')}; none is stuck."},
).run
