"""`/bunny forget-me`, what is deleted by itself, and the operator's contact."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine.records import read_record
from bot.games import RULES
from bot.storage.schema import metadata
from tests.club import DAY, said
from tests.days import forget, idle, stored

NAME = "Zebedee Quill"


@pytest.fixture
def zeb(club):
    return club.member(NAME)


def traces(club, member):
    """What the database's files still hold of this member, byte for byte."""
    file = club.env.bot.desk.database.file
    held = b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*")).lower()
    forms = (member.id.to_bytes(8), str(member.id).encode(), NAME.encode(), b"Pacific/Fiji")
    return [form for form in forms if form.lower() in held]


def edit_database(club, script):
    with closing(sqlite3.connect(club.env.bot.desk.database.file)) as database:
        database.executescript(script)


async def test_forgetting_needs_a_confirmation(club, zeb):
    await club.lobby(players=(zeb,))
    await club.confirm(zeb, await club.run(zeb, "bunny forget-me"), "Cancel")
    assert "in the lobby" in said(await club.run(zeb, "bunny games"))


async def test_a_forgotten_person_leaves_no_byte_behind_and_the_others_games_stay_whole(club, zeb):
    names = ("shelved", "playing", "left", "offered", "lobby", "deserted", "ended", "rematch")
    places = {name: club.guild.create_text_channel(name) for name in names}
    pair = (zeb, club.ann)
    await club.start(players=pair, channel=places["shelved"])
    await idle(club, 30 * DAY)
    await club.run(zeb, "bunny settings", timezone="Pacific/Fiji")
    await club.start(players=(zeb, club.bo))
    await club.finish()
    before, board = await club.exported(), said(await club.run(club.bo, "bunny stats"))
    for name in ("playing", "left", "ended", "rematch"):
        await club.start("happy", players=pair, channel=places[name])
    await club.run(zeb, "happy leave", places["left"])
    await club.confirm(zeb, await club.run(zeb, "happy end", places["ended"]), "End game")
    await club.finish(places["rematch"])
    await club.press(club.ann, "Rematch", places["rematch"])
    await club.start(channel=places["offered"])
    await club.run(club.ann, "drops seat", places["offered"], to=zeb)
    await club.lobby(players=pair, channel=places["lobby"])
    await club.press(zeb, "Add guest", places["lobby"])
    await club.lobby(players=(zeb,), channel=places["deserted"])
    await club.press(zeb, "Leave", places["deserted"])
    assert len(traces(club, zeb)) == 3

    assert "Done" in await forget(club, zeb)
    assert traces(club, zeb) == []

    raw, after = await club.record(), await club.exported()
    assert after == before | {"players": after["players"]}
    assert sorted(after["players"]) == ["Bo", "Former player"]
    assert list(read_record(raw, RULES).positions())[-1].view.outcome() is not None
    bo_only = [line for line in re.sub(r"`\d+`", "", board).split("\n") if NAME not in line]
    assert re.sub(r"`\d+`", "", said(await club.run(club.bo, "bunny stats"))).split("\n") == bo_only
    club.pinged()
    await club.finish(places["playing"])
    await club.run(club.ann, "drops resume", places["shelved"])
    await club.move(places["shelved"])
    await club.press(club.bo, "Join", places["lobby"])
    await club.press(club.ann, "Start", places["lobby"])
    assert len((await stored(club, places["lobby"])).seats) == 2
    assert zeb not in club.pinged()
    assert "No finished games" in said(await club.run(zeb, "bunny stats"))
    assert "UTC" in said(await club.run(zeb, "bunny settings"))
    assert traces(club, zeb) == []


async def test_stray_copies_in_the_files_unused_space_go_too(club, zeb):
    """SQLite leaves such copies now and then, when it moves rows between pages."""
    await club.start(players=(zeb, club.ann))
    edit_database(
        club,
        "PRAGMA secure_delete=OFF; CREATE TABLE moved AS SELECT * FROM seats; DROP TABLE moved",
    )
    await forget(club, zeb)
    assert traces(club, zeb) == []


@pytest.mark.parametrize("has_left", [False, True])
async def test_a_damaged_game_does_not_keep_a_persons_data(club, zeb, has_left):
    await club.start(players=(zeb, club.ann))
    if has_left:
        await club.run(zeb, "drops leave")
    edit_database(club, "UPDATE games SET moves = 'nonsense'")
    assert "Done" in await forget(club, zeb)
    assert traces(club, zeb) == []


async def test_an_ended_game_is_deleted_after_thirty_days(club):
    await club.start()
    tables, key = club.env.bot.desk.tables, (await stored(club)).key
    await club.confirm(club.ann, await club.run(club.ann, "drops end"), "End game")
    await idle(club, 30 * DAY - 1)
    assert await tables.get(key) is not None
    await club.wait(1)
    assert await tables.get(key) is None


async def test_help_shows_the_operators_contact_and_the_way_to_be_forgotten(club):
    text = said(await club.run(club.ann, "bunny help"))
    assert "bunnies@example.org" in text and "/bunny forget-me" in text


def test_the_privacy_page_names_every_stored_column():
    page = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text(encoding="utf-8")
    stored_names = {name for table in metadata.tables.values() for name in table.c.keys()}  # noqa: SIM118
    assert (stored_names | set(metadata.tables)) - set(re.findall(r"`(\w+)`", page)) == set()
