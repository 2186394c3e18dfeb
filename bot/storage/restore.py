"""Filling an empty database from a backup, wholly or not at all."""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import IO, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.errors import BadData, Refusal
from bot.storage.address import describe, sqlite_file
from bot.storage.backup_file import Reader
from bot.storage.database import Conflict
from bot.storage.migrations import (
    VERSION_TABLE,
    rebuilding,
    revision_of,
    revisions,
    stored_revision,
    tables_at,
    upgrade,
)
from bot.storage.reading import snapshot
from bot.storage.schema import heartbeats, marked
from bot.storage.timer_store import giving_back


class Restored(NamedTuple):
    counts: Counter[str]
    made_at: datetime


async def restore_from(file: IO[bytes], url: sa.URL) -> Restored:
    """Raises BadData for a fault in the file, and Refusal for one in the database."""
    trial = Reader(file)
    if found := await stored_revision(url):
        async with snapshot(url) as connection:
            await _require_empty(connection, tables_at(found), url)
    deque(trial.batches(), maxlen=0)  # a damaged file never gets as far as the database

    reader, newest = Reader(file), revisions()[-1]
    try:
        with _leaving_no_new_file(url):
            async with rebuilding(url) as connection:
                found = await revision_of(connection)
                served = found == newest and await _is_served(connection)
                if found:
                    await _drop(connection, tables_at(found), url)
                await upgrade(connection, reader.header.revision)
                for table, rows in reader.batches():
                    await connection.execute(table.insert(), rows)
                await upgrade(connection, newest)
                await _stop_clocks(connection, served)
    except Conflict:
        raise BadData("the backup is damaged: its rows contradict each other") from None
    return Restored(reader.counts, reader.header.made_at)


async def _require_empty(connection: AsyncConnection, tables: list[sa.Table], url: sa.URL) -> None:
    precious = {table.name: what for table, what in marked("precious").items()}
    for table in tables:
        if table.name in precious and await connection.scalar(sa.select(table.select().exists())):
            raise Refusal(
                f"The {describe(url)} already holds {precious[table.name]}, so nothing was "
                "restored. Point DATABASE_URL at a new or empty database."
            )


async def _drop(connection: AsyncConnection, tables: list[sa.Table], url: sa.URL) -> None:
    """The backup's schema may be older than the one that the empty database was given."""
    if not sqlite_file(url):
        await connection.exec_driver_sql(f"LOCK TABLE {', '.join(t.name for t in tables)}")
    await _require_empty(connection, tables, url)  # again, now that no game can be opened
    for table in (*reversed(tables), sa.Table(VERSION_TABLE, sa.MetaData())):
        await connection.execute(sa.schema.DropTable(table))


async def _is_served(connection: AsyncConnection) -> bool:
    expected = await connection.scalar(sa.select(sa.func.max(heartbeats.c.expected_at)))
    return expected is not None and expected > datetime.now(UTC)


async def _stop_clocks(connection: AsyncConnection, served: bool) -> None:
    """Record an outage from the backup's last heartbeat, for the bot to give back as it starts."""
    await connection.execute(heartbeats.update().values(expected_at=heartbeats.c.seen_at))
    seen_at = await connection.scalar(sa.select(sa.func.max(heartbeats.c.seen_at)))
    if served and seen_at:  # a bot that is running already will not look for an outage
        for table, timing in marked("timing").items():
            if timing.timed is not None:
                await connection.execute(giving_back(table, seen_at, datetime.now(UTC)))


@contextmanager
def _leaving_no_new_file(url: sa.URL) -> Iterator[None]:
    file = sqlite_file(url)
    is_new = file is not None and not file.exists()
    try:
        yield
    except BaseException:
        if file and is_new and file.exists() and not file.stat().st_size:
            file.unlink()
        raise
