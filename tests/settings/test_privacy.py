"""`/bunny forget-me`, what is deleted by itself, and the operator's contact."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.engine.records import read_record
from bot.games import RULES
from bot.storage.database import MAX_REBUILT, DatabaseDown
from bot.storage.schema import metadata
from bot.tables.service import Tables
from tests.days import forget, idle, stored
from tests.server import DAY, said

NAME = "Zebedee Quill"


@pytest.fixture
def zeb(server):
    return server.member(NAME)


def traces(server, member):
    """What the database's files still hold of this member, byte for byte."""
    file = server.env.bot.services.database.file
    held = b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*")).lower()
    forms = (member.id.to_bytes(8), str(member.id).encode(), NAME.encode(), b"Pacific/Fiji")
    return [form for form in forms if form.lower() in held]


def edit_database(server, script):
    with closing(sqlite3.connect(server.env.bot.services.database.file)) as database:
        database.executescript(script)


async def test_forgetting_needs_a_confirmation(server, zeb):
    await server.lobby(players=(zeb,))
    await server.confirm(zeb, await server.run(zeb, "bunny forget-me"), "Cancel")
    assert "in the lobby" in said(await server.run(zeb, "bunny games"))


@pytest.mark.thorough
async def test_a_forgotten_person_leaves_no_byte_behind_and_the_others_games_stay_whole(
    server, zeb
):
    names = ("shelved", "playing", "left", "offered", "lobby", "deserted", "ended", "rematch")
    places = {name: server.guild.create_text_channel(name) for name in names}
    pair = (zeb, server.ann)
    await server.start(players=pair, channel=places["shelved"])
    await idle(server, 30 * DAY)
    await server.run(zeb, "bunny settings", timezone="Pacific/Fiji")
    await server.start(players=(zeb, server.bo))
    await server.finish()
    before, board = await server.exported(), said(await server.run(server.bo, "bunny stats"))
    for name in ("playing", "left", "ended", "rematch"):
        await server.start("happy", players=pair, channel=places[name])
    await server.press(zeb, "Leave", places["left"])
    await server.end(zeb, places["ended"])
    await server.finish(places["rematch"])
    await server.press(server.ann, "Rematch", places["rematch"])
    await server.start(channel=places["offered"])
    await server.offer_seat(server.ann, zeb, places["offered"])
    await server.lobby(players=pair, channel=places["lobby"])
    await server.press(zeb, "Add guest", places["lobby"])
    await server.lobby(players=(zeb,), channel=places["deserted"])
    await server.press(zeb, "Leave", places["deserted"])
    assert len(traces(server, zeb)) == 3

    assert "Done" in await forget(server, zeb)
    assert traces(server, zeb) == []

    raw, after = await server.record(), await server.exported()
    assert after == before | {"players": after["players"]}
    assert sorted(after["players"]) == ["Bo", "Former player"]
    assert list(read_record(raw, RULES).positions())[-1].view.outcome() is not None
    bo_only = [line for line in re.sub(r"`\d+`", "", board).split("\n") if NAME not in line]
    assert (
        re.sub(r"`\d+`", "", said(await server.run(server.bo, "bunny stats"))).split("\n")
        == bo_only
    )
    server.pinged()
    await server.finish(places["playing"])
    await server.from_games(server.ann, "Play it here", places["shelved"])
    await server.move(places["shelved"])
    await server.press(server.bo, "Join", places["lobby"])
    await server.press(server.ann, "Start", places["lobby"])
    assert len((await stored(server, places["lobby"])).seats) == 2
    assert zeb not in server.pinged()
    assert "No finished games" in said(await server.run(zeb, "bunny stats"))
    assert "UTC" in said(await server.run(zeb, "bunny settings"))
    assert traces(server, zeb) == []


@pytest.mark.parametrize("is_large", [False, True])
async def test_stray_copies_in_the_files_unused_space_go_too(server, zeb, is_large):
    """SQLite leaves such copies now and then, when it moves rows between pages."""
    await server.start(players=(zeb, server.ann))
    edit_database(
        server,
        "PRAGMA secure_delete=OFF; CREATE TABLE moved AS SELECT * FROM seats; DROP TABLE moved",
    )
    with patch("bot.storage.database.MAX_REBUILT", 0 if is_large else MAX_REBUILT):
        await forget(server, zeb)
    if is_large:
        await server.restart()
    assert traces(server, zeb) == []


@pytest.mark.parametrize("has_left", [False, True])
async def test_a_damaged_game_does_not_keep_a_persons_data(server, zeb, has_left):
    await server.start(players=(zeb, server.ann))
    if has_left:
        await server.press(zeb, "Leave")
    edit_database(server, "UPDATE games SET moves = 'nonsense'")
    assert "Done" in await forget(server, zeb)
    assert traces(server, zeb) == []


@pytest.mark.logs_errors
async def test_forgetting_that_is_cut_short_says_so_and_a_second_press_finishes_it(server, zeb):
    await server.start(players=(zeb, server.ann))
    with patch.object(server.env.bot.services.database, "scrub", side_effect=DatabaseDown):
        assert "may not have gone through" in await forget(server, zeb)
    assert "Done" in await forget(server, zeb)
    assert traces(server, zeb) == []


async def test_a_manager_is_not_shown_the_games_of_a_channel_that_is_hidden_from_them(server, zeb):
    role = server.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    manager, hidden = server.member("Max", roles=[role]), server.guild.create_text_channel("staff")
    await server.start(players=(zeb, server.bo), channel=hidden)
    await server.run(zeb, "league new", hidden, name="Secret Santa")
    await server.start(players=(server.ann, server.cy))
    closed = Overwrite(manager.id, 1, allow=0, deny=discord.Permissions(view_channel=True).value)
    server.env.backend.set_overwrite(hidden.id, closed)
    await server.env.settle()
    listing = said(await server.run(manager, "bunny-admin games"))
    assert "Ann" in listing and "1 more" in listing
    assert NAME not in listing and "Santa" not in listing


async def test_an_ended_game_is_deleted_after_thirty_days(server):
    await server.start()
    tables, key = server.env.bot.services[Tables], (await stored(server)).key
    await server.end(server.ann)
    await idle(server, 30 * DAY - 1)
    assert await tables.get(key) is not None
    await server.wait(1)
    assert await tables.get(key) is None


async def test_help_shows_the_operators_contact_and_the_way_to_be_forgotten(server):
    text = said(await server.run(server.ann, "bunny help"))
    assert "bunnies@example.org" in text and "/bunny forget-me" in text


async def test_help_links_the_applications_privacy_policy_if_it_has_one(server):
    assert "Privacy policy" not in said(await server.run(server.ann, "bunny help"))
    server.env.bot.application.privacy_policy_url = "https://example.org/our_privacy"
    assert "<https://example.org/our_privacy>" in said(await server.run(server.ann, "bunny help"))


def test_the_privacy_page_names_every_stored_column():
    page = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text(encoding="utf-8")
    stored_names = {name for table in metadata.tables.values() for name in table.c.keys()}  # noqa: SIM118
    assert (stored_names | set(metadata.tables)) - set(re.findall(r"`(\w+)`", page)) == set()
