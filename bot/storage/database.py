"""Connections, transactions, and what their failures mean."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, TypeVar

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
T = TypeVar("T")


class Conflict(Exception):
    """Someone else wrote first."""


class DatabaseDown(Exception):
    """The database is locked, full or out of reach. The message holds no secret."""


def open_engine(url: sa.URL, *pragmas: str) -> AsyncEngine:
    """An engine on which each statement commits by itself, unless inside `begin`."""
    on_file = sqlite_file(url) is not None
    engine = create_async_engine(
        url, connect_args={} if on_file else {"timeout": PATIENCE}, **_engine_options()
    )
    if on_file:
        _set_on_connect(engine.sync_engine, pragmas)
    else:
        sa.event.listen(engine.sync_engine, "checkout", _ping)
    return engine


def _engine_options() -> dict[str, Any]:
    return {
        "isolation_level": "AUTOCOMMIT",
        "skip_autocommit_rollback": True,
        "hide_parameters": True,
        "max_overflow": 0,
        "pool_timeout": PATIENCE,
        "pool_use_lifo": True,
    }


def _set_on_connect(engine: sa.Engine, pragmas: Sequence[str]) -> None:
    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in (_BUSY_TIMEOUT, *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()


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
        with _plain_failures():
            yield connection
    finally:
        await connection.close()


@contextmanager
def _plain_failures() -> Iterator[None]:
    try:
        yield
    except sa.exc.IntegrityError as error:
        raise Conflict from error
    except (sa.exc.DBAPIError, sa.exc.TimeoutError, ConnectionError, TimeoutError) as error:
        raise DatabaseDown(_cause(error)) from error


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


def _atomically(work: Callable[[sa.Connection], T], connection: sa.Connection) -> T:
    """As `begin` does, on a blocking connection to SQLite."""
    try:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        result = work(connection)
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        connection.invalidate()
        raise
    return result


@asynccontextmanager
async def _in_time() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE):
            yield
    except TimeoutError as error:
        raise DatabaseDown(f"no answer in {PATIENCE} seconds") from error


def _cause(error: Exception) -> str:
    cause = getattr(error, "orig", error)
    return str(cause).partition("\n")[0] or type(cause).__name__


class Database:
    def __init__(self, address: str) -> None:
        self.url = parse_address(address)
        self.file = sqlite_file(self.url)
        self.engine = open_engine(self.url, *_PRAGMAS)
        # aiosqlite goes to its thread and back four times for a statement, which costs more than
        # the statement does. One that needs no transaction makes a single trip, with this engine.
        self._blocking = None
        if self.file:
            self._blocking = sa.create_engine(
                self.url.set(drivername="sqlite"), **_engine_options()
            )
            _set_on_connect(self._blocking, _PRAGMAS)
        # SQLite takes one writer at a time, and a queue here is quicker than its own polling.
        self._writers = asyncio.Semaphore(1 if self.file else 4)

    @property
    def engines(self) -> list[sa.Engine]:
        """For whoever wants to hear every statement."""
        return list(filter(None, (self.engine.sync_engine, self._blocking)))

    async def read(self, query: sa.Executable, values: Values | None = None) -> Sequence[Any]:
        try:
            return await self._read(query, values)
        except DatabaseDown as error:
            if not getattr(error.__cause__, "connection_invalidated", False):
                raise
            return await self._read(query, values)  # the server restarted; connect afresh

    async def _read(self, query: sa.Executable, values: Values | None) -> Sequence[Any]:
        async with _in_time():
            return await self._run(lambda connection: connection.execute(query, values).all())

    async def write(self, statement: sa.Executable, values: Values | None = None) -> int:
        """Commit one statement, and return how many rows it touched."""
        return await self.run(lambda connection: connection.execute(statement, values).rowcount)

    async def run(self, work: Callable[[sa.Connection], T], *, atomic: bool = False) -> T:
        """Several writes in one trip to SQLite's thread. If `atomic`, they are one transaction."""
        if atomic and not self._blocking:
            async with self.transaction() as connection:
                return await connection.run_sync(work)
        async with _in_time(), self._writers:
            return await self._run(partial(_atomically, work) if atomic else work)

    async def _run(self, work: Callable[[sa.Connection], T]) -> T:
        if not (blocking := self._blocking):
            async with connect(self.engine) as connection:
                return await connection.run_sync(work)

        def in_thread() -> T:
            with _plain_failures(), blocking.connect() as connection:
                return work(connection)

        return await asyncio.to_thread(in_thread)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with _in_time(), self._writers, connect(self.engine) as connection, begin(connection):
            if not self.file:
                # Were the connection lost now, the server would keep our locks for hours.
                await connection.exec_driver_sql(
                    f"SET LOCAL idle_in_transaction_session_timeout = '{PATIENCE}s'"
                )
            yield connection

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
        if self._blocking:
            self._blocking.dispose()
        if not self.file:
            # Only now: a statement that timed out needs a slow goodbye, which cancels it.
            sa.event.listen(self.engine.sync_engine, "close", _hang_up)
        await self.engine.dispose()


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
