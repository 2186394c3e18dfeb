import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta
from subprocess import PIPE

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.engine.errors import Refusal
from bot.runtime.erasure import RemovalStore
from bot.settings.store import ServerStore, member_hash
from bot.storage.address import parse_address
from bot.storage.database import Database, DatabaseDown, snapshot
from bot.storage.migrations import migrate, stored_revision, tables_at
from bot.storage.schema import EPOCH, removals, whole_schema
from tests.storage.databases import (
    ADD_A_COLUMN,
    KEPT,
    NEWEST,
    file_of,
    fill,
    fingerprint,
    rows_of,
    sql,
)

# Starts as `serve` does, once every process has its imports behind it.
START = """
import asyncio, pathlib, sys
import aiosqlite, sqlalchemy
from bot import paths
from bot.storage.database import Database
from bot.storage.migrations import migrate
paths.MIGRATIONS = pathlib.Path(sys.argv[1])
async def start(address):
    database = Database(address)
    await migrate(database.url)
    await asyncio.gather(*(database.read(sqlalchemy.text("SELECT 1")) for _ in range(3)))
    await database.close()
for address in sys.stdin:
    asyncio.run(start(address))
    print("started", flush=True)
"""


async def test_the_migrations_make_what_schema_py_describes(database):
    def compare(plain):
        context = MigrationContext.configure(plain, opts={"compare_server_default": True})
        return compare_metadata(context, whole_schema())

    async with snapshot(database.url) as connection:
        assert await connection.run_sync(compare) == []


async def test_a_process_that_imports_no_feature_still_knows_every_table():
    names = "from bot.storage.schema import whole_schema; print(*whole_schema().tables)"
    fresh = await asyncio.create_subprocess_exec(sys.executable, "-c", names, stdout=PIPE)
    found = (await fresh.communicate())[0].decode().split()
    assert sorted(found) == sorted(table.name for table in tables_at(NEWEST))


@pytest.mark.parametrize("table", ["games", "daily_days", "leagues"])
@pytest.mark.parametrize(("holder", "kept"), [("NULL", (None, 7)), ("'another'", (7, None))])
async def test_an_upgrade_tells_a_pause_from_a_lease(sqlite_url, table, holder, kept):
    shutil.copy(KEPT / "0003.sqlite", file_of(sqlite_url))
    sql(sqlite_url, f"UPDATE {table} SET lease_holder = {holder}, lease_until = 7")
    await migrate(parse_address(sqlite_url))
    with closing(sqlite3.connect(file_of(sqlite_url))) as connection:
        assert set(connection.execute(f"SELECT lease_until, retry_at FROM {table}")) == {kept}


async def test_a_new_sqlite_file_gets_its_folder_and_is_private(tmp_path):
    file = tmp_path / "my games #1" / "100% é.db"
    url = parse_address("sqlite:///x").set(database=str(file))
    await migrate(url)
    assert await stored_revision(url) == NEWEST
    assert [path.name for path in file.parent.iterdir()] == [file.name]
    assert file.stat().st_mode & 0o077 == 0


async def test_an_upgrade_that_rebuilds_a_table_keeps_every_row(database_url, next_release):
    await fill(database_url)
    before = await rows_of(database_url)
    next_release()
    await migrate(parse_address(database_url))
    assert await rows_of(database_url) == before | {
        "games": [(*row, "hop") for row in before["games"]]
    }


async def test_downtime_before_an_upgrade_does_not_count_toward_erasing_a_server(sqlite_url):
    shutil.copy(KEPT / "0003.sqlite", file_of(sqlite_url))
    day = timedelta(days=1)
    sql(sqlite_url, "UPDATE heartbeats SET seen_at = 0")
    sql(sqlite_url, f"INSERT INTO removals VALUES (7, {20 * day // timedelta(microseconds=1)})")
    database = Database(sqlite_url)
    await migrate(database.url)
    assert not await RemovalStore(database).count_off(7, EPOCH + 100 * day)
    [removal] = await database.read(removals.select())
    await database.close()
    assert (removal.erase_at - EPOCH).days == 120


async def test_sqlite_is_copied_before_an_upgrade_with_what_its_log_holds(sqlite_url, next_release):
    await fill(sqlite_url)
    await migrate(parse_address(sqlite_url))
    copy = file_of(sqlite_url).with_name(f"games.db.schema-{NEWEST}")
    assert not copy.exists()
    with closing(sqlite3.connect(file_of(sqlite_url), isolation_level=None)) as running:
        running.execute("UPDATE games SET version = 777")
        before = await rows_of(sqlite_url)
        next_release()
        await migrate(parse_address(sqlite_url))
    assert await rows_of(f"sqlite:///{copy}") == before
    assert copy.stat().st_mode & 0o077 == 0


async def test_an_upgrade_that_fails_halfway_changes_nothing(database_url, next_release):
    await fill(database_url)
    before = await rows_of(database_url)
    next_release(ADD_A_COLUMN + '    op.execute("DELETE FROM seats"); op.execute("nonsense")')
    with pytest.raises(DatabaseDown, match="nonsense"):
        await migrate(parse_address(database_url))
    assert await stored_revision(parse_address(database_url)) == NEWEST
    sql(database_url, "ALTER TABLE games ADD COLUMN motto TEXT")  # so it was not left there
    assert await rows_of(database_url) == before


async def test_an_upgrade_that_orphans_seats_is_undone(sqlite_url, next_release):
    await fill(sqlite_url)
    before = await rows_of(sqlite_url)
    next_release('    op.execute("DELETE FROM games")')
    with pytest.raises(Refusal, match="without their game"):
        await migrate(parse_address(sqlite_url))
    assert await rows_of(sqlite_url) == before


async def test_a_newer_database_is_refused_untouched(database_url):
    await fill(database_url)
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    before = fingerprint(database_url)
    with pytest.raises(Refusal, match=r'newer Bunnybot.*"9999"'):
        await migrate(parse_address(database_url))
    assert fingerprint(database_url) == before


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_newer_sqlite_file_is_untouched_with_or_without_a_log(sqlite_url, crashed):
    file = file_of(sqlite_url)
    await migrate(parse_address(sqlite_url))
    with closing(sqlite3.connect(file, isolation_level=None)) as running:
        running.execute("UPDATE alembic_version SET version_num = '9999'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{file}{suffix}", f"{file.with_name('crashed.db')}{suffix}")
    url = f"sqlite:///{file.with_name('crashed.db')}" if crashed else sqlite_url
    before = fingerprint(url)
    with pytest.raises(Refusal, match="newer"):
        await migrate(parse_address(url))
    assert fingerprint(url) == before


@pytest.mark.thorough
async def test_of_processes_that_start_at_once_one_migrates(database_url, next_release, tmp_path):
    next_release(
        "    import time; time.sleep(0.3)\n"
        f"    with open({str(tmp_path / 'runs')!r}, 'a') as runs: runs.write('once')"
    )
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-c", START, str(tmp_path / "alembic"))
    both = [await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe) for _ in "ab"]
    for number, process in enumerate(both):  # a first start of its own warms each one up
        process.stdin.write(f"sqlite:///{tmp_path}/warm{number}.db\n".encode())
    assert [await process.stdout.readline() for process in both] == [b"started\n"] * 2
    (tmp_path / "runs").unlink()

    said = await asyncio.gather(*(p.communicate(f"{database_url}\n".encode()) for p in both))
    assert [out for out, _ in said] == [b"started\n"] * 2
    assert (tmp_path / "runs").read_text() == "once"
    assert await stored_revision(parse_address(database_url)) == "next"


@pytest.mark.parametrize(("stored", "spoken"), [("en", "de"), ("fr", "fr")])
async def test_a_server_that_never_chose_a_language_follows_discord(sqlite_url, stored, spoken):
    database = Database(sqlite_url)
    shutil.copy(KEPT / "0002.sqlite", file_of(sqlite_url))
    with closing(sqlite3.connect(file_of(sqlite_url))) as old, old:
        (guild_id,) = old.execute("SELECT guild_id FROM servers").fetchone()
        old.execute("UPDATE servers SET language = ?", [stored])
    await migrate(database.url)
    settings = await ServerStore(database, lambda _: "de").settings(guild_id)
    await database.close()
    assert settings.language == spoken


async def test_members_who_were_blocked_before_the_upgrade_lose_their_names_too(sqlite_url):
    shutil.copy(KEPT / "0002.sqlite", file_of(sqlite_url))
    named = (
        "SELECT DISTINCT guild_id, user_id FROM seats JOIN games ON key = game_key "
        "WHERE guild_id > 0 AND username > '' AND NOT guest ORDER BY 1, 2"
    )
    with closing(sqlite3.connect(file_of(sqlite_url))) as old, old:
        old.execute("DELETE FROM blocks")
        blocked, *others = old.execute(named)
        old.execute("INSERT INTO blocks VALUES (?, ?)", [blocked[0], member_hash(*blocked)])
    await migrate(parse_address(sqlite_url))
    with closing(sqlite3.connect(file_of(sqlite_url))) as new:
        assert others and list(new.execute(named)) == others
