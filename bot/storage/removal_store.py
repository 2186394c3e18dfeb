"""The servers that have removed the bot, and erasing all that is stored for them."""

from datetime import datetime
from functools import lru_cache

import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.model import NO_SERVER
from bot.storage.schema import removals, whole_schema
from bot.storage.versioned import Shards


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
    return query.order_by(removals.c.erase_at).limit(most)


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
        """When each server that removed the bot is to be erased, the earliest first."""
        rows = await self._database.read(_removed(shards, most))
        return {row.guild_id: row.erase_at for row in rows}

    async def note_removal(self, guild_id: int, erase_at: datetime) -> None:
        insert = self._database.insert(removals).values(guild_id=guild_id, erase_at=erase_at)
        await self._database.write(insert.on_conflict_do_nothing())

    async def postpone(self, guild_id: int, until: datetime) -> None:
        update = removals.update().where(removals.c.guild_id == guild_id)
        await self._database.write(update.values(erase_at=until))

    async def cancel_removal(self, guild_id: int) -> None:
        await self._database.write(removals.delete().where(removals.c.guild_id == guild_id))

    async def erase_guild(self, guild_id: int) -> None:
        async with self._database.transaction() as connection:
            still_gone = removals.delete().where(removals.c.guild_id == guild_id)
            if (await connection.execute(still_gone)).rowcount:
                for table in _server_tables():
                    await connection.execute(table.delete().where(table.c.guild_id == guild_id))
        await self._database.scrub()
