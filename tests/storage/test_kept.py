"""What each released version stored opens in this one, and its games go on."""

import json
import shutil
from datetime import datetime, timedelta

import pytest

from bot.cli.admin import repost_all
from bot.config import Settings
from bot.engine.protocol import play_all
from bot.settings.model import Preferences
from bot.settings.store import PeopleStore
from bot.storage.address import parse_address
from bot.storage.backup import back_up
from bot.storage.migrations import revisions
from bot.tables.model import Status
from bot.tables.rules import clock
from bot.tables.service import Tables
from tests.postgres import KINDS, new_url
from tests.server import DAY, HOUR, MINUTE, open_server, said
from tests.shortcuts import first
from tests.storage.databases import file_of, fill, kept_notes
from tests.storage.keep import KEPT, SUFFIXES, facts, facts_apart, open_kept_server


async def move_to(server, url, down_for=0):
    server.settings = Settings(database_url=url)
    await server.restart(down_for)
    return server.env.bot.services[Tables]


async def back_up_server(server, file):
    await back_up(parse_address(server.settings.database_url), file)
    return file


@pytest.fixture
async def kept_server(sqlite_url, shortcuts):
    async with open_kept_server(sqlite_url) as server:
        yield server


def test_every_schema_version_has_its_kept_files():
    wanted = {revision + suffix for revision in revisions() for suffix in SUFFIXES}
    assert {path.name for path in KEPT.iterdir()} == wanted, "run python -m tests.storage.keep"


@pytest.mark.parametrize("revision", first(1, reversed(revisions())))
@pytest.mark.parametrize(
    ("suffix", "kind"), first(1, [(".sqlite", "sqlite"), (".backup", KINDS[-1])])
)
async def test_a_kept_database_opens_whole_and_plays_on(
    kept_server, tmp_path, revision, suffix, kind
):
    server, notes, url = kept_server, kept_notes(revision), new_url(kind, tmp_path, "kept")
    if suffix == ".sqlite":
        shutil.copy(KEPT / f"{revision}{suffix}", file_of(url))
    else:
        await fill(url, KEPT / f"{revision}{suffix}")
    games, channels = notes["games"], server.channels
    assert [channels[name].id for name in games] == [game["channel"] for game in games.values()]
    await server.wait_until(datetime.fromisoformat(notes["now"]) + timedelta(hours=1))
    tables = await move_to(server, url)

    for game in games.values():
        assert json.loads(json.dumps(facts(await tables.get(game["key"])))) == game["facts"]
    if revision != "0001":
        assert json.loads(json.dumps(await facts_apart(server))) == notes["apart"]
    assert await server.env.bot.services[PeopleStore].preferences(server.cy.id) == Preferences(
        time_zone="Europe/Paris", quiet_from=22 * 60, quiet_until=7 * 60
    )
    for name in ("finished-drops", "finished-happy"):
        await server.run(server.ann, "bunny board", channels[name])
        record = await server.exported(channel=channels[name])
        assert record["moves"] == games[name]["facts"]["moves"]

    await server.from_games(server.ann, "Play it here", channels["shelved"])
    for name in ("lobby", "drops", "own-deck", "happy"):
        await server.run(server.ann, "bunny board", channels[name])
    await server.press(server.ann, "Start", channels["lobby"])
    assert (await tables.get(games["lobby"]["key"])).status is Status.PLAYING
    for name in ("shelved", "drops", "own-deck", "happy"):
        await server.move(channels[name])
        moves, before = (await tables.get(games[name]["key"])).moves, games[name]["facts"]["moves"]
        assert list(moves[: len(before)]) == before != list(moves)
    await server.finish(channels["drops"])


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_a_whole_game_outlasts_a_restart_and_a_crash(database_url, shortcuts, game):
    async with open_server(database_url) as server:
        await server.start(game)
        for crash in (False, True):
            await server.move()
            board = server.current().id
            await server.restart(HOUR, crash=crash)
            assert server.current().id == board
        await server.finish()
        table = await server.env.bot.services[Tables].last_in(server.channel.id, [Status.FINISHED])
        outcome = play_all(table.dealt.start(), (await server.exported())["moves"]).view.outcome()
        assert outcome is not None and outcome == table.view.outcome()


@pytest.mark.parametrize(
    ("pace", "used", "down_for"),
    first(1, [("live", 4 * MINUTE, 9 * MINUTE), ("live", 0, 4 * MINUTE), ("daily", HOUR, 3 * DAY)]),
)
async def test_the_time_between_backup_and_restore_costs_no_turn(
    server, tmp_path, pace, used, down_for
):
    await server.start(pace=pace)
    await server.wait(used)
    table = await server.env.bot.services[Tables].active_in(server.channel.id)
    left = clock.deadline(table) - server.env.now()
    url = new_url(KINDS[-1], tmp_path, "restored")
    await fill(url, await back_up_server(server, tmp_path / "backup"))

    tables = await move_to(server, url, down_for)
    table = await tables.active_in(server.channel.id)
    assert table.moves == ()
    assert clock.deadline(table) - server.env.now() >= left
    await server.move()
    assert len((await tables.active_in(server.channel.id)).moves) == 1


async def test_a_restore_under_a_running_bot_costs_no_turn_either(server, tmp_path, monkeypatch):
    await server.start(pace="live")
    backup = await back_up_server(server, tmp_path / "backup")
    url = new_url(KINDS[-1], tmp_path, "restored")
    tables = await move_to(server, url, DAY)
    monkeypatch.setattr(
        "bot.storage.backup.datetime", type("Clock", (), {"now": lambda _: server.env.now()})
    )
    await fill(url, backup)
    table = await tables.active_in(server.channel.id)
    assert clock.deadline(table) - server.env.now() >= timedelta(minutes=5)


async def test_reposting_shows_the_restored_board_and_tells_its_mover(server, tmp_path):
    await server.start()
    mover, backup = server.mover(), await back_up_server(server, tmp_path / "backup")
    await server.move()
    undone, url = server.current(), new_url(KINDS[-1], tmp_path, "restored")
    await fill(url, backup)
    assert await repost_all(url, server.env.now) == 1

    server.pinged()
    await move_to(server, url)
    await server.wait(1)
    assert server.pinged() == [mover] == [server.mover()]
    assert "out of date. Use" in said(await mover.click(undone, label="Row 1"))
    (left,) = [message for message in server.messages() if message.id == undone.id]
    assert (left.content, left.components) == (undone.content, [])
    assert said(await server.move()) == ""
