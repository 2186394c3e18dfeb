"""Which Discord application a database belongs to.

Another's token would find the bot in none of the stored servers, and so stop and erase every game.
"""

from collections.abc import AsyncIterable

import sqlalchemy as sa

from bot.engine.errors import Refusal
from bot.storage.address import describe
from bot.storage.database import Database, snapshot
from bot.storage.migrations import stored_revision, tables_at
from bot.storage.model import NO_SERVER
from bot.storage.schema import application


class WrongApplication(Refusal):
    """The token is not that of the database's application."""


async def require_own(url: sa.URL, ours: int, our_servers: AsyncIterable[int]) -> None:
    """Changes nothing. A database that names no application yet is judged by its servers."""
    owner, servers = await _owner_or_servers(url)
    if owner == ours or not (owner or servers):
        return
    if owner:
        why = f"belongs to application {owner}"
    else:
        async for server in our_servers:
            if server in servers:
                return
        why = "holds only servers that it is not in"
    raise WrongApplication(
        f"DISCORD_TOKEN is for application {ours}, but the {describe(url)} {why}. Nothing was "
        "changed. Use the right bot's token, or another DATABASE_URL. To move the games to this "
        f"application on purpose, add it to their servers and set NEW_APPLICATION_ID={ours}."
    )


async def _owner_or_servers(url: sa.URL) -> tuple[int | None, set[int]]:
    if (revision := await stored_revision(url)) is None:
        return None, set()
    tables = tables_at(revision)
    async with snapshot(url) as connection:
        can_name_one = any(table.name == application.name for table in tables)
        if can_name_one and (owner := await connection.scalar(application.select())):
            return owner, set()
        servers = sa.union(*(sa.select(each.c.guild_id) for each in tables if "guild_id" in each.c))
        return None, set(await connection.scalars(servers)) - {NO_SERVER}


async def remember(database: Database, ours: int) -> None:
    def write(connection: sa.Connection) -> None:
        connection.execute(application.delete().where(application.c.id != ours))
        connection.execute(database.insert(application).values(id=ours).on_conflict_do_nothing())

    await database.run(write, atomic=True)
