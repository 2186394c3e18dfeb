"""The one rule for trouble, as players see it."""

from datetime import timedelta

import pytest

from bot.tables.service import Tables
from tests.days import hours, moves_made, set_thread, stamps, stored
from tests.leagues.playing import NIGHT, League, Night
from tests.server import DAY, HOUR, MINUTE, buttons
from tests.shortcuts import either_stop, first


def time_left(server, channel=None):
    return stamps(server.current(channel))[0] - server.env.now()


def fail_posts(server, channel):
    server.env.inject_error("POST", f"/channels/{channel.id}/messages", status=503, times=None)


async def stored_games(server):
    tables = server.env.bot.services[Tables]
    return [await tables.get(key) for key in await tables.keys()]


@either_stop
@pytest.mark.parametrize(
    ("pace", "after", "down_for", "gets"),
    [
        ("live", 4 * MINUTE, 20, timedelta(minutes=5)),
        ("live", 10, 6 * MINUTE, timedelta(minutes=5)),
        ("daily", DAY - MINUTE, 20, hours(1)),
        ("daily", DAY - 20 * MINUTE, 30 * MINUTE, hours(1)),
        ("daily", 0, 3 * DAY, hours(24)),
    ],
)
async def test_a_deadline_in_or_soon_after_downtime_brings_a_fresh_board_and_time_to_answer(
    server, pace, after, down_for, gets, crash
):
    await server.start(pace=pace)
    await server.wait(after)
    old, _ = server.current(), server.pinged()
    await server.restart(down_for, crash=crash)
    assert server.current().id != old.id and server.pinged() == [server.mover()]
    assert time_left(server) == gets
    await server.wait(gets.total_seconds() - 1)
    assert await moves_made(server) == 0
    await server.wait(1)
    assert await moves_made(server) == 1


@either_stop
@pytest.mark.parametrize(
    ("pace", "down_for"), [("live", 20), ("daily", 20), ("daily", HOUR), ("relaxed", HOUR)]
)
async def test_no_other_turn_is_posted_again(server, pace, down_for, crash):
    await server.start(pace=pace)
    await server.wait(30)
    old, _ = server.current(), server.pinged()
    await server.restart(down_for, crash=crash)
    assert (server.current().id, server.pinged()) == (old.id, [])


@pytest.mark.parametrize(
    ("pace", "after"), [("live", 30), ("live", 4 * MINUTE), ("daily", DAY - MINUTE)]
)
async def test_downtime_in_a_holiday_leaves_the_turn_as_it_was(server, pace, after):
    await server.start(pace=pace)
    await server.wait(after)
    await server.run(server.mover(), "bunny away", days=1)
    old, left = server.current(), time_left(server)
    await server.restart(2 * HOUR)
    await server.wait(22 * HOUR)
    board = next(each for each in reversed(server.messages()) if each.attachments)
    assert board.id == old.id
    await server.wait(left.total_seconds() - DAY)
    assert await moves_made(server) == 1


async def test_the_ping_of_a_fresh_board_keeps_quiet_hours(server):
    await server.wait(12 * HOUR)
    await server.start(pace="daily")
    await server.run(server.mover(), "bunny settings", quiet_hours="0-8")
    old, _ = server.current(), server.pinged()
    await server.restart(2 * DAY + 14 * HOUR)
    assert server.current().id != old.id and server.pinged() == []
    await server.wait(6 * HOUR)
    assert server.pinged() == [server.mover()]


@pytest.mark.parametrize("trouble", ["clean", "crash", "posts"])
async def test_after_ten_minutes_a_live_game_waits_for_a_press(server, trouble):
    await server.start(pace="live")
    if trouble == "posts":
        fail_posts(server, server.channel)
        await server.move()
        await server.wait(11 * MINUTE)
        server.env.backend.faults.clear()
    else:
        await server.restart(11 * MINUTE, crash=trouble == "crash")
    made = await moves_made(server)
    await server.wait(HOUR)
    await server.press(server.cy, "Row 1")
    assert "waits for a player" in server.current().content
    await server.press(server.other(), "Row 1")
    assert await moves_made(server) == made and time_left(server) > timedelta(seconds=298)
    await server.wait(5 * MINUTE)
    assert await moves_made(server) == made + 1


async def test_a_month_of_downtime_closes_no_open_garden(server):
    await server.run(server.ann, "happy new", anyone=True)
    await server.restart(40 * DAY)
    assert "Roll" in buttons(server.messages()[-1])


@pytest.mark.parametrize("seconds", [12, 55, 8 * MINUTE])
async def test_failing_posts_cost_a_night_no_turn_however_often_players_ask(server, seconds):
    await (night := Night(server)).start()
    (thread,) = night.threads
    fail_posts(server, thread)
    await server.move(thread)
    for member in night.players * 2:
        await server.run(member, "bunny board", thread)
    await server.wait(seconds)
    server.env.backend.faults.clear()
    server.pinged()
    await server.wait(20)
    assert server.pinged() == [server.mover(thread)]
    assert len((await stored(server, thread)).moves) == 1
    assert time_left(server, thread) >= timedelta(seconds=39)


@pytest.mark.parametrize("trouble", first(1, ["downtime", "in the break", "posts"]))
async def test_after_ten_minutes_a_night_ends_with_its_complete_rounds(server, trouble):
    await (night := Night(server)).start(rounds=3)
    (thread,) = night.threads
    await server.finish(thread)
    standings = night.message.attachments[0].description.partition("1. ")[2]
    if trouble != "in the break":
        await server.wait(MINUTE)
        for _ in range(9):
            await server.move(thread)
    if trouble == "posts":
        fail_posts(server, thread)
        await server.move(thread)
        await server.wait(11 * MINUTE)
    else:
        await server.restart(30 * MINUTE)
    assert NIGHT in buttons(night.message) and "cut short" in night.message.content
    assert standings and standings in night.message.attachments[0].description
    tables = await stored_games(server)
    assert sum(table.rated for table in tables) == 1
    assert not any(table.credits.computer for table in tables)


async def test_a_table_that_finished_an_incomplete_round_earns_nothing_by_it(server):
    night = Night(server)
    night.players += [server.member(name) for name in ("Eve", "Fay", "Gus")]
    await night.start(rounds=1)
    await server.finish(night.threads[0])
    await server.restart(30 * MINUTE)
    assert "Nobody won" in night.message.content


async def test_a_night_ends_if_discord_opens_no_thread_for_ten_minutes(server):
    server.env.inject_error("POST", "/channels/*/threads", status=503, times=None)
    await (night := Night(server)).start()
    await server.wait(9 * MINUTE)
    assert NIGHT not in buttons(night.message)
    await server.wait(2 * MINUTE)
    assert NIGHT in buttons(night.message)


@pytest.mark.parametrize("kind", [Night, League])
async def test_a_game_that_must_end_in_a_locked_thread_is_judged_as_it_stood(server, kind):
    await (league := kind(server)).start(**{"rounds": 1} if kind is Night else {"days": 2})
    thread = league.threads[0]
    for _ in range(6):
        await server.move(thread)
    await set_thread(server, thread, locked=True)
    await server.wait(3 * MINUTE if kind is Night else 2 * DAY + MINUTE)
    (table,) = [each for each in await stored_games(server) if each.channel_id == thread.id]
    assert (table.status, table.rated, len(table.moves)) == ("finished", True, 6)
