"""Finding and saving days, so that the database settles every race."""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.storage.daily_models import Day
from bot.storage.database import Conflict, Database
from bot.storage.models import Post
from bot.storage.schema.daily import days, used_tries
from bot.storage.timer_store import Shards, Timer, earliest, postponing

log = logging.getLogger(__name__)

_OUTBOX = TypeAdapter(list[Post])


def day_row(day: Day) -> dict[str, Any]:
    return vars(day) | {"outbox": _OUTBOX.dump_json(day.outbox).decode()}


def _day(row: sa.Row[Any]) -> Day:
    values = row._asdict()
    try:
        values["outbox"] = _OUTBOX.validate_json(row.outbox)
    except ValueError:
        log.warning("Daily deal %s: its outbox is damaged and was reset", row.key)
        del values["outbox"]
    return Day(**values)


class DayStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, key: str) -> Day | None:
        return await self._first(days.select().filter_by(key=key))

    async def numbered(self, guild_id: int, number: int) -> Day | None:
        return await self._first(days.select().filter_by(guild_id=guild_id, number=number))

    async def newest(self, guild_id: int) -> Day | None:
        query = days.select().filter_by(guild_id=guild_id).order_by(days.c.number.desc())
        return await self._first(query)

    async def with_timers(self) -> list[Day]:
        """Every day that is being played or watched, or that owes its summary."""
        rows = await self._database.read(days.select().where(days.c.due_at.is_not(None)))
        return list(map(_day, rows))

    async def _first(self, query: sa.Select[Any]) -> Day | None:
        rows = await self._database.read(query.limit(1))
        return _day(rows[0]) if rows else None

    async def add(self, day: Day) -> None:
        """Raises Conflict."""
        await self._database.write(days.insert(), day_row(day))

    async def save(self, day: Day, following: Sequence[Day] = ()) -> None:
        """With the days that follow it, if it has just closed. Raises Conflict."""
        update = days.update().filter_by(key=day.key, version=day.version)
        row = day_row(day) | {"version": day.version + 1}
        async with self._database.transaction() as connection:
            saved = (await connection.execute(update, row)).rowcount
            if saved and following:
                await connection.execute(days.insert(), list(map(day_row, following)))
                await connection.execute(used_tries.delete().filter_by(guild_id=day.guild_id))
        if not saved:
            raise Conflict
        day.version += 1

    async def set_par(self, key: str, par: int) -> None:
        update = days.update().filter_by(key=key, par=None)
        await self._database.write(update.values(par=par, version=days.c.version + 1))

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        query = earliest(days, shards, skip, most)
        return [Timer(key, at, on_clock=False) for key, at in await self._database.read(query)]

    async def postpone(self, key: str, until: datetime) -> None:
        await self._database.write(postponing(days, key, until))
