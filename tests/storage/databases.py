"""Filling, editing and comparing databases of either kind, behind the bot's back."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import paths
from bot.storage.address import parse_address, sqlite_file
from bot.storage.backup import restore_from
from bot.storage.database import snapshot
from bot.storage.migrations import revisions, stored_revision, tables_at
from tests.postgres import shared_server
from tests.storage.keep import KEPT

NEWEST = revisions()[-1]
BACKUP = KEPT / f"{NEWEST}.backup"
ADD_A_COLUMN = """
    with op.batch_alter_table("games", recreate=rebuild) as games:
        games.add_column(sa.Column("motto", sa.Text, nullable=False, server_default="hop"))
"""


def file_of(url):
    return sqlite_file(parse_address(url))


def kept_notes(revision=NEWEST):
    return json.loads((KEPT / f"{revision}.json").read_text())


def kept_key(name):
    return kept_notes()["games"][name]["key"]


_restored = {}


async def fill(url, backup=BACKUP):
    """A new SQLite file with the kept games is a copy of the first one, which saves a restore."""
    file = file_of(url)
    is_usual = backup == BACKUP and file and not file.exists()
    if is_usual and paths.MIGRATIONS in _restored:
        file.touch(0o600)
        file.write_bytes(_restored[paths.MIGRATIONS])
        return
    with backup.open("rb") as source:
        await restore_from(source, parse_address(url))
    if is_usual:
        _restored[paths.MIGRATIONS] = file.read_bytes()


def sql(url, statements):
    if file := file_of(url):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(statements)
    else:
        shared_server().sql(statements, url)


async def rows_of(url):
    """Every row of ours, by table and in order."""
    url = parse_address(url)
    tables = tables_at(await stored_revision(url))
    async with snapshot(url) as connection:
        return {
            table.name: sorted(map(tuple, await connection.execute(table.select())), key=repr)
            for table in tables
        }


def fingerprint(url):
    """For SQLite, every byte of the file and of those beside it."""
    if file := file_of(url):
        beside = file.parent.glob(f"{file.name}*")
        # The -shm file is SQLite's scratch memory.
        return {path.name: path.read_bytes() for path in beside if not path.name.endswith("-shm")}
    return shared_server().dump(url)


@pytest.fixture
def filled(database_url):
    """A database with the kept games."""
    asyncio.run(fill(database_url))
    return database_url


@pytest.fixture
def next_release(monkeypatch, tmp_path):
    """Call it to become a later release, with one more migration: "next"."""

    def release(body=ADD_A_COLUMN):
        folder = Path(shutil.copytree(paths.MIGRATIONS, tmp_path / "alembic"))
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', '{NEWEST}'\n"
            "def upgrade():\n"
            "    rebuild = 'always' if op.get_bind().dialect.name == 'sqlite' else 'auto'\n"
            f"{body}\n"
        )
        monkeypatch.setattr(paths, "MIGRATIONS", folder)

    return release
