"""Writing one consistent snapshot of a database to a file, while the bot plays on."""

import gzip
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.errors import BadData, Refusal
from bot.storage.address import describe, sqlite_file
from bot.storage.backup_file import Reader, Writer, is_backup
from bot.storage.migrations import revision_of, stored_revision, tables_at
from bot.storage.reading import snapshot
from bot.storage.schema import marked

_BATCH = 500


async def back_up(url: sa.URL, path: Path) -> Counter[str]:
    """Returns how many rows of each table were saved."""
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
