"""Connections, transactions, and what their failures mean."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.address import parse_address, sqlite_file

PATIENCE = 10
"""Seconds to wait for a connection, a lock or an answer."""
PING_PATIENCE = 1.0
"""Seconds after which a pooled connection that does not answer is replaced."""
MAX_REBUILT = 20_000_000
"""Bytes. Rebuilding a larger file would hold up everyone's moves for too long."""

_BUSY_TIMEOUT = "busy_timeout=3000"
# A move is announced only once it would outlast a power cut, and what is deleted is overwritten.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")

Values = Mapping[str, Any]


class Conflict(Exception):
    """Someone else wrote first."""


class DatabaseDown(Exception):
    """The database is locked, full or out of reach. The message holds no secret."""


def open_engine(url: sa.URL, *pragmas: str) -> AsyncEngine:
    """An engine on which each statement commits by itself, unless inside `begin`."""
    on_file = sqlite_file(url) is not None
    engine = create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        hide_parameters=True,
        max_overflow=0,
        pool_timeout=PATIENCE,
        pool_use_lifo=True,
        connect_args={} if on_file else {"timeout": PATIENCE},
    )

    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in (_BUSY_TIMEOUT, *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if on_file:
        sa.event.listen(engine.sync_engine, "connect", configure)
    else:
        sa.event.listen(engine.sync_engine, "checkout", _ping)
    return engine


def _ping(connection: Any, *_: object) -> None:
    """A firewall can drop a connection without a word, and `pool_pre_ping` would wait for good."""
    try:
        connection.run_async(lambda driver: driver.execute("SELECT 1", timeout=PING_PATIENCE))
    except Exception as error:  # asyncpg's own kinds, as this goes past SQLAlchemy
        _hang_up(connection)
        raise sa.exc.DisconnectionError from error  # the pool then connects afresh


def _hang_up(connection: Any, *_: object) -> None:
    """Say goodbye to PostgreSQL, but wait for no answer."""
    connection.driver_connection.terminate()


@asynccontextmanager
async def connect(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    """A connection whose failures come out as Conflict or DatabaseDown."""
    try:
        connection = await engine.connect()
    except Exception as error:  # drivers raise their own kinds while connecting
        raise DatabaseDown(_cause(error)) from error
    try:
        yield connection
    except sa.exc.IntegrityError as error:
        raise Conflict from error
    except (sa.exc.DBAPIError, ConnectionError, TimeoutError) as error:
        raise DatabaseDown(_cause(error)) from error
    finally:
        await connection.close()


@asynccontextmanager
async def begin(connection: AsyncConnection) -> AsyncIterator[None]:
    # With a plain BEGIN, SQLite fails at once when a reader turns writer.
    on_file = connection.dialect.name == "sqlite"
    try:
        await connection.exec_driver_sql("BEGIN IMMEDIATE" if on_file else "BEGIN")
        yield
        await connection.exec_driver_sql("COMMIT")
    except BaseException:
        # Closing rolls back, and works even where a full disk or a lost server fails ROLLBACK.
        await connection.invalidate()
        raise


def _cause(error: Exception) -> str:
    cause = getattr(error, "orig", error)
    return str(cause).partition("\n")[0] or type(cause).__name__


class Database:
    def __init__(self, address: str) -> None:
        self.url = parse_address(address)
        self.file = sqlite_file(self.url)
        self.engine = open_engine(self.url, *_PRAGMAS)
        # SQLite takes one writer at a time, and a queue here is quicker than its own polling.
        self._writers = asyncio.Semaphore(1 if self.file else 4)

    async def read(self, query: sa.Executable, values: Values | None = None) -> Sequence[Any]:
        try:
            return await self._read(query, values)
        except DatabaseDown as error:
            if not getattr(error.__cause__, "connection_invalidated", False):
                raise
            return await self._read(query, values)  # the server restarted; connect afresh

    async def _read(self, query: sa.Executable, values: Values | None) -> Sequence[Any]:
        async with connect(self.engine) as connection, asyncio.timeout(PATIENCE):
            return (await connection.execute(query, values)).all()

    async def write(self, statement: sa.Executable, values: Values | None = None) -> int:
        """Commit one statement, and return how many rows it touched."""
        async with self._writer() as connection:
            return (await connection.execute(statement, values)).rowcount

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._writer() as connection, begin(connection):
            if not self.file:
                # Were the connection lost now, the server would keep our locks for hours.
                await connection.exec_driver_sql(
                    f"SET LOCAL idle_in_transaction_session_timeout = '{PATIENCE}s'"
                )
            yield connection

    @asynccontextmanager
    async def _writer(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(PATIENCE), self._writers, connect(self.engine) as connection:
                yield connection
        except TimeoutError as error:
            raise DatabaseDown(f"no answer in {PATIENCE} seconds") from error

    def insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    async def scrub(self) -> None:
        """Clear copies of deleted rows out of SQLite's pages and its write-ahead log."""
        if self.file:
            # secure_delete misses what was left behind when rows moved between pages.
            if self.file.stat().st_size <= MAX_REBUILT:
                await self.write(sa.text("VACUUM"))
            await self.write(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def close(self) -> None:
        if not self.file:
            # Only now: a statement that timed out needs a slow goodbye, which cancels it.
            sa.event.listen(self.engine.sync_engine, "close", _hang_up)
        await self.engine.dispose()
