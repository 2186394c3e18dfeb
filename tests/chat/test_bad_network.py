"""Silence, freezes and slow posts. The full soak has the same in real time."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import Mock

import pytest

from bot.chat import internals
from bot.runtime import outbox
from bot.tables.feature import TablePlay
from bot.tables.rules import clock
from bot.tables.rules.lifecycle import repost
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from tests.stub.local import mover, screen, until

TURN = timedelta(minutes=5)


async def leave(local, channel, seconds):
    """Make the turn have this long left."""

    def use_up(table, now):
        table.clock_since, table.outages = now, ()
        table.clock_used = TURN - timedelta(seconds=seconds)

    await local.services[TableRunner].change(await local.table(channel), use_up)


async def time_left(local, channel):
    table = await local.table(channel)
    assert table.moves == (), "the computer has played the turn"
    return (clock.deadline(table) - local.now()).total_seconds()


async def heard_from_scheduler(local, monkeypatch):
    """Wait until it has looked at its timers once more, and gone back to sleep."""
    alarm, asleep = local.services.alarm, asyncio.Event()
    beat = local.services.downtime.beat

    async def note(*args, **kwargs):
        next_beat = await beat(*args, **kwargs)
        asleep.set()
        return next_beat

    with monkeypatch.context() as patch:
        patch.setattr(local.services.downtime, "beat", note)
        alarm.poke()
        await asyncio.wait_for(asleep.wait(), 30)


@pytest.fixture
async def live(local, home):
    local.jump(hours=1)  # a bot that has just started looks at its timers more often
    await local.catch_up()
    await local.start_game(home.channel, home.ann, home.bo, pace="live")
    return home.channel


@pytest.mark.parametrize("seconds", [23, 80, 3_600])
async def test_a_freeze_costs_a_live_turn_nothing(local, live, monkeypatch, seconds):
    await leave(local, live, 20)
    await heard_from_scheduler(local, monkeypatch)
    local.jump(seconds=seconds)
    await heard_from_scheduler(local, monkeypatch)
    await local.catch_up()
    assert 10 < await time_left(local, live) <= 20


async def test_a_freeze_while_the_timers_are_read_costs_nothing(local, live, monkeypatch):
    await leave(local, live, 20)
    await heard_from_scheduler(local, monkeypatch)
    timers = local.services[TablePlay].timers.store
    upcoming, freezes = timers.upcoming, [80]

    async def frozen(*args):
        local.jump(seconds=freezes.pop() if freezes else 0)
        return await upcoming(*args)

    monkeypatch.setattr(timers, "upcoming", frozen)
    for _ in range(2):
        await heard_from_scheduler(local, monkeypatch)
    await local.catch_up()
    assert 10 < await time_left(local, live) <= 20


async def test_no_deadline_is_enforced_in_a_silence_and_its_time_comes_back(
    local, live, monkeypatch
):
    monkeypatch.setattr(internals, "answers", partial(internals.answers, within=0.2))
    local.services.downtime.just_heard = timedelta()
    local.services.downtime.retry = timedelta(seconds=0.1)
    local.services.downtime.overslept = timedelta.max  # this is no freeze
    downtime = local.services.downtime
    local.stub.network.silence()
    await leave(local, live, 20)
    local.services.alarm.poke()
    await until(lambda: downtime.silent, "the silence to be noticed")
    local.jump(seconds=130)
    looks = Mock(wraps=downtime.give_back)  # each look at the timers begins with it
    monkeypatch.setattr(downtime, "give_back", looks)
    await until(lambda: looks.call_count > 1, "a whole look at the timers")
    await until(lambda: not local.is_working, "any timer that it has started")
    assert await time_left(local, live) < 0

    local.stub.network.restore()
    await until(lambda: downtime.served, "Discord to be heard")
    assert 10 < await time_left(local, live) <= 20
    local.jump(seconds=20)
    local.services.alarm.poke()
    await live.next_message(where=lambda message: "time ran out" in message.content, within=30)


@pytest.mark.parametrize("fault", ["503", "reset"])
async def test_a_turn_that_ends_while_only_the_api_is_down_begins_again(local, live, fault):
    faults, waiting = local.stub.faults, mover(live)
    down = faults.fail(503, rate=1) if fault == "503" else faults.drop(rate=1)
    await leave(local, live, 0)
    await local.catch_up()
    down.cancel()
    board = live.next_message(button="Row 1", within=30)
    local.jump(seconds=3)
    await local.catch_up()
    assert (await board).notified == {waiting}
    assert await time_left(local, live) > 240


async def test_a_post_that_is_never_answered_is_not_doubled(unstarted, home, monkeypatch):
    monkeypatch.setattr(internals, "REQUEST_TIMEOUT", 2.0)
    local, channel = unstarted, home.channel
    await local.start()
    await local.start_game(channel, home.ann, home.bo)
    before = local.stub.count("create_message", acted=True), len(channel.messages)
    local.stub.faults.hang("create_message")
    await local.move(channel)
    local.jump(seconds=2)
    await local.catch_up()
    await until(lambda: not channel.messages[-2].buttons, "the old board to be retired")
    assert local.stub.count("create_message", acted=True) == before[0] + 2
    assert len(channel.messages) == before[1] + 1


async def test_a_turn_runs_from_when_its_board_appears(local, live):
    local.services.downtime.overslept = timedelta.max  # this is no freeze
    held = local.stub.faults.delay(0.5, "create_message")
    press = local.stub.press(mover(live), live, "Row 1")
    await held.struck()
    local.jump(seconds=60)
    appears_after = local.now()
    await local.done(press)
    (stamp,) = re.findall(r"<t:(\d+)", screen(live).content)
    shown = datetime.fromtimestamp(int(stamp), UTC)
    deadline = clock.deadline(await local.table(live))
    assert deadline >= appears_after + TURN and shown == deadline.replace(microsecond=0)


async def test_no_time_runs_while_a_board_cannot_be_posted(local, live):
    local.services.downtime.overslept = timedelta.max  # this is no freeze
    down = local.stub.faults.fail(503, "create_message", rate=1)
    await local.move(live)
    for _ in range(3):
        local.jump(minutes=4)
        await local.catch_up()
    down.cancel()
    local.jump(minutes=4)
    appears_after, board = local.now(), live.next_message(button="Row 1", within=30)
    await local.catch_up()
    await board
    table = await local.table(live)
    assert len(table.moves) == 1 and clock.deadline(table) >= appears_after + TURN


async def test_another_process_leaves_a_post_alone_for_as_long_as_a_request_can_take(local, live):
    ours, theirs = local.services[Tables], Tables(local.services.database, local.now)
    table = await ours.apply(await local.table(live), repost)
    assert table.lease_until - local.now() > timedelta(seconds=internals.REQUEST_TIMEOUT)
    await theirs.commit(table)
    assert ours.holds_lease(table)
    await local.stop()
    local.jump(seconds=outbox.LEASE.total_seconds())
    await theirs.commit(table)
    assert theirs.holds_lease(table)
    await local.services.database.close()
