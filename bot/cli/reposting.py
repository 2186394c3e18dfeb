"""After a restore, owing every channel its board, since Discord may show moves that are lost."""

import logging
from collections.abc import Callable
from datetime import datetime

from bot.engine.errors import Refusal
from bot.services.tables import Tables
from bot.storage import health
from bot.storage.database import Database, connect
from bot.storage.models import ACTIVE, Status
from bot.tables import clock, lifecycle
from bot.tables.table import Table

log = logging.getLogger(__name__)


def _show_again(table: Table, now: datetime) -> None:
    if table.status is Status.PLAYING:
        clock.restart(table, now)  # the mover believes that this turn was played
    lifecycle.repost(table, now)


async def repost_all(address: str, now: Callable[[], datetime]) -> int:
    """Returns how many boards are owed."""
    database, owed = Database(address), 0
    try:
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
