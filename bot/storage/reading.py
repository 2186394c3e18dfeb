"""Looking at a database without creating it or changing a byte of it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.address import sqlite_file
from bot.storage.database import Database, connect, open_engine


def _open_for_reading(url: sa.URL) -> AsyncEngine:
    if file := sqlite_file(url):
        file = file.resolve()
        # On closing, "rw" would fold in the log that a crash left, and "ro" leave a new one behind.
        mode = "ro" if file.with_name(f"{file.name}-wal").exists() else "rw"
        url = url.set(database=file.as_uri(), query={"mode": mode, "uri": "true"})
    return open_engine(url, "busy_timeout=60000", "query_only=ON")


class ReadOnlyDatabase(Database):
    """Lets the stores read a database that must not be created or changed."""

    def __init__(self, address: str) -> None:
        super().__init__(address)
        self.engine, self._blocking = _open_for_reading(self.url), None

    aclose = Database.close


@asynccontextmanager
async def snapshot(url: sa.URL) -> AsyncIterator[AsyncConnection]:
    """A connection that sees the database as it was at its first query, and holds up no move."""
    engine = _open_for_reading(url)
    try:
        async with connect(engine) as connection:
            if sqlite_file(url):
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(
                    isolation_level="REPEATABLE READ", postgresql_readonly=True
                )
            yield connection
    finally:
        await engine.dispose()
