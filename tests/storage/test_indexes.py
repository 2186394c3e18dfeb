"""With 100,000 games stored, no query of the stores reads them all."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.chat.model import Member
from bot.daily.model import Play
from bot.daily.store import DayStore, PlayStore
from bot.leagues.model import Entrant
from bot.leagues.store import LeagueStore
from bot.profiles.store import ProfileStore
from bot.runtime.erasure import RemovalStore
from bot.settings.store import PeopleStore
from bot.storage.database import long_transaction
from bot.storage.outages import OutageStore
from bot.storage.versioned import Shards
from bot.tables.model import ACTIVE, Seat, Status
from bot.tables.store import TableStore

NOW, SHARDS = datetime(2026, 1, 1, tzinfo=UTC), Shards(2, frozenset({0}))
GUILD = 10 << 22

# A tenth are unfinished, on 2,000 servers, among 20,000 people.
FILL = (
    """WITH RECURSIVE n(i) AS
        (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < 99999)
    INSERT INTO games (key, game, status, version, guild_id, channel_id, holds_channel, due_at,
        pace, hints, rated, host_told, created_at, moved_at, clock_since, clock_used, told_from,
        told_until, failures, outbox, waiting, news, moves, outages)
    SELECT 'k' || i, 'drops', CASE WHEN i < 10000 THEN 'playing' ELSE 'finished' END, 1,
        (i % 2000 + 2) * 4194304, i % 10000, CASE WHEN i < 10000 THEN i END,
        CASE WHEN i < 10000 THEN 1800000000000000 + i END,
        'daily', false, true, true, i, i, i, 0, 0, 0, 0, '[]', '{}', '[]', '', '' FROM n""",
    """INSERT INTO seats (game_key, number, user_id, name, username, guest, level, presence, missed)
    SELECT key, number, (moved_at * 2 + number) % 20000, 'Ann', '', false, 'normal', 'here', 0
    FROM games, (SELECT 0 AS number UNION ALL SELECT 1) AS numbers""",
    """INSERT INTO people (id, confirm, time_zone, reminders, by_dm)
    SELECT DISTINCT user_id, false, 'UTC', true, false FROM seats""",
    """INSERT INTO results (game_key, user_id, guild_id, game, ended_at, place, won)
    SELECT key, user_id, guild_id, game, moved_at, 1, true FROM seats JOIN games ON key = game_key
    WHERE moved_at BETWEEN 10000 AND 30000""",
    # Ten days on each server, of which the last is open, and five leagues that are over.
    """INSERT INTO daily_days (guild_id, number, key, version, opens_at, closes_at, closed, excused,
        played, streak_before, idle_before, due_at, outbox, failures)
    SELECT guild_id, moved_at / 2000 + 1, key, 1, 0, 1, moved_at < 18000, false, true, 0, 0,
        CASE WHEN moved_at >= 18000 THEN 1800000000000000 END, '[]', 0
    FROM games WHERE moved_at < 20000""",
    """INSERT INTO daily_plays (guild_id, number, user_id, moves, score, streak, shared)
    SELECT guild_id, number, guild_id / 4194304, '', 3, 1, false FROM daily_days""",
    """INSERT INTO daily_names SELECT DISTINCT guild_id, user_id, 'Ann', '' FROM daily_plays""",
    """INSERT INTO leagues (key, version, guild_id, channel_id, name, season, stage, days, language,
        organiser_id, created_at, ends_at, fixtures, unscored, holdups_told, refusals, outbox,
        failures)
    SELECT key, 1, guild_id, channel_id, 'Spring', 1, 'finished', 30, 'en', moved_at, 0, 0, '[]',
        false, '[]', 0, '[]', 0 FROM games WHERE moved_at < 10000""",
    """INSERT INTO league_entrants (league_key, number, user_id, name, username, withdrawn)
    SELECT key, 0, organiser_id, 'Ann', '', false FROM leagues""",
)
SCAN = re.compile(
    r"(?:SCAN|Seq Scan on) "
    r"(?:games|seats|results|people|daily_(?:days|plays|names)|league\w+)(?:_\d)?\b.*"
)


async def use_the_queries_of_days(database):
    days, plays = DayStore(database), PlayStore(database)
    await days.get("k8")
    await days.numbered(GUILD, 1)
    await days.owing_with(10)
    await days.set_par("k8", 20)
    await days.upcoming(SHARDS, {"k20"}, 17)
    await days.postpone("k8", NOW)
    day, play = await days.newest(GUILD), Play(GUILD, 10, 7)
    await plays.has_used_try(day, 7)
    await plays.begin(play, "Cy", "cy")
    await plays.get(day, 7)
    await plays.rename(GUILD, Member(7, "Cyril", "cy"))
    await plays.known_as(GUILD, 7)
    await plays.advance(day, play, replace(play, moves=("row 1",), score=3))
    await plays.note_shared(day, 7, 9)
    await plays.streak_before(day, 10)
    await plays.scorecard(day, replace(play, score=3), 20)
    await plays.standings(replace(day, closed=True), 20)
    await plays.best_between(day, 4, 10)
    await days.played_before(day, and_shared=True)
    await days.closing_times(day, 7)
    await plays.history(day, 10, 14, top=None)
    await plays.history(day, 10, 14, top=10)
    await plays.forget(7)
    await DayStore(database, lambda: NOW).commit(
        await days.newest(GUILD), [replace(day, key="next", number=11)]
    )


async def use_the_queries_of_leagues(database):
    leagues = LeagueStore(database)
    league = await leagues.get("k8")
    league.entrants.append(Entrant(7, "Cy"))
    await leagues.save(league)
    await leagues.newest_in(8)
    await leagues.open_on(GUILD)
    await leagues.keys_naming(7)
    await leagues.upcoming(SHARDS, {"k20"}, 17)
    await leagues.postpone("k8", NOW)
    await leagues.delete(league)


async def use_every_query(database):
    tables = TableStore(database)
    people, timers = PeopleStore(database), OutageStore(database)
    table = await tables.get("k10")
    table.seats.append(Seat("Cy", 7))
    await tables.save(table)
    await tables.delete(table)
    await tables.active_in(20)
    await tables.last_in(20, [Status.FINISHED])
    await tables.unfinished_of(7)
    await tables.count_seats(7, ACTIVE)
    await tables.keys_naming(7)
    await tables.active_on(GUILD)
    await tables.newest_on(GUILD, ACTIVE, 10)
    await tables.by_origin("practice:drops:7")
    await tables.of_league("spring")
    await tables.involving(7)
    await people.preferences(7)
    await tables.rename(7, GUILD, "Cy", "cy")
    await tables.forget_results(7)
    await ProfileStore(database).totals(GUILD, 7)
    await tables.names_in({"k20"})
    await ProfileStore(database).against_computers(GUILD, 7, "drops")
    await ProfileStore(database).between(GUILD, 7, 8)
    await ProfileStore(database).finished(7, 8)
    await tables.rated_places(GUILD, "drops", 500)
    await people.forget(7)
    await tables.upcoming(SHARDS, {"k20"}, 17)
    await tables.postpone("k20", NOW)
    await timers.retry_posts(SHARDS, NOW)
    await timers.give_back_downtime(2, 0, NOW)
    await timers.beat(SHARDS, NOW.replace(year=2025), NOW.replace(year=2025))
    await timers.give_back_downtime(2, 0, NOW)
    await timers.unnoted_outage(GUILD, NOW)
    await timers.give_back_downtime(2, 0, NOW.replace(year=2024))
    await use_the_queries_of_days(database)
    await use_the_queries_of_leagues(database)
    removals = RemovalStore(database)
    assert len(await removals.known_guilds(SHARDS)) == 1_000
    await removals.note_removal(GUILD, NOW)
    await removals.erase_guild(GUILD)


async def test_every_query_uses_an_index(database):
    # PostgreSQL gathers statistics by itself, and SQLite never does.
    async with long_transaction(database.url) as connection:
        for statement in FILL if database.file else (*FILL, "ANALYZE"):
            await connection.execute(sa.text(statement))
    heard = []

    def hear(connection, cursor, statement, values, context, many):
        if statement.startswith(("SELECT", "WITH", "UPDATE", "DELETE")):
            heard.append((statement, values))

    sa.event.listen(database.engine, "before_cursor_execute", hear)
    await use_every_query(database)
    assert len(heard) > 20
    scans = []
    async with long_transaction(database.url) as connection:
        for statement, values in heard:
            explain = "EXPLAIN QUERY PLAN" if database.file else "EXPLAIN"
            plan = await connection.exec_driver_sql(f"{explain} {statement}", values)
            found = SCAN.findall("\n".join(row[-1] for row in plan))
            scans += [(scan, statement[-300:]) for scan in found]
    assert scans == []
