"""Checks of the database, its disk and its schema."""

import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import paths
from bot.app import FEATURES
from bot.cli.doctor.running import examine_heartbeats, last_heartbeats
from bot.cli.settings import KEEP_GAMES, WIPED_DISK, disk_is_wiped, require_lasting_database
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.runtime.findings import Finding, ok, problem, warning
from bot.storage.address import describe, parse_address, sqlite_file
from bot.storage.copies import KEPT_FOR, copies_of, digest_of
from bot.storage.database import DatabaseDown, snapshot
from bot.storage.migrations import revision_of, revisions
from bot.storage.schema import upgrade_copies, whole_schema
from bot.tables.schema import games
from bot.text.english import counted, listed

LOW_DISK = 100_000_000

_RESTORE = "Point DATABASE_URL at a new database and run `bunnybot restore` on your last backup."


async def examine_database(settings: Settings) -> AsyncIterator[Finding]:
    try:
        url = parse_address(settings.database_url)
        require_lasting_database(settings)
    except Refusal as error:
        yield problem("database", error)
        return
    if file := sqlite_file(url):
        yield ok("database", f"SQLite {sqlite3.sqlite_version} is new enough.")
        for finding in _disk(settings, file):
            yield finding
    try:
        async for finding in _contents(settings.database_url, url):
            yield finding
    except DatabaseDown as error:
        fix = (
            "Check that the server is up, and the host, user, password and sslmode in DATABASE_URL."
        )
        if file:
            fix = f"Check the path and who may read it. If the file is damaged: {_RESTORE}"
        yield problem("database", f"Cannot use the {describe(url)}: {error}", fix)


def _disk(settings: Settings, file: Path) -> Iterator[Finding]:
    if disk_is_wiped(settings):
        yield warning("disk", WIPED_DISK, KEEP_GAMES)
    folder = next(parent for parent in file.absolute().parents if os.access(parent, os.F_OK))
    # SQLite keeps its log beside the file.
    needed = (folder, file) if os.access(file, os.F_OK) else (folder,)
    if not folder.is_dir() or not all(os.access(path, os.R_OK | os.W_OK) for path in needed):
        fix = "Give the bot's user that file and its folder, or change DATABASE_URL."
        yield problem("disk", f"This user cannot write {file.absolute()}.", fix)
    elif (free := shutil.disk_usage(folder).free) < LOW_DISK:
        fix = "Free some space: on a full disk, moves are refused."
        yield warning("disk", f"Only {free // 1_000_000} MB are free in {folder}.", fix)


async def _contents(address: str, url: sa.URL) -> AsyncIterator[Finding]:
    try:
        newest = revisions()[-1]
    except (CommandError, IndexError):
        yield problem("schema", f"No migrations in {paths.MIGRATIONS}.", "Install Bunnybot again.")
        return
    file, now = sqlite_file(url), datetime.now(UTC)
    if file and not os.access(file, os.F_OK):
        yield ok("database", f"There is no {describe(url)} yet. `bunnybot serve` will create it.")
        yield examine_heartbeats([], now)
        return
    async with snapshot(url) as connection:
        if file and await _is_corrupt(connection):
            yield problem("database", f"The {describe(url)} is damaged.", _RESTORE)
            return
        yield ok("database", f"The {describe(url)} answers.")
        if not file and not await _holds_any_name(connection):
            text = "Its encoding is not UTF-8, so it cannot hold every player's name."
            yield problem("database", text, "Make a database with `createdb -E UTF8 -T template0`.")
        try:
            found = await revision_of(connection)
        except Refusal as error:
            yield problem("schema", error)
            return
        if found is None and (taken := await _names_taken(connection)):
            text = f"Something else has made tables that Bunnybot needs: {listed(taken)}."
            yield problem("schema", text, "Give Bunnybot a database of its own.")
            return
        if found == newest and (changes := await _differences(connection)):
            yield problem("schema", f"It is not as Bunnybot made it: {listed(changes)}.", _RESTORE)
            return
        if not file and not await _is_writable(connection, new=found != newest):
            fix = "Make the user in DATABASE_URL the database's owner, and do not use a replica."
            yield problem("database", "This user may not write to it.", fix)
        if found is None:
            yield ok("schema", "The database is empty. `bunnybot serve` will set it up.")
            yield examine_heartbeats([], now)
            return
        yield examine_heartbeats(await last_heartbeats(connection), now)
        for copy in copies_of(file.absolute()) if file else ():
            yield await _copy(copy, connection if found == newest else None)
        if found != newest:
            text = f"Version {found}. `bunnybot serve` will upgrade it to {newest}."
            yield warning("schema", text, "Run `bunnybot backup FILE` first, then start the bot.")
            return
        stored = await connection.scalar(sa.select(sa.func.count()).select_from(games)) or 0
        yield ok("schema", f"Version {newest}, the newest, holding {counted(stored, 'game')}.")
    for feature in FEATURES:
        for finding in await feature.examine(address):
            yield finding


async def _copy(copy: Path, connection: AsyncConnection | None) -> Finding:
    """An older database, which has no record of its copies, comes with no connection."""
    text = f"{copy} is from before an upgrade, so it may hold forgotten members."
    query = upgrade_copies.select().filter_by(name=copy.name)
    if not (seen := connection and (await connection.execute(query)).first()):
        fate = f"Unless it has been used, it goes {KEPT_FOR.days} days after the bot next starts."
    elif seen.digest and seen.digest == digest_of(copy):
        fate = f"The bot deletes it on {seen.delete_at:%Y-%m-%d}."
    else:
        fate = "It has been used as a database, so the bot leaves it."
    return warning("copy", f"{text} {fate}", "Delete it once you are sure not to go back to it.")


async def _is_corrupt(connection: AsyncConnection) -> bool:
    """PostgreSQL has no such check built in."""
    return (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar() != "ok"


async def _holds_any_name(connection: AsyncConnection) -> bool:
    """SQLite always does."""
    encoding = await connection.scalar(sa.select(sa.func.current_setting("server_encoding")))
    return encoding in ("UTF8", "SQL_ASCII")  # the second stores bytes as they come


async def _is_writable(connection: AsyncConnection, *, new: bool) -> bool:
    """On PostgreSQL, whether the user may make the tables or, if they exist, change them."""
    allowed = (
        sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE")
        if new
        else sa.func.has_table_privilege(games.name, "UPDATE")
    )
    return bool(await connection.scalar(sa.select(allowed & ~sa.func.pg_is_in_recovery())))


async def _names_taken(connection: AsyncConnection) -> list[str]:
    """The tables that have the name of one of ours."""
    names = await connection.run_sync(lambda plain: sa.inspect(plain).get_table_names())
    return sorted(set(names) & set(whole_schema().tables))


async def _differences(connection: AsyncConnection) -> list[str]:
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
