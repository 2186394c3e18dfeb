import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as WebServer

from bot import config, paths
from bot.chat.places import INVITE_PERMISSIONS
from bot.cli.doctor import application, checks
from bot.components.shipped import DECK_FILE
from bot.runtime.findings import report
from bot.storage.database import Database
from bot.storage.outages import OutageStore
from bot.storage.versioned import Shards
from tests.postgres import database_url, needs_postgres, shared_server  # noqa: F401
from tests.shortcuts import first
from tests.storage.databases import (  # noqa: F401
    file_of,
    fill,
    filled,
    fingerprint,
    kept_key,
    next_release,
    sql,
)
from tests.stub import Stub
from tests.stub.local import open_local_bot

# ruff: noqa: F811

NO_TIMERS = ";".join(
    f"UPDATE {each} SET due_at = NULL" for each in ("games", "daily_days", "leagues")
)
A_BOARD = """outbox = '[{"kind":"board","nonce":"n"}]'"""


@pytest.fixture
def doctor(bunnybot, monkeypatch, sqlite_url):
    """Runs it with these settings. It is never given a token."""

    def run(database_url=sqlite_url, **environment):
        for name, value in {"DATABASE_URL": database_url, **environment}.items():
            monkeypatch.setenv(name, str(value))
        return bunnybot("doctor")

    return run


@pytest.fixture
async def stub(monkeypatch, sqlite_url):
    async with Stub() as stub:
        monkeypatch.setenv("DISCORD_API_BASE", stub.api_base)
        monkeypatch.setenv("DISCORD_TOKEN", stub.token)
        monkeypatch.setenv("DATABASE_URL", sqlite_url)
        yield stub


def found(out, verdict):
    """The findings with this verdict, each with its fix."""
    return "\n".join(re.findall(rf"^{verdict} .*(?:\n +Fix: .*)?", out, re.MULTILINE))


def test_a_fresh_install_passes_and_gets_no_database(doctor, database_url, tmp_path):
    before = fingerprint(database_url)
    run = doctor(database_url)
    assert (run.code, run.err) == (0, "")
    assert "`bunnybot serve` needs one" in found(run.out, "warning")
    assert "Not running" in found(run.out, "warning")
    assert fingerprint(database_url) == before
    assert list(tmp_path.iterdir()) == []


def test_a_healthy_database_passes_unchanged(doctor, filled):
    sql(filled, f"{NO_TIMERS}; CREATE TABLE shop (item TEXT)")
    before = fingerprint(filled)
    run = doctor(filled, OPERATOR_CONTACT="me@example.org", DECK_FILE=DECK_FILE)
    warned = set(re.findall(r"^warning +(\w+)", run.out, re.MULTILINE))
    assert run.code == 0 and warned - {"fonts"} == {"token", "bot"}
    assert re.search(r"\n0 problems, \d warnings.\n$", run.out)
    assert "holding 12 games" in run.out and "10 unfinished games" in run.out
    assert "carrot-cake" not in run.out
    assert fingerprint(filled) == before


def test_each_troubled_game_is_named_with_its_fix(doctor, filled):
    edits = {
        "drops": "moves = 'row 9'",
        "shelved": "status = 'lost'",
        "finished-happy": f"{A_BOARD}, failures = 9",
        "own-deck": "obstacle = 'forbidden'",
        "happy": f"{A_BOARD}, due_at = 1",
        "lobby": "due_at = 1",
    }
    updates = (f"UPDATE games SET {how} WHERE key = '{kept_key(n)}'" for n, how in edits.items())
    sql(filled, ";".join([NO_TIMERS, *updates]))
    run = doctor(filled)
    assert run.code == 1 and "row 9" not in run.out
    for verdict, words, name in (
        ("PROBLEM", "1 game unreadable", "drops"),
        ("PROBLEM", "does not know", "shelved"),
        ("PROBLEM", "stuck post", "finished-happy"),
        ("warning", "stranded, as the bot lacks a permission", "own-deck"),
        ("warning", "waiting to be sent", "happy"),
        ("warning", "overdue timer", "lobby"),
    ):
        assert re.search(f"{words}.*{kept_key(name)}.*\n +Fix: ", found(run.out, verdict))


def test_a_game_without_a_channel_is_given_the_button_under_its_own_name(doctor, filled):
    sql(filled, f"UPDATE games SET obstacle = 'deleted' WHERE key = '{kept_key('drops')}'")
    assert "Fix: A player can carry on elsewhere with Play it here" in doctor(filled).out


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "Upgrade Bunnybot"),
        ("DROP TABLE alembic_version", "a database of its own"),
        ("DROP TABLE people", "table people is missing"),
        ("ALTER TABLE games DROP COLUMN salt", "column salt is missing"),
    ],
)
def test_a_wrong_schema_is_a_problem(doctor, filled, edit, cause):
    sql(filled, edit)
    before = fingerprint(filled)
    run = doctor(filled)
    assert run.code == 1 and cause in found(run.out, "PROBLEM")
    assert fingerprint(filled) == before


def test_an_older_schema_is_not_upgraded(doctor, filled, next_release):
    next_release()
    before = fingerprint(filled)
    run = doctor(filled)
    assert run.code == 0 and "will upgrade it to next" in found(run.out, "warning")
    assert fingerprint(filled) == before


@pytest.mark.parametrize("keep", [0, 100, 30_000])
def test_a_damaged_sqlite_file_is_a_problem(doctor, sqlite_url, keep):
    asyncio.run(fill(sqlite_url))
    raw = file_of(sqlite_url).read_bytes()
    file_of(sqlite_url).write_bytes(raw[:keep].ljust(len(raw), b"x"))
    run = doctor()
    assert run.code == 1 and "bunnybot restore" in found(run.out, "PROBLEM")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        ({"DATABASE_URL": "mysql://me:hunter2@db/games"}, "not supported"),
        ({"DATABASE_URL": f"sqlite:///{__file__}/games.db"}, "cannot write"),
        ({"DECK_FILE": "absent.csv"}, "absent.csv: No such file"),
        ({"DECK_FILE": __file__}, "bunnybot deck FILE"),
    ],
)
def test_a_bad_setting_is_a_problem(doctor, settings, cause):
    run = doctor(**settings)
    assert run.code == 1 and cause in found(run.out, "PROBLEM")
    assert "hunter2" not in run.out


def test_a_column_of_the_deck_that_is_not_read_is_a_warning(doctor, tmp_path):
    header, *cards = DECK_FILE.read_text().splitlines()
    (tmp_path / "ours.csv").write_text("\n".join([f"{header},artist", *(f"{c},Bo" for c in cards)]))
    run = doctor(DECK_FILE=tmp_path / "ours.csv")
    assert run.code == 0 and "artist" in found(run.out, "warning")


def test_a_misnamed_setting_or_file_is_pointed_out(doctor, own_env_file):
    misnamed = config.ENV_FILE.with_name(".env.txt")
    misnamed.write_text("DISCORD_TOKN=secret\nEDITOR=vi\n", "utf-16")
    assert "Rename it to .env." in doctor().out
    misnamed.rename(config.ENV_FILE)
    out = doctor().out
    assert "Rename it to DISCORD_TOKEN." in out and "EDITOR" not in out and "secret" not in out


def test_only_sqlite_is_warned_about_a_wiped_disk(doctor, database_url):
    out = doctor(database_url, DYNO="worker.1").out
    assert ("wipes its disk" in found(out, "warning")) == database_url.startswith("sqlite")


def test_the_default_database_on_a_wiped_disk_is_a_problem(doctor):
    run = doctor("", DYNO="worker.1")
    assert run.code == 1 and "Set DATABASE_URL" in found(run.out, "PROBLEM")


def test_it_gives_sqlites_version_and_refuses_one_that_is_too_old(doctor, monkeypatch):
    assert f"SQLite {sqlite3.sqlite_version} " in found(doctor().out, "ok")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 0))
    assert "needs 3.30 or later" in found(doctor().out, "PROBLEM")


@pytest.mark.parametrize("command", first(1, ["serve", "doctor"]))
@pytest.mark.thorough
def test_a_folder_that_cannot_be_entered_is_named_with_its_owner(tmp_path, command):
    closed = tmp_path / "closed"
    closed.mkdir()
    # Root could enter anyway, so it gives up the right to.
    as_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.getuid() == 0)
    script = "import os; from bot.cli.main import main; os.chmod('.', 0); main()"
    run = subprocess.run(
        [*as_user, sys.executable, "-P", "-c", script, command],
        cwd=closed,
        capture_output=True,
        text=True,
    )
    closed.chmod(0o700)
    said = run.stdout + run.stderr
    assert run.returncode == 1 and ".env" not in said
    assert f"cannot enter the folder {closed}, which belongs to {closed.owner()}." in said


@needs_postgres
def test_postgres_logins_that_will_not_do_are_problems(doctor):
    server = shared_server()
    server.sql("CREATE ROLE visitor LOGIN PASSWORD 'hunter2'")
    server.sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    server.sql("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    for url, cause in (
        (server.url("postgres", "visitor", "hunter3"), "password authentication failed"),
        (server.url("absent", "visitor", "hunter2"), "does not exist"),
        (server.url("postgres", "visitor", "hunter2"), "may not write"),
        (server.url("latin"), "not UTF-8"),
    ):
        run = doctor(url)
        assert run.code == 1 and cause in found(run.out, "PROBLEM") and "hunter" not in run.out


@pytest.mark.parametrize("name", ["fonts/Nunito.ttf", "forecast.json", "zones.toml"])
@pytest.mark.thorough
def test_a_damaged_asset_is_a_problem(tmp_path, name):
    for folder in ("bot", "assets", "alembic"):
        shutil.copytree(paths.ASSETS.parent / folder, tmp_path / folder)
    (tmp_path / "assets" / name).write_text("damaged")
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "doctor"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (1, "")
    assert "Install Bunnybot again" in found(run.stdout, "PROBLEM")


async def test_a_good_token_gives_the_invite_link_and_opens_no_session(stub, capsys):
    assert await report(checks.examine())
    out = capsys.readouterr().out
    assert f"client_id={stub.world.bot.id}" in out and stub.token not in out
    assert (stub.count(), stub.count("get_commands"), stub.gateway.logins) == (2, 1, 0)


@pytest.mark.parametrize(
    ("upset", "cause"),
    [
        (lambda stub: stub.tokens.clear(), "Reset Token"),
        (lambda stub: stub.faults.fail(503), "HTTP 503"),
        (lambda stub: stub.faults.block_address(), "blocked this machine's address"),
        (lambda stub: stub.faults.drop(times=9), "Cannot reach Discord"),
        (lambda stub: stub.faults.delay(0.6), "no answer in time"),
    ],
)
async def test_a_token_that_cannot_be_confirmed_is_a_problem(
    stub, capsys, monkeypatch, upset, cause
):
    monkeypatch.setattr(application, "TOKEN_PATIENCE", 0.4 if "time" in cause else 30)
    upset(stub)
    assert not await report(checks.examine())
    out = capsys.readouterr().out
    assert cause in found(out, "PROBLEM") and stub.token not in out
    assert "database" in found(out, "ok")


@pytest.mark.parametrize(
    ("shards", "seen", "expected", "verdict", "words"),
    [
        ({0, 1}, -90, 200, "ok", "last up at .* UTC, 1 hour ago"),
        ({0, 1}, -1, -1, "warning", "Not running.* 1 minute ago"),
        ({0, 1}, -3000, -10, "warning", "Not running.* 2 days ago"),
        ({0}, 0, 5, "warning", "1 of its 2 shards are not running: 1"),
    ],
    ids=["idle", "shut down", "crashed", "half"],
)
def test_it_says_when_the_bot_was_last_up(doctor, filled, shards, seen, expected, verdict, words):
    async def beat():
        database, now = Database(filled), datetime.now(UTC)
        times = (now + timedelta(minutes=minutes) for minutes in (seen, expected))
        await OutageStore(database).beat(Shards(2, frozenset(shards)), *times)
        await database.close()

    asyncio.run(beat())
    assert re.search(words, found(doctor(filled).out, verdict))


@pytest.fixture
async def answering(monkeypatch, sqlite_url):
    """Starts a server on loopback that answers every request alike, but has no commands."""
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    servers = []

    async def start(body, status=200):
        async def answer(request):
            return web.json_response([] if "commands" in request.path else body, status=status)

        app = web.Application()
        app.router.add_get("/{path:.*}", answer)
        servers.append(WebServer(app))
        await servers[-1].start_server()
        return servers[-1]

    yield start
    for server in servers:
        await server.close()


@pytest.mark.parametrize(
    ("status", "verdict", "words"),
    [(200, "ok", "all is well"), (503, "PROBLEM", "gateway"), (404, "PROBLEM", "another program")],
)
async def test_with_a_health_port_it_asks_the_bot(
    answering, monkeypatch, capsys, status, verdict, words
):
    server = await answering({"gateway": status == 200}, status)
    monkeypatch.setenv("HEALTH_PORT", str(server.port))
    await report(checks.examine())
    assert words in found(capsys.readouterr().out, verdict)
    await server.close()
    await report(checks.examine())
    assert "No bot is running here" in found(capsys.readouterr().out, "warning")


@pytest.mark.parametrize(
    ("more", "verdict", "words"),
    [({}, "warning", "does not answer"), ({"address_blocked_seconds": 90}, "PROBLEM", "2 minutes")],
)
async def test_a_bot_that_cannot_reach_discord_is_not_called_well(
    answering, monkeypatch, capsys, more, verdict, words
):
    server = await answering({"discord_api": False} | more)
    monkeypatch.setenv("HEALTH_PORT", str(server.port))
    await report(checks.examine())
    assert words in found(capsys.readouterr().out, verdict)


def guild_install(scopes, permissions):
    return {"0": {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}}


RIGHT = guild_install(["applications.commands", "bot"], INVITE_PERMISSIONS.value)


@pytest.mark.parametrize(
    ("installs", "verdict", "words"),
    [
        (RIGHT, "ok", "the permissions that it needs(.|\n)*tick User Install"),
        (RIGHT | {"1": {}}, "ok", "User Install is on"),
        (guild_install(["bot"], 8), "ok", "the permissions that it needs"),
        (guild_install(["applications.commands"], 0), "warning", "scope bot, and View Channels"),
        (guild_install(["bot"], INVITE_PERMISSIONS.value - 32768), "warning", "add Attach Files."),
        (None, "warning", "scope bot"),
        ({"1": {}}, "PROBLEM", "tick Guild Install"),
    ],
)
async def test_the_installation_page_is_checked(
    answering, monkeypatch, capsys, installs, verdict, words
):
    server = await answering({"id": "1", "name": "Bunnybot", "integration_types_config": installs})
    monkeypatch.setenv("DISCORD_API_BASE", str(server.make_url("/api/v10")))
    monkeypatch.setenv("DISCORD_TOKEN", "made.up.token")
    await report(checks.examine())
    assert re.search(words, found(capsys.readouterr().out, verdict))


@pytest.mark.parametrize(
    ("portal", "verdict", "words"),
    [
        ({"bot_public": True}, "ok", "Public Bot is on, so anyone"),
        ({"bot_public": False}, "ok", "Public Bot is off"),
        ({"bot_public": False}, "ok", "the invite link above works"),
        ({}, "warning", "no privacy policy"),
        ({"privacy_policy_url": "https://example.org/p"}, "ok", "https://example.org/p"),
    ],
)
async def test_it_says_who_can_add_the_bot_and_where_its_policy_is(
    answering, portal, verdict, words
):
    server = await answering({"id": "1", "name": "Bunnybot"} | portal)
    settings = config.Settings(discord_token="a.b.c", discord_api_base=str(server.make_url("/api")))
    findings = await application.examine_application(settings)
    assert any(each.severity == verdict and words in each.text for each in findings)


async def test_it_says_whether_discord_has_this_releases_commands(sqlite_url, monkeypatch):
    async def verdict():
        settings = config.Settings(discord_token=stub.token, discord_api_base=stub.api_base)
        findings = await application.examine_application(settings)
        return next(each.severity for each in findings if each.topic == "commands")

    async with open_local_bot(sqlite_url, monkeypatch, user_installs=False) as bot:
        stub = bot.stub
        await bot.start()
        assert await verdict() == "ok"
        stub.commands[0]["options"].pop()
        assert await verdict() == "warning"
        assert stub.count("sync_commands") == 1


def test_it_names_the_scripts_that_cannot_be_drawn(doctor, monkeypatch):
    monkeypatch.setattr(checks, "drawable_scripts", lambda: {"Latin": True, "Thai": False})
    assert re.search("in Latin. A name in Thai.*\n.*fonts-noto", found(doctor().out, "warning"))
