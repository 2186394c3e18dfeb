import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from itertools import count

import pytest
import sqlalchemy as sa

from bot.profiles.model import Totals
from bot.profiles.store import ProfileStore
from bot.runtime.erasure import RemovalStore
from bot.runtime.outbox import Obstacle
from bot.settings.model import Pace, Preferences
from bot.settings.store import PeopleStore
from bot.storage.database import Conflict
from bot.storage.model import Post
from bot.storage.outages import OutageStore
from bot.storage.versioned import Shards
from bot.tables.model import (
    ACTIVE,
    Event,
    News,
    Options,
    PostKind,
    Presence,
    Seat,
    Status,
    Waiting,
)
from bot.tables.store import TableStore
from bot.tables.table import Table

NOW = datetime(2026, 3, 1, 12, 0, 0, 123456, tzinfo=UTC)
MINUTE = timedelta(minutes=1)
ANN, BO, CY = 2**63 - 1, 2**40, 3
EVEN, ODD = 2**60, 2**60 + 2**22
"""Servers on shards 0 and 1 of 2."""
ALL, FIRST, SECOND = (Shards(2, frozenset(ids)) for ids in ({0, 1}, {0}, {1}))


@pytest.fixture
def tables(database):
    return TableStore(database)


@pytest.fixture
def timers(database):
    return OutageStore(database)


@pytest.fixture
def people(database):
    return PeopleStore(database)


@pytest.fixture
def add(tables):
    """Saves a table, by default Ann's and Bo's game in a channel of its own."""
    channels = count(2**50)

    async def add(key, **fields):
        table = Table(
            **{
                "key": key,
                "game": "drops",
                "guild_id": EVEN,
                "channel_id": next(channels),
                "status": Status.PLAYING,
                "seats": [Seat("Ann", ANN), Seat("Bo", BO)],
                "deal": b"deal",
                **dict.fromkeys(("created_at", "moved_at", "clock_since"), NOW),
                **fields,
            }
        )
        await tables.save(table)
        return table

    return add


def keys(found):
    return [table.key for table in found]


async def test_a_table_comes_back_as_it_was_saved(tables, add):
    saved = await add(
        "a",
        host_id=ANN,
        options=Options("competitive", Pace.DAILY, True, bytes(range(256)), "de", anyone=True),
        rated=True,
        rematch_of="b",
        moved_at=NOW.astimezone(timezone(timedelta(hours=5, minutes=45))),
        clock_used=-timedelta(days=400, microseconds=1),
        outages=((NOW - MINUTE, NOW), (NOW, NOW + MINUTE)),
        seats=[
            Seat("Zoë 🐇'; DROP TABLE games; --", ANN, "zoe", offered_to=BO, score=-3, won=False),
            Seat("Computer", level="hard", presence=Presence.ABSENT, missed=2, place=1),
        ],
        salt="salt",
        moves=("row 1", "b,2-c", "5%2C"),
        waiting=Waiting(True, 1, True, 2),
        news=[News(Event.LEFT, 1, 0)],
        outbox=[Post(PostKind.BOARD, "nonce")],
        message_id=ANN,
        lease_until=NOW,
        obstacle=Obstacle.LOCKED,
        due_at=NOW + MINUTE,
    )
    assert await tables.get("a") == saved
    assert await tables.get("b") is None


async def test_seats_can_be_added_reordered_and_all_removed(tables, add):
    table = await add("a")
    for seats in ([Seat("Cy", CY), *table.seats], table.seats[::-1], []):
        table.seats = seats
        await tables.save(table)
        assert (await tables.get("a")).seats == seats


@pytest.mark.parametrize("reseat", [False, True])
async def test_of_saves_from_one_reading_exactly_one_wins(tables, add, reseat):
    await add("a")
    copies = [await tables.get("a") for _ in range(6)]
    for number, copy in enumerate(copies):
        copy.moves = (f"move {number}",)
        copy.seats += [Seat(f"Guest {number}")] * reseat
    results = await asyncio.gather(*map(tables.save, copies), return_exceptions=True)
    assert sum(isinstance(result, Conflict) for result in results) == 5
    assert await tables.get("a") == copies[results.index(None)]


async def test_a_channel_holds_one_active_game(tables, add):
    first = await add("a", channel_id=7)
    with pytest.raises(Conflict):
        await add("b", channel_id=7)
    assert await tables.get("b") is None
    first.status = Status.SHELVED
    await tables.save(first)
    assert await tables.active_in(7) is None
    await add("b", channel_id=7, status=Status.LOBBY)
    assert (await tables.active_in(7)).key == "b"
    first.status = Status.PLAYING
    with pytest.raises(Conflict):
        await tables.save(first)


async def test_a_deleted_table_takes_its_seats_along(tables, add):
    table = await add("a")
    await tables.delete(table)
    assert (await tables.get("a"), await tables.keys_naming(ANN)) == (None, [])
    with pytest.raises(Conflict):
        await tables.save(table)


async def test_a_channels_last_game_is_the_latest_that_was_dealt(tables, add):
    over = {"channel_id": 7, "status": Status.FINISHED}
    await add("old", **over, moved_at=NOW - MINUTE, message_id=9)
    await add("unposted", **over)
    await add("last", **over, message_id=5)
    await add("lobby", channel_id=7, status=Status.ENDED, deal=None, moved_at=NOW + MINUTE)
    assert (await tables.last_in(7, [Status.FINISHED, Status.ENDED])).key == "last"
    assert await tables.last_in(7, [Status.SHELVED]) is None


async def test_a_persons_and_a_servers_games_are_found(tables, add):
    await add("a", seats=[Seat("Ann", ANN), Seat("Guest", ANN, guest=True)])
    await add("b", status=Status.SHELVED)
    await add("c", status=Status.FINISHED)
    await add("d", status=Status.FINISHED, obstacle=Obstacle.DELETED)
    await add("e", seats=[Seat("Ann", ANN, presence=Presence.LEFT)], guild_id=ODD)
    await add("f", seats=[Seat("Bo", BO, offered_to=ANN)])
    assert keys(await tables.unfinished_of(ANN)) == ["a", "b", "d"]
    assert keys(await tables.involving(ANN)) == ["a", "b", "d", "f"]
    assert await tables.count_seats(ANN, ACTIVE) == 1
    assert sorted(await tables.keys_naming(ANN)) == list("abcdef")
    assert sorted((await tables.active_on(EVEN)).values()) == ["a", "f"]


async def test_settings_change_one_at_a_time_and_can_be_forgotten(tables, people, add):
    await add("a")
    assert await people.preferences(ANN) == Preferences()
    await people.update(ANN, time_zone="Asia/Kathmandu", away_until=NOW)
    await people.update(ANN, reminders=False)
    expected = Preferences(time_zone="Asia/Kathmandu", away_until=NOW, reminders=False)
    assert (await tables.get("a")).preferences == {ANN: expected}
    await people.update(ANN, away_until=None)
    assert await people.preferences(ANN) == replace(expected, away_until=None)
    await people.forget(ANN)
    assert await people.preferences(ANN) == Preferences()


async def test_totals_count_a_persons_own_finished_games_on_one_server(database, add):
    def result(score, won, **seat):
        own = Seat("A", ANN, place=2 - won, score=score, won=won, **seat)
        return {"status": Status.FINISHED, "seats": [own]}

    await add("a", **result(12, True))
    await add("b", **result(-2, False))
    await add("c", **result(40, True), game="happy", options=Options(mode="competitive"))
    await add("d", **result(50, False), game="happy", options=Options(mode="cooperative"))
    await add("elsewhere", **result(99, True), guild_id=ODD)
    await add("guest", **result(99, True, guest=True))
    await add("left", **result(99, False, gave_up=True))
    await add("unfinished")
    assert await ProfileStore(database).totals(EVEN, ANN) == [
        Totals("drops", None, 3, 1, 12, left=1),
        Totals("happy", "cooperative", 1, 0, 50),
        Totals("happy", "competitive", 1, 1, 40),
    ]


async def test_rated_places_are_the_last_rated_games_oldest_first(tables, add):
    loser = Seat("A", ANN, place=2, won=False, gave_up=True, rated=True)
    winner = Seat("B", BO, place=1, won=True, rated=True)
    over = {"status": Status.FINISHED, "seats": [loser, winner, Seat("Newcomer", 7)]}
    for minutes, key in enumerate("cba"):
        await add(key, **over, rated=True, moved_at=NOW + minutes * MINUTE)
    await add("unrated", **over, moved_at=NOW + 9 * MINUTE)
    assert await tables.rated_places(EVEN, "drops", 2) == [
        (key, *seat) for key in "ba" for seat in ((ANN, "A", 2, "", True), (BO, "B", 1, "", False))
    ]


async def test_a_process_sees_the_earliest_timers_of_its_own_shards(tables, add):
    await add("late", due_at=NOW + MINUTE)
    await add("soon", due_at=NOW)
    await add("odd", due_at=NOW - MINUTE, guild_id=ODD + (1 << 22) - 1)
    await add("never")
    assert await tables.upcoming(FIRST, (), 9) == [
        ("soon", NOW, False),
        ("late", NOW + MINUTE, False),
    ]
    assert await tables.upcoming(SECOND, (), 9) == [("odd", NOW - MINUTE, False)]
    assert await tables.upcoming(ALL, {"odd"}, 1) == [("soon", NOW, False)]


async def test_a_postponed_timer_is_not_overwritten_from_an_older_reading(tables, add):
    table = await add("a", due_at=NOW)
    await tables.postpone("a", NOW + MINUTE)
    assert (await tables.get("a")).due_at == NOW + MINUTE
    with pytest.raises(Conflict):
        await tables.save(table)


async def test_retrying_cuts_short_a_pause_but_not_a_lease(tables, timers, add):
    later = {"retry_at": NOW + MINUTE, "due_at": NOW + MINUTE}
    await add("paused", **later)
    await add("leased", lease_until=NOW + MINUTE, due_at=NOW + MINUTE, lease_holder="another")
    await add("odd", **later, guild_id=ODD)
    await timers.retry_posts(FIRST, NOW)
    assert [key for key, due, _ in await tables.upcoming(ALL, (), 9) if due == NOW] == ["paused"]


async def given_back(tables, *keys):
    noted = [(await tables.get(key)).outages for key in keys]
    return [sum((end - start) / MINUTE for start, end in outages) for outages in noted]


async def test_downtime_goes_back_to_the_clocks_that_ran_on_that_shard(tables, timers, add):
    live = {"options": Options(pace=Pace.LIVE), "due_at": NOW + 99 * MINUTE}
    await add("before", **live | {"due_at": NOW + 15 * MINUTE}, clock_since=NOW - MINUTE)
    await add("later", **live)
    await add("odd", **live, guild_id=ODD)
    await add("paused", **live, status=Status.PAUSED)
    await add("relaxed", due_at=NOW)
    await timers.beat(FIRST, NOW - MINUTE, NOW)
    await timers.beat(ALL, NOW, NOW + MINUTE)
    await timers.beat(SECOND, NOW + 9 * MINUTE, NOW + 11 * MINUTE)
    await timers.give_back_downtime(2, 0, NOW + 10 * MINUTE)
    names = ("before", "later", "odd", "paused", "relaxed")
    assert await given_back(tables, *names) == [10, 0, 0, 0, 0]
    await timers.give_back_downtime(2, 0, NOW + 60 * MINUTE)
    assert await given_back(tables, *names) == [70, 60, 0, 0, 60]


async def test_a_crash_loop_cannot_grow_a_game_without_end(tables, timers, add):
    await add("a", options=Options(pace=Pace.DAILY), due_at=NOW)
    for minute in range(100):
        await timers.beat(ALL, NOW + minute * MINUTE, NOW + minute * MINUTE)
        await timers.give_back_downtime(2, 0, NOW + (minute + 0.5) * MINUTE)
    outages = (await tables.get("a")).outages
    assert len(outages) <= 60 and outages[0][0] <= NOW and outages[-1][1] == NOW + 99.5 * MINUTE


async def test_while_a_heartbeat_is_not_late_only_due_clocks_get_time(tables, timers, add):
    await add("due", options=Options(pace=Pace.LIVE), due_at=NOW + MINUTE)
    await add("later", options=Options(pace=Pace.LIVE), due_at=NOW + 9 * MINUTE)
    await timers.beat(ALL, NOW, NOW + 5 * MINUTE)
    await timers.give_back_downtime(2, 0, NOW + 2 * MINUTE)
    assert await given_back(tables, "due", "later") == [2, 0]


async def test_downtime_is_given_back_across_a_change_of_shard_count(tables, timers, add):
    await add(
        "a",
        options=Options(pace=Pace.DAILY),
        due_at=NOW,
        guild_id=ODD,
        clock_since=NOW - 9 * MINUTE,
    )
    await timers.beat(Shards(1, frozenset({0})), NOW, NOW)
    await timers.beat(FIRST, NOW + 3 * MINUTE, NOW + 9 * MINUTE)
    await timers.give_back_downtime(2, 1, NOW + 3 * MINUTE)
    assert await given_back(tables, "a") == [3]


async def test_a_heartbeat_from_a_clock_that_was_ahead_costs_no_time(tables, timers, add):
    await add("a", options=Options(pace=Pace.LIVE), due_at=NOW, clock_since=NOW - MINUTE)
    await timers.beat(ALL, NOW + 9 * MINUTE, NOW + 9 * MINUTE)
    await timers.give_back_downtime(2, 0, NOW)
    assert await given_back(tables, "a") == [0]


async def test_a_heartbeat_is_one_cached_statement(database, timers):
    for _ in range(2):
        await timers.beat(ALL, NOW, NOW)
    heard = []

    def hear(connection, cursor, statement, values, context, many):
        heard.append(context.cache_hit.name)

    sa.event.listen(database.engine, "after_cursor_execute", hear)
    await timers.beat(ALL, NOW + MINUTE, NOW + MINUTE)
    assert heard == ["CACHE_HIT"]


async def test_a_server_is_erased_only_if_it_is_still_gone(tables, database, add):
    removals = RemovalStore(database)
    await add("even")
    await add("odd", guild_id=ODD)
    assert await removals.known_guilds(SECOND) == {ODD}
    for guild_id, when in ((EVEN, NOW), (ODD, NOW), (EVEN, NOW + MINUTE)):
        await removals.note_removal(guild_id, when)
    assert await removals.removed_guilds(FIRST) == {EVEN: NOW + timedelta(hours=6)}
    await removals.cancel_removal(ODD)
    await removals.erase_guild(ODD)
    await removals.erase_guild(EVEN)
    assert await removals.removed_guilds(ALL) == {}
    assert await tables.keys_naming(ANN) == ["odd"]
