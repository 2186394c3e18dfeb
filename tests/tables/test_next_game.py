"""After a move, a private line leads to the next game that waits for the mover."""

import shutil
import sqlite3
from contextlib import closing

import sqlalchemy as sa

from bot.storage.address import parse_address
from bot.storage.database import Database
from bot.storage.migrations import migrate
from bot.tables.rules import timers
from bot.tables.store import TableStore
from tests.server import HOUR, private
from tests.storage.databases import file_of
from tests.storage.keep import KEPT


async def anns_turn(server, name, **options):
    channel = server.guild.create_text_channel(name)
    await server.start(channel=channel, **options)
    if server.mover(channel) is not server.ann:
        await server.move(channel)
    return channel


async def test_five_games_are_played_by_their_links_the_most_urgent_first(server):
    channels = []
    for number, pace in enumerate(("relaxed", "relaxed", "daily", "daily", "relaxed")):
        channels.append(await anns_turn(server, f"game-{number}", pace=pace))
        await server.wait(HOUR)
    server.pinged()
    here, visited = channels[4], []
    for left in (4, 3, 2, 1):
        (line,) = private(await server.move(here))
        assert line.content.startswith(f"{left} more game")
        (button,) = line.message.components[0].children
        here = next(each for each in channels if f"/{each.id}/" in button.url)
        assert button.label == "Next game" and button.url.endswith(f"/{server.current(here).id}")
        visited.append(channels.index(here))
    assert visited == [2, 3, 0, 1]
    assert not private(await server.move(here))
    assert server.ann not in server.pinged()


async def test_the_line_costs_a_move_one_more_query(server):
    here, _ = [await anns_turn(server, name) for name in ("one", "two")]
    heard, engine = [], server.env.bot.services.database.engine
    sa.event.listen(engine, "before_cursor_execute", lambda *given: heard.append(given[2]))
    assert private(await server.move(here))
    assert [statement.split()[0] for statement in heard] == ["SELECT", "UPDATE", "UPDATE", "SELECT"]


async def test_half_a_turn_and_a_practice_game_bring_no_line(server):
    await anns_turn(server, "cards")
    await server.run(server.ann, "drops practice")
    await server.start("happy", players=[server.ann])
    assert not private(await server.press(server.ann, "Roll"))
    (line,) = private(await server.press(server.ann, "Pull for me"))
    assert line.content == "1 more game waits for you."


async def test_an_upgrade_finds_whom_each_stored_game_waits_for(sqlite_url):
    shutil.copy(KEPT / "0003.sqlite", file_of(sqlite_url))
    await migrate(parse_address(sqlite_url))
    with closing(sqlite3.connect(file_of(sqlite_url))) as connection:
        keys = [key for (key,) in connection.execute("SELECT key FROM games")]
    database = Database(sqlite_url)
    tables = [await TableStore(database).get(key) for key in keys]
    await database.close()
    migrated = [table.waits_for for table in tables]
    for table in tables:
        timers.schedule(table, table.moved_at, "")
    assert migrated == [table.waits_for for table in tables] and any(migrated)
