"""Checks of the daily deal: a damaged deal, a stuck summary, or a day that has not closed."""

from contextlib import aclosing
from datetime import datetime

from bot.daily import game
from bot.daily.day_store import DayStore
from bot.daily.model import Day
from bot.runtime.findings import (
    STUCK_AFTER,
    Finding,
    Trouble,
    Verdict,
    examine_each,
    is_overdue,
    ok,
)
from bot.storage.reading import ReadOnlyDatabase
from bot.text.english import counted

_DAMAGED = Trouble(
    Verdict.PROBLEM,
    "daily",
    "with a damaged deal",
    "Nobody can play it. The next day brings a new deal, and no streak is lost.",
)
_STUCK = Trouble(
    Verdict.PROBLEM,
    "daily",
    "with a shared result or a summary that keeps failing",
    "The bot's log gives Discord's reason, after the day's key. It is tried for about a day.",
)
_UNSENT = Trouble(
    Verdict.WARNING,
    "daily",
    "with a shared result or a summary waiting to be sent",
    "It goes out once `bunnybot serve` runs and Discord takes it.",
)
_OVERDUE = Trouble(
    Verdict.WARNING,
    "daily",
    "with an overdue timer",
    "Start `bunnybot serve`, for every shard. Days that the bot missed break no streak.",
)


async def examine_daily(address: str) -> list[Finding]:
    async with aclosing(ReadOnlyDatabase(address)) as database:
        store = DayStore(database)
        days = [day.key for day in await store.with_timers()]
        findings = await examine_each(days, store.get, _trouble_of, (_DAMAGED, _DAMAGED), "day")
    return findings or [ok("daily", f"Read {counted(len(days), 'current day')}; none is stuck.")]


def _trouble_of(day: Day, now: datetime) -> Trouble | None:
    if game.is_damaged(day):
        return _DAMAGED
    overdue = is_overdue(day.due_at, now)
    if day.outbox and (day.failures or overdue):
        return _STUCK if day.failures >= STUCK_AFTER else _UNSENT
    return _OVERDUE if overdue else None
