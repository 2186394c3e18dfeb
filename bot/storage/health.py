"""Questions about a database's soundness. They change nothing."""

from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import heartbeats, whole_schema
from bot.tables.model import UNFINISHED, Status
from bot.tables.schema import games


class Heartbeat(NamedTuple):
    shard_count: int
    shard_id: int
    seen_at: datetime
    expected_at: datetime


async def is_corrupt(connection: AsyncConnection) -> bool:
    """PostgreSQL has no such check built in."""
    if connection.dialect.name != "sqlite":
        return False
    return (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar() != "ok"


async def holds_any_name(connection: AsyncConnection) -> bool:
    if connection.dialect.name == "sqlite":
        return True
    encoding = await connection.scalar(sa.select(sa.func.current_setting("server_encoding")))
    return encoding in ("UTF8", "SQL_ASCII")  # the second stores bytes as they come


async def is_writable(connection: AsyncConnection, *, new: bool) -> bool:
    """On PostgreSQL, whether the user may make the tables or, if they exist, change them."""
    allowed = (
        sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE")
        if new
        else sa.func.has_table_privilege(games.name, "UPDATE")
    )
    return bool(await connection.scalar(sa.select(allowed & ~sa.func.pg_is_in_recovery())))


async def names_taken(connection: AsyncConnection) -> list[str]:
    """The tables that have the name of one of ours."""
    names = await connection.run_sync(lambda plain: sa.inspect(plain).get_table_names())
    return sorted(set(names) & set(whole_schema().tables))


async def differences(connection: AsyncConnection) -> list[str]:
    """What the database lacks of `schema.py`, or has otherwise. Additions do no harm."""
    found = await connection.run_sync(
        lambda plain: compare_metadata(MigrationContext.configure(plain), whole_schema())
    )
    changes = (change[0] if isinstance(change, list) else change for change in found)
    return [_named(*change) for change in changes if not change[0].startswith("remove_")]


def _named(action: str, *details: Any) -> str:
    if action.startswith("modify_"):
        return f"{details[1]}.{details[2]} is altered"
    return f"{action.removeprefix('add_')} {details[-1].name} is missing"


async def open_keys(connection: AsyncConnection) -> list[str]:
    """The games that are unfinished or still owe a post, or whose status makes no sense."""
    closed = games.c.status.in_(set(Status) - set(UNFINISHED))
    query = sa.select(games.c.key).where(~closed | (games.c.outbox != [])).order_by(games.c.key)
    return list(await connection.scalars(query))


async def count_games(connection: AsyncConnection) -> int:
    return await connection.scalar(sa.select(sa.func.count()).select_from(games)) or 0


async def last_heartbeats(connection: AsyncConnection) -> list[Heartbeat]:
    """Every schema version has these columns."""
    query = sa.select(*(heartbeats.c[name] for name in Heartbeat._fields))
    return [Heartbeat(*row) for row in await connection.execute(query)]
