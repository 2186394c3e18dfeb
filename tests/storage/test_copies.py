"""The copies that upgrades make go after a week, unless they have been used."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli.doctor.database import examine_database
from bot.config import Settings
from bot.storage.address import parse_address
from bot.storage.copies import make_copy
from bot.storage.migrations import migrate
from tests.days import idle
from tests.server import DAY
from tests.storage.databases import KEPT, file_of, sql


@pytest.fixture
def older(tmp_path):
    """A database as release 1.2.0 leaves it."""
    url = f"sqlite:///{tmp_path / 'old.db'}"
    shutil.copy(KEPT / "0003.sqlite", file_of(url))
    sql(url, "PRAGMA journal_mode=WAL; UPDATE games SET due_at = NULL")
    return url


@pytest.fixture
def left_behind(older, sqlite_url):
    """A copy that an earlier release has made beside the bot's database."""
    name = f"{file_of(sqlite_url).name}.schema-0003"
    return make_copy(file_of(older), "0003").rename(file_of(sqlite_url).with_name(name))


async def doctor_on_copies(url):
    findings = examine_database(Settings(database_url=url))
    return " ".join([each.text async for each in findings if each.topic == "copy"])


async def test_an_upgrades_copy_is_named_for_a_week_and_then_deleted(server, older):
    server.settings = Settings(database_url=older)
    await server.restart()
    copy = file_of(older).with_name("old.db.schema-0003")
    assert f"{copy} is from before an upgrade" in await doctor_on_copies(older)
    assert "deletes it on 2026-01-08" in await doctor_on_copies(older)
    await server.restart(6 * DAY)
    await idle(server, DAY - 1)
    assert copy.exists()
    await server.wait(1)
    assert not copy.exists() and await doctor_on_copies(older) == ""


async def test_an_earlier_releases_copy_gets_its_week_however_old_it_is(server, left_behind):
    os.utime(left_behind, (0, 0))
    hosts_own = shutil.copy(left_behind, left_behind.with_name(f"{left_behind.name}.keep"))
    assert "after the bot next starts" in await doctor_on_copies(server.settings.database_url)
    await server.restart()
    await idle(server, 7 * DAY - 1)
    assert left_behind.exists()
    await server.restart(DAY)
    assert not left_behind.exists() and hosts_own.exists()


def serve(copy):
    """As a bot that saves a move and stops."""
    sql(f"sqlite:///{copy}", "UPDATE heartbeats SET seen_at = 1700000000000000")
    os.utime(copy, (1_700_000_000.2, 1_700_000_000.2))


USES = {
    "served": serve,
    "grown": lambda copy: sql(f"sqlite:///{copy}", "UPDATE games SET deal = zeroblob(9000)"),
    "upgraded": lambda copy: sql(
        f"sqlite:///{copy}", "UPDATE alembic_version SET version_num = '0004'"
    ),
}


@pytest.mark.parametrize(("use", "seen"), [*((use, False) for use in USES), ("served", True)])
async def test_a_copy_that_has_been_used_as_a_database_stays(server, left_behind, use, seen):
    if seen:
        await server.restart()
    USES[use](left_behind)
    await server.restart()
    await idle(server, 8 * DAY)
    assert left_behind.exists()
    assert "has been used as a database" in await doctor_on_copies(server.settings.database_url)


async def test_a_copy_that_is_in_use_stays(server, left_behind):
    await server.restart()
    with closing(sqlite3.connect(left_behind, isolation_level=None)) as other_bot:
        other_bot.execute("UPDATE games SET version = 777")
        await idle(server, 8 * DAY)
        assert left_behind.exists()


async def test_an_upgrade_does_not_write_over_a_copy_that_has_been_used(older):
    used = make_copy(file_of(older), "0003")
    serve(used)
    before = used.read_bytes()
    assert (await migrate(parse_address(older))).exists()
    assert used.read_bytes() == before
