"""Stored leagues: races, backups, erasure and `doctor`."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from bot.leagues.doctor import examine_leagues
from bot.leagues.model import Fixture, Holdup, Title
from bot.leagues.rules import sign_up
from bot.leagues.schema import league_entrants, leagues
from bot.leagues.store import LeagueStore
from bot.runtime.erasure import RemovalStore
from bot.storage.address import parse_address
from bot.storage.backup import back_up, restore_from
from bot.storage.database import Conflict, Database
from bot.storage.migrations import migrate, rebuilding, tables_at, upgrade
from tests.empty import make_empty
from tests.leagues.seasons import NOW, dealt, members, night_of, play_all, signed_up, started
from tests.postgres import database_url  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await make_empty(database_url)
    yield database
    await database.close()


@pytest.fixture
def store(database):
    return LeagueStore(database)


async def test_a_crowd_that_joins_at_once_all_get_in(database):
    stores = [LeagueStore(database, lambda: NOW) for _ in range(2)]
    await stores[0].commit(league := signed_up([]))
    copies = [await stores[0].get(league.key) for _ in range(30)]
    await asyncio.gather(
        *(stores[m.id % 2].apply(copies.pop(), sign_up.join, m) for m in members(30))
    )
    entrants = (await stores[0].get(league.key)).entrants
    assert sorted(entrant.user_id for entrant in entrants) == list(range(1, 31))


async def test_a_channel_holds_one_open_league(store):
    await store.save(play_all(started(4), strength=abs))
    await store.save(newer := signed_up([]))
    with pytest.raises(Conflict):
        await store.save(signed_up([]))
    assert await store.newest_in(newer.channel_id) == newer


async def test_a_games_ending_cannot_be_overwritten_by_an_older_copy_of_its_league(database, store):
    await store.save(league := started(4))
    await database.write(*LeagueStore(database).on_ending(dealt(league, 0), NOW))
    with pytest.raises(Conflict):
        await store.save(league)
    fresh = await store.get(league.key)
    assert (fresh.unscored, fresh.due_at) == (True, NOW)


@pytest.mark.parametrize("start", [started, night_of])
async def test_a_backup_restores_a_league(database, store, tmp_path, start):
    await store.save(league := play_all(start(8), strength=abs))
    await back_up(database.url, tmp_path / "backup")
    address = f"sqlite:///{tmp_path / 'restored.db'}"
    with (tmp_path / "backup").open("rb") as file:
        await restore_from(file, parse_address(address))
    restored = Database(address)
    try:
        assert await LeagueStore(restored).get(league.key) == league
    finally:
        await restored.close()


async def test_erasing_a_server_erases_its_leagues_and_their_players(database, store):
    await store.save(league := started(4))
    removals = RemovalStore(database)
    await removals.note_removal(league.guild_id, NOW)
    await removals.erase_guild(league.guild_id)
    assert [await database.read(t.select()) for t in (leagues, league_entrants)] == [[], []]


@pytest.mark.parametrize(
    ("change", "severity", "words"),
    [
        ({}, "ok", "1 league in progress"),
        ({"holdup": Holdup.TOO_MANY}, "warning", "too many threads"),
        ({"failures": 9}, "warning", "keeps failing"),
        ({"due_at": datetime.now(UTC) - timedelta(hours=1)}, "warning", "overdue"),
        ({"fixtures": sa.text("'nonsense'")}, "PROBLEM", "unreadable"),
        ({"fixtures": [Fixture(0, (9,))]}, "PROBLEM", "unreadable"),
    ],
)
async def test_doctor_says_what_is_wrong(database_url, database, store, change, severity, words):
    await store.save(night_of(4) if "due_at" in change else started(4))
    await database.write(leagues.update().values(version=2, **change))
    (finding,) = await examine_leagues(database_url)
    assert finding.severity == severity and words in finding.text


async def test_a_season_that_ended_under_schema_0002_has_its_champion(database, store, tmp_path):
    await store.save(league := play_all(started(8), strength=abs))
    url = parse_address(address := f"sqlite:///{tmp_path / 'old.db'}")
    async with rebuilding(url) as connection:
        await upgrade(connection, "0002")
        for old in (table for table in tables_at("0002") if table.name.startswith("league")):
            rows = await database.read(sa.select(*map(sa.column, old.c.keys())).select_from(old))
            await connection.execute(old.insert(), [row._asdict() for row in rows])
    await migrate(url)
    upgraded = Database(address)
    try:
        titles = await LeagueStore(upgraded).champions([league.key])
    finally:
        await upgraded.close()
    assert titles == [Title("Spring", 1, False, 4, "Player 4", league.channel_id)]
