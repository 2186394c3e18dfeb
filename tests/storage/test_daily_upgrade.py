"""What release 1.2.0 stored of the daily deal carries over to stars and summaries."""

import shutil
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.daily import rules
from bot.daily.store import PlayStore
from bot.engine.drops.lines import LINES
from bot.settings.store import ServerStore
from bot.storage.address import parse_address
from bot.storage.database import Database
from bot.storage.migrations import migrate
from tests.chance import dealer_of
from tests.days import NEW_YEAR
from tests.storage.databases import file_of, sql
from tests.storage.keep import KEPT


def played(day, first, later):
    position = rules.take(day, rules.dealt(day).start(), first)
    while position.view.to_move is not None:
        line = later or rules.choose_line(position.view, rules.Level.NORMAL, Random(0))
        position = rules.take(day, position, line)
    return position


async def test_a_stored_try_that_beat_the_computer_gets_its_star(sqlite_url):
    shutil.copy(KEPT / "0003.sqlite", file_of(sqlite_url))
    day = replace(rules.first_day(1, NEW_YEAR, "UTC"), played=True)
    rules.deal(day, dealer_of())
    ends = [played(day, *lines) for lines in product(LINES, ("row 1", None))]
    tries = ", ".join(
        f"(1, 1, {n}, '{','.join(end.moves)}', 5, 1, 0)" for n, end in enumerate(ends)
    )
    sql(
        sqlite_url,
        f"""UPDATE daily_days SET guild_id = 1, number = 1, played = 1, deal = x'{day.deal.hex()}'
        WHERE key = (SELECT min(key) FROM daily_days);
        INSERT INTO daily_plays (guild_id, number, user_id, moves, score, streak, shared)
        VALUES {tries}, (1, 1, 99, 'damaged', 5, 1, 0)""",
    )
    await migrate(parse_address(sqlite_url))
    database = Database(sqlite_url)
    won = [(await PlayStore(database).get(day, n)).won for n in (*range(len(ends)), 99)]
    await database.close()
    assert won == [*(tuple(end.view.outcome().winners) == (0,) for end in ends), False]
    assert True in won


@pytest.mark.parametrize(
    ("saved", "is_on"),
    [
        ("welcomed = 1", True),
        ("summary_channel_id = 9", True),
        ("welcomed = 0", False),
        ("time_zone = 'Europe/Berlin'", False),
        ("threads = 1", False),
    ],
)
async def test_saved_settings_without_a_channel_start_with_the_summary_off(
    sqlite_url, saved, is_on
):
    shutil.copy(KEPT / "0003.sqlite", file_of(sqlite_url))
    sql(
        sqlite_url,
        f"""INSERT INTO servers (guild_id, time_zone, language, pace, threads, decks, welcomed)
        VALUES (1, 'UTC', 'en', 'relaxed', 0, 1, 1); UPDATE servers SET {saved}""",
    )
    await migrate(parse_address(sqlite_url))
    database = Database(sqlite_url)
    settings = await ServerStore(database).settings(1)
    await database.close()
    assert settings.summaries == is_on
