"""Connections, transactions, and what their failures mean."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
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
TO_BE_REBUILT = 1
"""The `user_version` with which a larger file waits for the bot's next start."""

# A move is announced only once it would outlast a power cut, and what is deleted is overwritten.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_BRISK, _PATIENT = "busy_timeout=3000", "busy_timeout=60000"
_READING = (_PATIENT, "query_only=ON")
_ENGINE_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    "hide_parameters": True,
    "max_overflow": 0,
    "pool_timeout": PATIENCE,
    "pool_use_lifo": True,
}

Values = Mapping[str, Any]
T = TypeVar("T")


class Conflict(Exception):
    """Someone else wrote first."""


class DatabaseDown(Exception):
    """The database is locked, full or out of reach. The message holds no secret."""


def _open_async(url: sa.URL, pragmas: Sequence[str] = ()) -> AsyncEngine:
    if sqlite_file(url):
        engine = create_async_engine(url, **_ENGINE_OPTIONS)
        _set_on_connect(engine.sync_engine, pragmas)
    else:
        engine = create_async_engine(url, connect_args={"timeout": PATIENCE}, **_ENGINE_OPTIONS)
        sa.event.listen(engine.sync_engine, "checkout", _ping)
    return engine


def _for_reading(url: sa.URL) -> sa.URL:
    if file := sqlite_file(url):
        file = file.resolve()
        # On closing, "rw" would fold in the log that a crash left, and "ro" leave a new one behind.
        mode = "ro" if file.with_name(f"{file.name}-wal").exists() else "rw"
        return url.set(database=file.as_uri(), query={"mode": mode, "uri": "true"})
    return url


def _set_on_connect(engine: sa.Engine, pragmas: Sequence[str]) -> None:
    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in pragmas:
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
async def _connect(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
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


def _begin(connection: sa.Connection) -> None:
    # With a plain BEGIN, SQLite fails at once when a reader turns writer.
    on_file = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if on_file else "BEGIN")


def _atomically(work: Callable[[sa.Connection], T], connection: sa.Connection) -> T:
    try:
        _begin(connection)
        if connection.dialect.name != "sqlite":
            # Were the connection lost now, the server would keep our locks for hours.
            limit = f"SET LOCAL idle_in_transaction_session_timeout = '{PATIENCE}s'"
            connection.exec_driver_sql(limit)
        result = work(connection)
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        # Closing rolls back, and works even where a full disk or a lost server fails ROLLBACK.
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


def _off_the_loop(thread: Executor | None, work: Callable[[], T]) -> Awaitable[T]:
    return asyncio.get_running_loop().run_in_executor(thread, work)


def _cause(error: Exception) -> str:
    cause = getattr(error, "orig", error)
    return str(cause).partition("\n")[0] or type(cause).__name__


class Database:
    """Each statement commits by itself, unless it is part of an atomic `run`."""

    def __init__(
        self,
        address: str,
        *,
        read_only: bool = False,
        before_write: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self._before_write = before_write
        self.url = parse_address(address)
        self.file = sqlite_file(self.url)
        self._server = None if self.file else _open_async(self.url)
        if self._server:
            self.engine = self._server.sync_engine
        else:
            # aiosqlite goes to its thread and back four times for a statement, which costs more
            # than the statement does. With the blocking driver, a whole `run` is one trip.
            url = _for_reading(self.url) if read_only else self.url
            options = _ENGINE_OPTIONS | {"max_overflow": -1}  # the threads are limit enough
            self.engine = sa.create_engine(url.set(drivername="sqlite"), **options)
            _set_on_connect(self.engine, _READING if read_only else (_BRISK, *_PRAGMAS))
        self._idle: list[sa.Connection] = []
        """SQLite's are kept here, as taking one from the pool costs as much as a query."""
        self._writers = asyncio.Semaphore(4)
        """So that one of PostgreSQL's five connections is left for reads."""
        self._writing_thread = ThreadPoolExecutor(1)
        """SQLite takes one writer at a time, and a queue here is quicker than its own polling."""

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
        if self._before_write:
            await self._before_write()
        if atomic:
            work = partial(_atomically, work)
        async with _in_time(), self._writers:
            return await self._run(work, self._writing_thread)

    async def _run(self, work: Callable[[sa.Connection], T], thread: Executor | None = None) -> T:
        if self._server:
            async with _connect(self._server) as connection:
                return await connection.run_sync(work)

        def on_file() -> T:
            with _plain_failures(), self._kept_connection() as connection:
                return work(connection)

        return await _off_the_loop(thread, on_file)

    @contextmanager
    def _kept_connection(self) -> Iterator[sa.Connection]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self.engine.connect()
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)

    def insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    async def scrub(self) -> None:
        """Clear copies of deleted rows out of SQLite's pages and its write-ahead log."""
        if self.file:
            # secure_delete misses what was left behind when rows moved between pages.
            if self.file.stat().st_size <= MAX_REBUILT:
                await self.write(sa.text("VACUUM"))
            else:
                await self.write(sa.text(f"PRAGMA user_version = {TO_BE_REBUILT}"))
            await self.write(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def close(self) -> None:
        if self._server:
            # Only now: a statement that timed out needs a slow goodbye, which cancels it.
            sa.event.listen(self.engine, "close", _hang_up)
            await self._server.dispose()
        else:
            while self._idle:
                self._idle.pop().close()
            self.engine.dispose()


@asynccontextmanager
async def _own_connection(url: sa.URL, pragmas: Sequence[str]) -> AsyncIterator[AsyncConnection]:
    """For long work outside play, which a signal must be able to stop between two statements."""
    engine = _open_async(url, pragmas)
    try:
        async with _connect(engine) as connection:
            yield connection
    finally:
        await engine.dispose()


@asynccontextmanager
async def snapshot(url: sa.URL) -> AsyncIterator[AsyncConnection]:
    """Sees the database as it was at its first query. It changes no byte, and holds up no move."""
    async with _own_connection(_for_reading(url), _READING) as connection:
        if sqlite_file(url):
            await connection.exec_driver_sql("BEGIN")
        else:
            await connection.execution_options(
                isolation_level="REPEATABLE READ", postgresql_readonly=True
            )
        yield connection


@asynccontextmanager
async def long_transaction(url: sa.URL) -> AsyncIterator[AsyncConnection]:
    """With SQLite's foreign keys off, since rebuilding a table must not cascade."""
    async with _own_connection(url, [_PATIENT]) as connection:
        try:
            await connection.run_sync(_begin)
            yield connection
            await connection.exec_driver_sql("COMMIT")
        except BaseException:
            await connection.invalidate()
            raise
