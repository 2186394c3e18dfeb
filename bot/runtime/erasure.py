"""Erasing a server's data, a while after it has removed the bot."""

import logging
from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Protocol

import sqlalchemy as sa

from bot.runtime.alarm import Alarm
from bot.runtime.downtime import Gateway
from bot.runtime.scheduler import TimerSource
from bot.storage.database import Database
from bot.storage.model import NO_SERVER
from bot.storage.schema import removals, whole_schema
from bot.storage.versioned import Shards, Timer

log = logging.getLogger(__name__)

ERASE_AFTER = timedelta(days=30)
"""Of time in which the bot is up."""
_STEP, _LATE = timedelta(hours=6), timedelta(minutes=10)
"""The time is counted off in steps. If one ends late, the bot was down, and it does not count."""


def _server_tables() -> list[sa.Table]:
    """Children first."""
    tables = reversed(whole_schema().sorted_tables)
    return [table for table in tables if "guild_id" in table.c and table is not removals]


@lru_cache(maxsize=16)
def _guilds_in(table: sa.Table, shards: Shards) -> sa.Executable:
    # Hop from each server to the next in the index: DISTINCT would read every row.
    lowest = sa.select(sa.func.min(table.c.guild_id).label("guild_id"))
    found = lowest.cte(recursive=True)
    following = lowest.where(table.c.guild_id > found.c.guild_id).scalar_subquery()
    found = found.union_all(sa.select(following).where(found.c.guild_id.is_not(None)))
    return sa.select(found).where(shards.serve(found.c.guild_id))


@lru_cache(maxsize=16)  # the scheduler asks at every look
def _removed(shards: Shards, most: int | None) -> sa.Executable:
    query = sa.select(removals).where(shards.serve(removals.c.guild_id))
    return query.order_by(removals.c.due_at).limit(most)


class RemovalStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def known_guilds(self, shards: Shards) -> set[int]:
        """Every server for which anything is stored."""
        known: set[int] = set()
        for table in _server_tables():
            known |= {row.guild_id for row in await self._database.read(_guilds_in(table, shards))}
        return known - {NO_SERVER}

    async def removed_guilds(self, shards: Shards, most: int | None = None) -> dict[int, datetime]:
        """When the next step ends for each server that removed the bot, the earliest first."""
        rows = await self._database.read(_removed(shards, most))
        return {row.guild_id: row.due_at for row in rows}

    async def note_removal(self, guild_id: int, now: datetime) -> None:
        row = {"guild_id": guild_id, "erase_at": now + ERASE_AFTER, "due_at": now + _STEP}
        await self._database.write(self._database.insert(removals).on_conflict_do_nothing(), row)

    async def count_off(self, guild_id: int, now: datetime) -> bool:
        """End a step, and return whether the server's time is up."""
        for row in await self._database.read(removals.select().filter_by(guild_id=guild_id)):
            erase_at, late_by = row.erase_at, now - row.due_at
            if late_by > _LATE:
                erase_at = min(erase_at + late_by + _STEP, now + ERASE_AFTER)
            if erase_at <= now:
                return True
            update = removals.update().filter_by(guild_id=guild_id)
            await self._database.write(
                update.values(erase_at=erase_at, due_at=min(erase_at, now + _STEP))
            )
        return False

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        removed = await self.removed_guilds(shards, most + len(skip))
        timers = (Timer(str(guild_id), at) for guild_id, at in removed.items())
        return [timer for timer in timers if timer.key not in skip][:most]

    async def postpone(self, key: str, until: datetime) -> None:
        update = removals.update().where(removals.c.guild_id == int(key))
        await self._database.write(update.values(due_at=until))

    async def is_removed(self, guild_id: int) -> bool:
        return bool(await self._database.read(removals.select().filter_by(guild_id=guild_id)))

    async def cancel_removal(self, guild_id: int) -> None:
        await self._database.write(removals.delete().where(removals.c.guild_id == guild_id))

    async def erase_guild(self, guild_id: int) -> None:
        def erase(connection: sa.Connection) -> None:
            still_gone = removals.delete().where(removals.c.guild_id == guild_id)
            if connection.execute(still_gone).rowcount:
                for table in _server_tables():
                    connection.execute(table.delete().where(table.c.guild_id == guild_id))

        await self._database.run(erase, atomic=True)
        await self._database.scrub()


class ServerSteps(Protocol):
    async def server_removed(self, guild_id: int) -> None: ...

    async def server_back(self, guild_id: int) -> None: ...


class Erasure:
    def __init__(
        self,
        store: RemovalStore,
        features: Sequence[ServerSteps],
        gateway: Gateway,
        alarm: Alarm,
        now: Callable[[], datetime],
    ) -> None:
        self._store = store
        self._features = features
        self._now = now
        self._gateway = gateway
        self._alarm = alarm
        self.timers = TimerSource("Erasure of server", store, self._wake)

    async def catch_up(self, shards: Shards) -> None:
        """On the servers that added or removed the bot while it was down."""
        removed = await self._store.removed_guilds(shards)
        for guild_id in filter(self._gateway.has_server, removed):
            await self.cancel(guild_id)
        for guild_id in await self._store.known_guilds(shards) - removed.keys():
            if not self._gateway.has_server(guild_id):
                await self.begin(guild_id)

    async def begin(self, guild_id: int) -> None:
        log.warning(
            "The bot is not in server %d, so its games stop, and are erased in %d days.",
            *(guild_id, ERASE_AFTER.days),
        )
        for feature in self._features:
            await feature.server_removed(guild_id)
        await self._store.note_removal(guild_id, self._now())
        self._alarm.poke()

    async def cancel(self, guild_id: int) -> None:
        if await self._store.is_removed(guild_id):
            for feature in self._features:
                await feature.server_back(guild_id)
            await self._store.cancel_removal(guild_id)

    async def _wake(self, key: str) -> None:
        if self._gateway.has_server(int(key)):  # no process heard it come back
            await self.cancel(int(key))
        elif await self._store.count_off(int(key), self._now()):
            log.info("Erasing server %s, which removed the bot", key)
            await self._store.erase_guild(int(key))
