"""Checks of the daily deal: a damaged deal, a stuck summary, or a day that has not closed."""

from collections import defaultdict
from datetime import UTC, datetime

from bot.cli.doctor.findings import Finding, Verdict, ok
from bot.cli.doctor.troubles import STUCK_AFTER, Trouble, findings_of, is_overdue
from bot.cli.wording import counted
from bot.daily import game
from bot.storage.daily_models import Day
from bot.storage.daily_store import DayStore
from bot.storage.reading import ReadOnlyDatabase

_DAMAGED = Trouble(
    Verdict.PROBLEM,
    "daily",
    "with a damaged deal",
    "Nobody can play it. The next day brings a new deal, and no streak is lost.",
)
_STUCK = Trouble(
    Verdict.PROBLEM,
    "daily",
    "with a summary that keeps failing",
    "The bot's log gives Discord's reason, after the day's key. It is tried for about a day.",
)
_UNSENT = Trouble(
    Verdict.WARNING,
    "daily",
    "with a summary waiting to be sent",
    "It goes out once `bunnybot serve` runs and Discord takes it.",
)
_OVERDUE = Trouble(
    Verdict.WARNING,
    "daily",
    "with an overdue timer",
    "Start `bunnybot serve`, for every shard. Days that the bot missed break no streak.",
)


async def examine_daily(address: str) -> list[Finding]:
    database = ReadOnlyDatabase(address)
    try:
        days = await DayStore(database).with_timers()
    finally:
        await database.close()
    troubled: defaultdict[Trouble, list[str]] = defaultdict(list)
    for day in days:
        if trouble := _trouble_of(day, datetime.now(UTC)):
            troubled[trouble].append(f"{day.key} (day {day.number} of server {day.guild_id})")
    findings = findings_of(troubled, "day")
    return findings or [ok("daily", f"Read {counted(len(days), 'current day')}; none is stuck.")]


def _trouble_of(day: Day, now: datetime) -> Trouble | None:
    if game.is_damaged(day):
        return _DAMAGED
    overdue = is_overdue(day.due_at, now)
    if day.outbox and (day.failures or overdue):
        return _STUCK if day.failures >= STUCK_AFTER else _UNSENT
    return _OVERDUE if overdue else None
