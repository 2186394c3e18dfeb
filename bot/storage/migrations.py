"""Bringing a database up to this version's schema."""

import asyncio
import logging
import sqlite3
from contextlib import closing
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
from bot.storage.database import begin, connect, open_engine

log = logging.getLogger(__name__)

_ADVISORY_LOCK = 0x62756E6E79  # "bunny"


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(paths.MIGRATIONS).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Every schema version, oldest first."""
    scripts = ScriptDirectory.from_config(_config())
    return [script.revision for script in scripts.walk_revisions()][::-1]


async def revision_of(connection: AsyncConnection) -> str | None:
    """The database's schema version, or None if it is new. Refuses a version from the future."""
    found = await connection.run_sync(
        lambda plain: MigrationContext.configure(plain).get_current_revision()
    )
    if found is not None and found not in revisions():
        raise Refusal(
            f"The database is from a newer Bunnybot (schema {quoted(found)}) and was left "
            "untouched. Upgrade Bunnybot, or restore a backup that this version made."
        )
    return found


async def upgrade(connection: AsyncConnection, revision: str) -> None:
    """Run the migrations up to `revision`, inside the caller's transaction."""

    def run(plain: sa.Connection) -> None:
        config = _config()
        config.attributes["connection"] = plain
        command.upgrade(config, revision)

    await connection.run_sync(run)


async def migrate(url: sa.URL) -> None:
    """Upgrade in one transaction. Of several processes, one migrates and the others wait."""
    file, newest = sqlite_file(url), revisions()[-1]
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
    # An engine of its own, with foreign keys off: rebuilding a table must not cascade.
    engine = open_engine(url, "busy_timeout=60000")
    try:
        async with connect(engine) as connection:
            if await revision_of(connection) == newest:
                return
            async with begin(connection):
                if not file:
                    await connection.execute(
                        sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK))
                    )
                if (found := await revision_of(connection)) == newest:
                    return
                if file and found:
                    await asyncio.to_thread(_copy, file, found)
                await upgrade(connection, newest)
                if file and (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
                    raise Refusal("The upgrade would leave seats without a game, so it was undone.")
    finally:
        await engine.dispose()


def _copy(file: Path, revision: str) -> None:
    copy = file.with_name(f"{file.name}.schema-{revision}")
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    log.info("Copied the database to %s before upgrading it", copy)
