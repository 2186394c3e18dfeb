"""What each release left half done goes on here, and the buttons that it posted still work.

`released/leave.py` sets the scenes, each in a channel of its name.
"""

import json
import logging
import lzma
import re
import zlib
from datetime import datetime
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
import sqlalchemy as sa

from bot.chat.buttons import read_press
from bot.config import Settings
from bot.engine.records import read_record, result_of, seal_of, write_record
from bot.games import GAMES
from bot.opponents.levels import Level
from bot.storage.address import parse_address
from bot.storage.backup import back_up
from bot.tables.service import Tables
from tests.postgres import KINDS, new_url
from tests.server import DAY, MINUTE, buttons, private, said
from tests.shortcuts import first
from tests.storage.databases import file_of, fill, rows_of, sql
from tests.storage.keep import open_kept_server
from tests.storage.released.leave import MODERATING, press, put

RELEASED = Path(__file__).with_name("released")
SCHEMAS = ("0001", "0002", "0003")
STORED = {
    "moves": "SELECT key, moves FROM games WHERE moves <> ''",
    "status": "SELECT key, status FROM games",
    "seats": "SELECT game_key, number, user_id, name, presence, level, offered_to FROM seats",
    "daily": "SELECT number, user_id, moves FROM daily_plays WHERE moves <> ''",
    "entrants": "SELECT league_key, user_id FROM league_entrants",
}
DOES = {
    "moves": "move confirm finish whole-turn",
    "status": "start rematch thread new computer practice end leave-game league-start league-end "
    "challenge-accept challenge-decline challenge-withdraw",
    "seats": "join leave add-computer add-guest animal level remove accept lend take-back vote "
    "decline eject forget",
    "daily": "daily-move daily-confirm",
    "entrants": "league-join league-leave",
}
"""The actions that must change each of those."""
SAYS = {
    "(daily-)?(hand|describe)|cards-of": "score|To move|wins",
    "(daily-)?how-to-play|lesson-.*": "^## ",
    "(daily-)?review": "Review for",
    "(daily-)?review-page": r"Round \d",
    "history-.*": r"move \d of 2",
    "hint": "I would take",
    "focus": "Pull",
    "cancel": "Cancelled",
    "show": "Practice",
    "daily-(play|show|standings)": "Daily deal, day",
    "daily-best": "The best game",
    "daily-share|show-(stats|profile)": "It is posted",
    "stats": "results|leaderboard",
    "commands": "Two small board games",
    "deck-template": "spreadsheet",
    "(remove|eject|first)-menu": "Who ",
    "seat-menu": "Bunny Drops",
    "first": "starts",
    "summary-off": "summary: off",
    "league-games": "Your games in",
    "league-(group|pick|text)": "Season 1|Game night 1",
    "league-next": "organiser",
}
"""What the other actions answer."""
STARS = """
    SELECT count(*), count(*) + count(*) FILTER (WHERE won) + count(*) FILTER (WHERE score >= par)
    FROM daily_plays JOIN daily_days USING (guild_id, number)
    WHERE score IS NOT NULL GROUP BY user_id
"""
RESULTS = json.loads((RELEASED / "results.json").read_text())
"""What each release's own `result_of` made of its records."""


def notes_of(schema):
    return json.loads(lzma.decompress((RELEASED / f"{schema}.json.xz").read_bytes()))


def rebuild_discord(server, notes):
    backend, guild = server.env.backend, server.guild
    mods = guild.create_role("Mods", permissions=MODERATING)

    def with_id(id_):
        return patch.object(backend, "snowflake", count(id_).__next__)

    for id_, name in notes["members"]:
        with with_id(id_):
            server.member(name, roles=[mods] if name == "Mod" else [])
    for name, (id_, *threads) in notes["channels"].items():
        with with_id(id_):
            server.channels[name] = guild.create_text_channel(name)
        for thread in threads:
            with with_id(thread):
                backend.create_thread(id_, "Game", backend.bot_user.id, broadcast=False)
    for message in notes["messages"]:
        put(backend, message)


async def restore(schema, suffix, url):
    if suffix == ".backup":
        await fill(url, RELEASED / f"{schema}{suffix}")
    else:
        file_of(url).write_bytes(lzma.decompress((RELEASED / f"{schema}{suffix}").read_bytes()))


@pytest.fixture(params=first(1, [(".sqlite.xz", "sqlite"), (".backup", KINDS[-1])]), ids="-".join)
async def upgraded(request, schema, sqlite_url, tmp_path, shortcuts, caplog):
    """The server of that release, a minute after it stopped."""
    (suffix, kind), notes = request.param, notes_of(schema)
    url = new_url(kind, tmp_path, "released")
    await restore(schema, suffix, url)
    async with open_kept_server(sqlite_url) as server:
        await server.wait_until(datetime.fromisoformat(notes["now"]))
        await server.wait(1)
        rebuild_discord(server, notes)
        server.settings = Settings(database_url=url)
        await server.restart(MINUTE)
        yield server
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [r.getMessage() for r in records if r.levelno >= logging.ERROR] == []


async def stored(server, query):
    return set(map(tuple, await server.env.bot.services.database.read(sa.text(query))))


def action_of(note):
    return read_press(note["data"]["custom_id"]).action


async def press_old(server, schema, action):
    return await press(
        server, next(n for n in notes_of(schema)["presses"] if action_of(n) == action)
    )


async def play_out(server, channel):
    """Its first move is on the board that the release posted."""
    assert not server.is_over(channel)
    return await server.finish(channel)


async def play_night(server):
    """Nobody may dawdle here, or the computer moves for them in the middle of a test."""
    night = server.channels["night"]
    (thread,) = night.threads
    await play_out(server, thread)
    await server.wait(2 * MINUTE - 30)
    await play_out(server, thread)
    return server.messages(night)[-1]


@pytest.mark.thorough
@pytest.mark.parametrize("schema", SCHEMAS)
async def test_every_button_that_it_posted_still_does_its_job(upgraded, schema):
    server = upgraded
    if schema == "0003":
        await play_night(server)
    for note in notes_of(schema)["presses"]:
        action, message = action_of(note), note["message"]
        if query := next((STORED[name] for name in DOES if action in DOES[name].split()), None):
            before = await stored(server, query)
            assert (await press(server, note)).acknowledged
            assert await stored(server, query) != before, action
        else:
            replies = [reply.content for reply in private(await press(server, note))]
            answer = "\n".join(text for text in replies if text != message["content"]) or replies[0]
            (wanted,) = [text for actions, text in SAYS.items() if re.fullmatch(actions, action)]
            assert re.search(wanted, answer, re.MULTILINE), (action, answer)


@pytest.mark.parametrize("schema", first(1, SCHEMAS[::-1]))
async def test_every_deal_still_has_the_seal_that_was_posted(upgraded, schema):
    checked, tables = 0, upgraded.env.bot.services[Tables]
    keys = await stored(upgraded, "SELECT key, channel_id FROM games WHERE deal IS NOT NULL")
    for message in notes_of(schema)["messages"]:
        if posted := re.search(r"[0-9a-f]{64}", message["content"]):
            here = [await tables.get(key) for key, id_ in keys if id_ == message["channel_id"]]
            if here:  # else it is a daily deal's
                assert posted[0] in [seal_of(table.dealt, table.salt) for table in here]
                checked += 1
    assert checked >= 10


@pytest.mark.thorough
@pytest.mark.parametrize("schema", SCHEMAS)
async def test_a_vote_is_carried_by_one_ballot_from_before_and_one_from_after(upgraded, schema):
    assert "The computer is playing" in said(await press_old(upgraded, schema, "vote"))
    for name in ("vote", "drops", "happy-focus"):
        await play_out(upgraded, upgraded.channels[name])


@pytest.mark.thorough
@pytest.mark.parametrize("schema", SCHEMAS[2:])
async def test_a_night_reaches_its_podium_and_a_challenge_its_result(upgraded, schema):
    podium = await play_night(upgraded)
    assert "👑" in podium.content and "Another night" in buttons(podium)
    await press_old(upgraded, schema, "challenge-accept")
    assert "Rematch" in buttons(await play_out(upgraded, upgraded.channels["challenge-accept"]))


@pytest.mark.thorough
@pytest.mark.parametrize("schema", SCHEMAS[1:])
async def test_a_season_and_a_daily_week_are_crowned_with_what_came_before(upgraded, schema):
    server, season, daily = upgraded, upgraded.channels["season"], upgraded.channels["daily"]
    for thread in season.threads[2:]:
        await play_out(server, thread)
    (final,) = [m for m in server.messages(season) if "Next season" in buttons(m)]
    assert "👑" in final.content and final.attachments[0].description.count("games 4.") == 4

    for moves_left, then in ((4, 4 * DAY), (8, DAY)):  # Wednesday's try, and Sunday's
        (board,) = private(await server.run(server.ann, "drops daily", daily))
        for _ in range(moves_left):
            board = (await server.ann.click(board, label="Row 1")).response
        assert "Share" in buttons(board)
        await server.wait(then)
    totals = await stored(server, STARS)
    assert sorted(days for days, _ in totals) == [3, 4]
    assert f"with {max(stars for _, stars in totals)} ⭐" in server.messages(daily)[-1].content


@pytest.mark.parametrize("schema", SCHEMAS)
def test_an_exported_record_keeps_its_seal_and_its_result(schema):
    rules = {name: game.rules for name, game in GAMES.items()}
    for game, text in notes_of(schema)["records"].items():
        record = read_record(text.encode(), rules)
        assert record.salt and json.loads(write_record(record)) == json.loads(text)
        assert result_of(record.replay()) == RESULTS[schema][game]


@pytest.mark.parametrize("by_computer", [False, True], ids=["1.0", "1.1 and 1.2"])
def test_the_program_that_the_released_docs_show_still_runs(by_computer):
    game, chance = GAMES["drops"], Random(1)
    position = game.components().deal(2, None, chance).start()
    while position.view.to_move is not None:
        view = position.view
        move = game.choose(view, Level.NORMAL, chance) if by_computer else view.legal_moves()[0]
        position = position.play(move)
    result = position.view.outcome().as_json()
    assert result["winners"] and len(result["seats"]) == 2


DAMAGES = [
    "moves = 'nonsense'",
    "moves = 'row 1'",
    "deal = x'0badf00d'",
    f"deal = x'{zlib.compress(b'[]').hex()}'",
    "deal = NULL",
    "game = 'chess'",
    "news = '{'",
    "news = '[7]', credits = '[]'",
    """credits = '{"others": {"0": 99}, "begun": 1}'""",
]


@pytest.mark.thorough
@pytest.mark.parametrize("status", ["playing", "finished", "ended"])
async def test_damaged_rows_neither_stop_the_upgrade_nor_are_lost(database_url, tmp_path, status):
    old = f"sqlite:///{tmp_path / 'damaged.db'}"
    await restore("0003", ".sqlite.xz", old)
    nth = (
        "SELECT key FROM games WHERE moves <> '' AND venue <> 'private' ORDER BY key LIMIT 1 OFFSET"
    )
    change = f"UPDATE games SET status = '{status}', rated = true, stays_rated = true"
    for number, damage in enumerate(DAMAGES):
        sql(old, f"{change}, {damage} WHERE key = ({nth} {number + 1})")
    sql(
        old,
        f"""{change} WHERE key = ({nth} 0);
        DELETE FROM seats WHERE number = 0 AND game_key = ({nth} 0);
        UPDATE daily_days SET deal = x'0badf00d' WHERE number = 1;
        UPDATE daily_plays SET moves = 'nonsense' WHERE number = 2""",
    )
    await back_up(parse_address(old), tmp_path / "damaged.backup")

    await fill(database_url, tmp_path / "damaged.backup")
    before, after = await rows_of(old), await rows_of(database_url)
    for table in ("games", "seats", "daily_days", "daily_plays"):
        assert len(after[table]) == len(before[table]) > 0
