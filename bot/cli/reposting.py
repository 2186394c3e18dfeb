"""After a restore, putting right what Discord shows: the lost run may have posted a lot since."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from bot.daily import days
from bot.engine.errors import Refusal
from bot.leagues import sign_up
from bot.services.daily_summaries import SavedDays
from bot.services.league_saving import SavedLeagues
from bot.services.tables import Tables
from bot.storage import health
from bot.storage.daily_store import DayStore
from bot.storage.database import Conflict, Database, connect
from bot.storage.league_models import OPEN, League
from bot.storage.models import ACTIVE, Status
from bot.storage.server_store import ServerStore
from bot.storage.timer_store import TimerStore
from bot.tables import clock, lifecycle, outbox
from bot.tables.table import Table

log = logging.getLogger(__name__)


def _show_again(table: Table, now: datetime) -> None:
    if table.status is Status.PLAYING:
        clock.restart(table, now)  # the mover believes that this turn was played
    lifecycle.repost(table, now)


def _show_league_again(league: League, now: datetime) -> None:
    outbox.drop(league, *outbox.NEVER_TWICE)
    if league.stage in OPEN:  # its message may tell of results, or of an end, that are lost
        sign_up.show(league)


async def _drop_old_news(database: Database, now: Callable[[], datetime]) -> None:
    """Whatever a day or a league owed by now, the lost run has posted."""
    store, servers, leagues = DayStore(database), ServerStore(database), SavedLeagues(database, now)
    for day in await store.with_timers():
        day.outages += await TimerStore(database).unnoted_outage(day.guild_id, now())
        zone = (await servers.settings(day.guild_id)).time_zone
        following = [] if day.closed else days.catch_up(day, now(), zone)
        day.outbox = []
        with suppress(Conflict):  # a bot is running already
            await SavedDays(store, now).commit(day, following)
    for key in await leagues.keys_in_progress():
        try:
            await leagues.apply(await leagues.existing(key), _show_league_again)
        except (Refusal, ValueError, LookupError):
            log.warning("League %s is unreadable, and was left as it is.", key)


async def repost_all(address: str, now: Callable[[], datetime]) -> int:
    """Returns how many boards are owed."""
    database, owed = Database(address), 0
    try:
        await _drop_old_news(database, now)
        tables = Tables(database, now)
        async with connect(database.engine) as connection:
            keys = await health.open_keys(connection)
        for key in keys:
            try:
                table = await tables.existing(key)
                if table.status in ACTIVE and table.obstacle is None and table.has_timers:
                    await tables.apply(table, _show_again)
                    owed += 1
            except (Refusal, ValueError, LookupError):
                log.warning("Game %s is unreadable, and was left as it is.", key)
    finally:
        await database.close()
    return owed
