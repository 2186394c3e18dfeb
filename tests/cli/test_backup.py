import asyncio
import gzip
import io
import json
import os
import random
import threading
from itertools import dropwhile, product

import pytest
import sqlalchemy as sa

from bot.engine.errors import BadData
from bot.storage import backup_file
from bot.storage.address import parse_address
from bot.storage.backup import back_up
from bot.storage.database import Database
from bot.storage.migrations import migrate, stored_revision
from bot.storage.schema import metadata
from tests.postgres import KINDS, database_url, new_url  # noqa: F401
from tests.shortcuts import first
from tests.storage.databases import (  # noqa: F401
    BACKUP,
    NEWEST,
    file_of,
    fill,
    filled,
    fingerprint,
    kept_key,
    next_release,
    rows_of,
    sql,
)

# ruff: noqa: F811

NO_GAMES = "DELETE FROM seats; DELETE FROM games"
PACKED = BACKUP.read_bytes()
UNPACKED = gzip.decompress(PACKED).splitlines(keepends=True)
MARK, *LINES = dropwhile(lambda line: b'"rematch_of"' not in line, UNPACKED)
"""The games' columns, and all that follows."""
HEADER = b"".join(UNPACKED[: UNPACKED.index(MARK)])


def repacked(*lines):
    return gzip.compress(b"".join(lines))


def header(**changes):
    return json.dumps(json.loads(UNPACKED[0]) | changes).encode() + b"\n"


def first_game(**changes):
    row = dict(zip(json.loads(MARK)["columns"], json.loads(LINES[0]), strict=True))
    return json.dumps(list((row | changes).values())).encode() + b"\n"


def rows(url):
    return asyncio.run(rows_of(url))


@pytest.fixture
def on(bunnybot, monkeypatch):
    def run(url, *args):
        monkeypatch.setenv("DATABASE_URL", url)
        return bunnybot(*args)

    return run


@pytest.fixture
def games(sqlite_url):
    asyncio.run(fill(sqlite_url))
    return sqlite_url


@pytest.mark.parametrize(("kind", "migrated"), first(1, product(KINDS, (False, True))))
def test_a_backup_moves_every_row_to_either_database(on, filled, tmp_path, kind, migrated):
    file, target, before = tmp_path / "saved", new_url(kind, tmp_path, "new"), fingerprint(filled)
    saved = on(filled, "backup", file)
    assert (saved.code, saved.err) == (0, "")
    assert "12 games and the settings of 1 player" in saved.out
    assert fingerprint(filled) == before
    assert file.stat().st_mode & 0o777 == 0o600

    if migrated:
        asyncio.run(migrate(parse_address(target)))
    restored = on(target, "restore", file)
    assert (restored.code, restored.err) == (0, "")
    assert rows(target) == rows(filled)
    assert "carrot-cake" not in saved.out + restored.out


def test_restore_can_owe_every_active_game_its_board(on, sqlite_url):
    assert "post 8 boards" in on(sqlite_url, "restore", BACKUP, "--repost").out


@pytest.mark.parametrize(
    ("running", "flags", "reposts"),
    [(True, [], True), (True, ["--no-repost"], False), (False, [], False)],
)
def test_a_running_bots_backup_is_reposted_by_default(on, games, tmp_path, running, flags, reposts):
    if running:
        sql(games, f"UPDATE heartbeats SET expected_at = {2**57}")
    on(games, "backup", tmp_path / "saved")
    run = on(new_url("sqlite", tmp_path, "new"), "restore", tmp_path / "saved", *flags)
    assert (run.code, "afresh" in run.out) == (0, reposts)


@pytest.mark.parametrize(
    ("given", "words"), [(PACKED, "Restored 12 games"), (b"", "it is empty")], ids=["whole", "none"]
)
def test_a_backup_can_come_on_standard_input(on, sqlite_url, monkeypatch, given, words):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given)))
    run = on(sqlite_url, "restore", "-")
    assert words in run.out + run.err


async def test_a_backup_is_one_moment_while_moves_are_saved(database_url, tmp_path, monkeypatch):
    """Before each table is read, another connection commits a change to games and seats alike."""
    await fill(database_url)
    sql(database_url, "UPDATE games SET version = 0; UPDATE seats SET missed = 0")
    table = backup_file.Writer.table

    def write_first(writer, next_table):
        bump = "UPDATE games SET version = version + 1; UPDATE seats SET missed = missed + 1"
        other = threading.Thread(target=sql, args=(database_url, bump))
        other.start()
        other.join()
        table(writer, next_table)

    await migrate(parse_address(database_url))
    monkeypatch.setattr(backup_file.Writer, "table", write_first)
    await back_up(parse_address(database_url), tmp_path / "saved")
    copy = new_url("sqlite", tmp_path, "copy")
    await fill(copy, tmp_path / "saved")
    question = sa.text("SELECT version FROM games UNION SELECT missed FROM seats")
    for url, expected in ((copy, 0), (database_url, len(metadata.tables))):
        database = Database(url)
        assert await database.read(question) == [(expected,)]
        await database.close()


@pytest.mark.parametrize("migrated", first(1, [True, False]))
def test_an_older_backup_opens_in_a_later_release(on, database_url, next_release, migrated):
    next_release()
    if migrated:
        asyncio.run(migrate(parse_address(database_url)))
    assert on(database_url, "restore", BACKUP).code == 0
    assert asyncio.run(stored_revision(parse_address(database_url))) == "next"
    assert [game[-1] for game in rows(database_url)["games"]] == ["hop"] * 12


def test_a_later_release_backs_up_without_upgrading(on, games, next_release, tmp_path):
    next_release()
    before = fingerprint(games)
    assert on(games, "backup", tmp_path / "saved").code == 0
    assert fingerprint(games) == before
    assert (
        json.loads(gzip.decompress((tmp_path / "saved").read_bytes()).split()[0])["schema"]
        == NEWEST
    )


def test_stray_edits_do_not_spoil_a_backup(on, games, tmp_path):
    sql(
        games,
        "UPDATE games SET deal = 'text', moves = x'ff00', failures = 'x' "
        f"WHERE key = '{kept_key('drops')}';"
        f"DELETE FROM games WHERE key = '{kept_key('lobby')}'",
    )
    target = new_url(KINDS[-1], tmp_path, "new")
    assert on(games, "backup", tmp_path / "saved").code == 0
    assert "11 games" in on(target, "restore", tmp_path / "saved").out


def test_a_backup_that_could_not_be_restored_is_not_made(on, games, tmp_path):
    sql(games, "UPDATE games SET version = 5000000000")
    run = on(games, "backup", tmp_path / "saved")
    assert run.code == 1 and "games.version" in run.err and not (tmp_path / "saved").exists()


def test_an_empty_database_replaces_only_an_empty_backup(on, sqlite_url, save, tmp_path):
    asyncio.run(migrate(parse_address(sqlite_url)))
    assert [on(sqlite_url, "backup", tmp_path / "empty").code for _ in range(2)] == [0, 0]
    run = on(sqlite_url, "backup", good := save("good", PACKED))
    assert run.code == 1 and "not replaced" in run.err and good.read_bytes() == PACKED


def test_a_database_that_was_never_used_has_no_backup(on, database_url, tmp_path):
    run = on(database_url, "backup", tmp_path / "saved")
    assert run.code == 1 and "nothing to back up" in run.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("games.db", "the database itself"),
        ("games.db-wal", "the database itself"),
        ("link", "the database itself"),
        ("hard", "not a backup"),
        ("notes", "not a backup"),
        (".", "a folder"),
        ("absent/saved", "folder does not exist"),
    ],
)
def test_a_backup_replaces_nothing_but_a_backup(on, games, tmp_path, name, cause):
    (tmp_path / "link").symlink_to(file_of(games))
    (tmp_path / "hard").hardlink_to(file_of(games))
    (tmp_path / "notes").write_bytes(gzip.compress(b"my notes"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    run = on(games, "backup", tmp_path / name)
    assert run.code == 1 and cause in run.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failed_backup_leaves_the_last_one_and_no_scraps(on, games, save, monkeypatch):
    file = save("backups/saved", PACKED)

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        run = on(games, "backup", file)
    assert run.code == 1 and f"{file}: No space left" in run.err
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == {file: PACKED}
    assert on(games, "backup", file).code == 0
    assert file.read_bytes() != PACKED


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("SELECT 1", "already holds games"),
        (NO_GAMES, "already holds games of the daily deal"),
        (f"{NO_GAMES}; DELETE FROM daily_plays; DELETE FROM leagues", "players' settings"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer Bunnybot"),
    ],
)
def test_restore_leaves_a_database_in_use_untouched(on, filled, edit, cause):
    sql(filled, edit)
    before = fingerprint(filled)
    run = on(filled, "restore", BACKUP)
    assert run.code == 1 and cause in run.err
    assert fingerprint(filled) == before


def test_another_programs_tables_are_neither_saved_nor_dropped(on, database_url, tmp_path):
    asyncio.run(migrate(parse_address(database_url)))
    sql(database_url, "CREATE TABLE shop (item TEXT); INSERT INTO shop VALUES ('teapot')")
    assert on(database_url, "restore", BACKUP).code == 0
    assert on(database_url, "backup", tmp_path / "saved").code == 0
    assert b"teapot" not in gzip.decompress((tmp_path / "saved").read_bytes())
    assert "teapot" in str(fingerprint(database_url))


BAD_FILES = {
    "empty": (b"", "it is empty"),
    "text": (b'{"format": 1}', "not a Bunnybot backup"),
    "a database": (BACKUP.with_suffix(".sqlite").read_bytes(), "not a Bunnybot backup"),
    "another archive": (repacked(b"notes\n"), "not a Bunnybot backup"),
    "nested": (repacked(b"[" * 100_000), "not a Bunnybot backup"),
    "nested row": (repacked(HEADER, MARK, b"[" * 100_000), "damaged at row 1 of games"),
    "half": (PACKED[: len(PACKED) // 2], "cut short"),
    "no checksum": (PACKED[:-1], "cut short"),
    "no end mark": (repacked(HEADER, MARK, *LINES[:-1]), "cut short"),
    "a row less": (repacked(HEADER, MARK, *LINES[1:]), "do not match its end mark"),
    "twice": (PACKED * 2, "damaged"),
    "newer format": (repacked(header(bunnybot_backup=2)), "newer Bunnybot"),
    "newer schema": (repacked(header(schema="9999"), MARK, *LINES), "newer Bunnybot"),
    "other column": (repacked(HEADER, MARK.replace(b"salt", b"--"), *LINES), "damaged before"),
    "wrong type": (repacked(HEADER, MARK, first_game(version="1")), "damaged at row 1"),
    "huge number": (repacked(HEADER, MARK, first_game(version=2**31)), "damaged at row 1"),
    "huge row": (repacked(HEADER, MARK, b"[" + b" " * 9_000_000), "1 MB a row"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_name_and_cause(on, sqlite_url, save, name):
    raw, cause = BAD_FILES[name]
    file = save("saved", raw)
    run = on(sqlite_url, "restore", file)
    assert run.code == 1 and f"{file}: " in run.err and cause in run.err
    assert list(file.parent.iterdir()) == [file]


def test_a_missing_file_and_a_folder_are_named(on, sqlite_url, tmp_path):
    assert "absent: No such file" in on(sqlite_url, "restore", tmp_path / "absent").err
    assert f"{tmp_path}: it is a folder" in on(sqlite_url, "restore", tmp_path).err


def test_a_changed_byte_anywhere_is_found(tmp_path):
    rng = random.Random(0)
    for place in (*rng.sample(range(10, len(PACKED)), 25), len(PACKED) - 5):
        raw = bytearray(PACKED)
        raw[place] ^= 0xFF
        (tmp_path / "saved").write_bytes(raw)
        with pytest.raises(BadData), (tmp_path / "saved").open("rb") as file:
            list(backup_file.Reader(file).batches())


@pytest.mark.parametrize("migrated", [False, True])
@pytest.mark.parametrize("swap", [LINES[1], first_game(key="other")], ids=["doubled", "orphans"])
def test_a_restore_that_fails_late_leaves_nothing(on, database_url, save, migrated, swap):
    if migrated:
        asyncio.run(migrate(parse_address(database_url)))
    before = fingerprint(database_url)
    run = on(database_url, "restore", save("saved", repacked(HEADER, MARK, swap, *LINES[1:])))
    assert run.code == 1 and "saved: the backup is damaged" in run.err
    assert fingerprint(database_url) == before
