"""Saving one consistent snapshot of a database to a file, and filling an empty one from it."""

import gzip
import os
import tempfile
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.errors import BadData, Refusal
from bot.storage.address import describe, sqlite_file
from bot.storage.backup_file import Reader, Writer, is_backup
from bot.storage.database import Conflict, snapshot
from bot.storage.migrations import (
    VERSION_TABLE,
    rebuilding,
    revision_of,
    revisions,
    stored_revision,
    tables_at,
    upgrade,
)
from bot.storage.outages import giving_back
from bot.storage.schema import heartbeats, marked

_BATCH = 500


async def back_up(url: sa.URL, path: Path) -> Counter[str]:
    """The bot may play on. Returns how many rows of each table were saved."""
    target = _target(path, sqlite_file(url))
    if await stored_revision(url) is None:
        raise Refusal(
            f"There is nothing to back up: Bunnybot has never used the {describe(url)}. "
            "Check DATABASE_URL, and the folder that you are in."
        )
    # The fastest level: most of the bytes are deals, which are packed already.
    with _replacing(target) as file, gzip.GzipFile("", "wb", 1, file) as packed:
        async with snapshot(url) as connection:
            revision = await revision_of(connection)
            assert revision is not None
            writer = Writer(packed, revision)
            for table in tables_at(revision):
                await _save(connection, table, writer)
        writer.end()
        play = {table.name for table in marked("play")}
        if not any(writer.counts[name] for name in play) and _holds_any(target, play):
            raise Refusal(
                f"{path}: it holds games and the {describe(url)} has none, so it is not replaced. "
                "Check DATABASE_URL, or name another file."
            )
    return writer.counts


def _holds_any(backup: Path, tables: set[str]) -> bool:
    with suppress(FileNotFoundError, BadData), backup.open("rb") as file:
        return any(table.name in tables for table, _ in Reader(file).batches())
    return False


async def _save(connection: AsyncConnection, table: sa.Table, writer: Writer) -> None:
    """SQLite lets a stray edit leave what PostgreSQL refuses, and that must not spoil a backup."""
    on_file = connection.dialect.name == "sqlite"
    texts = [on_file and isinstance(column.type, sa.String) for column in table.c]
    values: list[sa.Cast[Any]] = [
        sa.cast(column, sa.LargeBinary if text else column.type)
        for column, text in zip(table.c, texts, strict=True)
    ]
    query = sa.select(*values)
    for key in table.foreign_keys:
        query = query.where(key.parent.is_(None) | sa.exists().where(key.column == key.parent))
    writer.table(table)
    async with connection.stream(query) as result:
        async for rows in result.partitions(_BATCH):
            writer.rows(tuple(map(_clean, row, texts)) for row in rows)


def _clean(value: Any, is_raw_text: bool) -> Any:
    if is_raw_text and value is not None:
        return value.decode(errors="replace").replace("\0", "\ufffd")
    return value


def _target(path: Path, database: Path | None) -> Path:
    """Only an earlier backup is ever replaced."""
    target = Path(os.path.realpath(path))
    own = ("", "-wal", "-shm", "-journal") if database else ()
    if any(str(target) == os.path.realpath(database or "") + suffix for suffix in own):
        raise Refusal(f"{path}: it is the database itself; name another file")
    if not target.parent.is_dir():
        raise Refusal(f"{path}: its folder does not exist")
    if path.exists() and not path.is_file():
        raise Refusal(f"{path}: it is a folder or a device; name a file")
    if target.exists() and target.stat().st_size:
        with target.open("rb") as file:
            if not is_backup(file):
                raise Refusal(f"{path}: it exists and is not a backup; name another file")
    return target


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    """A file for its owner only, which gets its name once all of it is on the disk."""
    try:
        handle, name = tempfile.mkstemp(".part", f".{target.name[:50]}.", target.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{target}: {error.strerror or error}; no backup was made") from None
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class Restored(NamedTuple):
    counts: Counter[str]
    made_at: datetime
    was_running: bool
    """Whether the bot was up when the backup was made."""


async def restore_from(file: IO[bytes], url: sa.URL) -> Restored:
    """Wholly or not at all. Raises BadData for a fault in the file, Refusal for the database."""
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
                served = found == newest and await _is_served(connection, datetime.now(UTC))
                if found:
                    await _drop(connection, tables_at(found), url)
                await upgrade(connection, reader.header.revision)
                for table, rows in reader.batches():
                    await connection.execute(table.insert(), rows)
                await upgrade(connection, newest)
                was_running = await _is_served(connection, reader.header.made_at)
                await _stop_clocks(connection, served)
    except Conflict:
        raise BadData("the backup is damaged: its rows contradict each other") from None
    return Restored(reader.counts, reader.header.made_at, was_running)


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


async def _is_served(connection: AsyncConnection, when: datetime) -> bool:
    expected = await connection.scalar(sa.select(sa.func.max(heartbeats.c.expected_at)))
    return expected is not None and expected > when


async def _stop_clocks(connection: AsyncConnection, served: bool) -> None:
    """Record an outage from the backup's last heartbeat, for the bot to give back as it starts."""
    await connection.execute(heartbeats.update().values(expected_at=heartbeats.c.seen_at))
    seen_at = await connection.scalar(sa.select(sa.func.max(heartbeats.c.seen_at)))
    if served and seen_at:  # a bot that is running already will not look for an outage
        for table, timing in marked("timing").items():
            if timing.on_clock is not None:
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
