"""Schema versions, and bringing a database up to this release's."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import paths
from bot.engine.errors import Refusal, quoted
from bot.storage.address import sqlite_file
from bot.storage.copies import OWNER_ONLY, make_copy
from bot.storage.database import (
    PATIENCE,
    TO_BE_REBUILT,
    Conflict,
    DatabaseDown,
    long_transaction,
    snapshot,
)

log = logging.getLogger(__name__)

VERSION_TABLE = "alembic_version"
_ADVISORY_LOCK = 0x62756E6E79  # "bunny"


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(paths.MIGRATIONS).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Every schema version, oldest first."""
    return [script.revision for script in _scripts(paths.MIGRATIONS).walk_revisions()][::-1]


@cache
def _scripts(folder: Path) -> ScriptDirectory:
    return ScriptDirectory(folder)


async def revision_of(connection: AsyncConnection) -> str | None:
    """The database's schema version, or None if it is new. Refuses a version from the future."""
    found = await connection.run_sync(
        lambda plain: ", ".join(MigrationContext.configure(plain).get_current_heads())
    )
    if found and found not in revisions():
        raise Refusal(
            f"The database is from a newer Bunnybot or another program (schema {quoted(found)}) "
            "and was left untouched. Upgrade Bunnybot, or point DATABASE_URL at an empty database "
            "and restore a backup that this version made."
        )
    return found or None


def _upgrade(connection: sa.Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


async def upgrade(connection: AsyncConnection, revision: str) -> None:
    """Run the migrations up to `revision`, inside `rebuilding`."""
    await connection.run_sync(_upgrade, revision)


def tables_at(revision: str) -> list[sa.Table]:
    """Our tables as a schema version had them, parents first, in types that suit both databases."""
    return _metadata_at(paths.MIGRATIONS, revision).sorted_tables


@cache
def _metadata_at(folder: Path, revision: str) -> sa.MetaData:
    """Finding out takes a run of the migrations in `folder`, so it is done once."""
    metadata, engine = sa.MetaData(), sa.create_engine("sqlite://")
    with engine.begin() as connection:
        _upgrade(connection, revision)
        metadata.reflect(connection, only=lambda name, _: name != VERSION_TABLE)
    engine.dispose()
    for table in metadata.tables.values():
        for column in table.c:
            column.type = column.type.as_generic()
    return metadata


@asynccontextmanager
async def rebuilding(url: sa.URL) -> AsyncIterator[AsyncConnection]:
    """One transaction in which to change the schema. Of several processes, the others wait."""
    file = sqlite_file(url)
    if file and not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(OWNER_ONLY)
    async with long_transaction(url) as connection:
        if not file:
            await connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        yield connection
        if file and (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
            raise Conflict


async def stored_revision(url: sa.URL) -> str | None:
    """As `revision_of`, without touching or creating the database."""
    if (file := sqlite_file(url)) and not file.exists():
        return None
    async with snapshot(url) as connection:
        return await revision_of(connection)


async def migrate(url: sa.URL) -> Path | None:
    """Upgrade wholly or not at all. An SQLite file is copied first, and the copy returned."""
    file, newest, copy = sqlite_file(url), revisions()[-1], None
    try:
        if await stored_revision(url) != newest:
            async with rebuilding(url) as connection:
                found = await revision_of(connection)
                if found and found != newest:
                    log.info("Upgrading the database from schema %s to %s", found, newest)
                    if file:
                        copy = await asyncio.to_thread(make_copy, file, found)
                await upgrade(connection, newest)
        if file:
            await asyncio.to_thread(_start_log, file)
            await asyncio.to_thread(_finish_scrubbing, file)
    except Conflict:
        raise Refusal(
            "The upgrade was undone: it would leave rows that clash, or seats without their game."
        ) from None
    except sqlite3.Error as error:
        raise DatabaseDown(str(error)) from error
    return copy


def _start_log(file: Path) -> None:
    """Turn on the write-ahead log. When two connections try at once, SQLite fails one unwaited."""
    give_up_at = time.monotonic() + PATIENCE
    while True:
        try:
            with closing(sqlite3.connect(file)) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.02)


def _finish_scrubbing(file: Path) -> None:
    """What `Database.scrub` has left for a time at which no move waits."""
    with closing(sqlite3.connect(file)) as connection:
        if connection.execute("PRAGMA user_version").fetchone() == (TO_BE_REBUILT,):
            try:
                connection.executescript(
                    "VACUUM; PRAGMA user_version = 0; PRAGMA wal_checkpoint(TRUNCATE)"
                )
            except sqlite3.OperationalError as error:  # it needs room for a second copy
                log.warning("Cannot clear erased data out of %s yet: %s", file, error)
