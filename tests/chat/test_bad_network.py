"""Silence, freezes, outages and slow posts. The soak has the same on real processes."""

import asyncio
import math
import re
import time
from datetime import UTC, datetime, timedelta
from functools import partial

import aiohttp
import pytest

from bot.chat import internals
from bot.leagues.posting import LeaguePoster
from bot.leagues.service import Leagues
from bot.runtime import outbox
from bot.runtime.erasure import RemovalStore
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


@pytest.fixture
def downtime(local):
    """Quick to ask Discord, and taking no jump of the clock for a freeze."""
    local.services.gateway.fresh, downtime = 0, local.services.downtime
    downtime.overslept, downtime.retry = timedelta.max, timedelta(seconds=0.05)
    return downtime


async def looks_until(local, find, what):
    """One look is not enough, as it trusts an answer to a question from before the change."""
    await until(lambda: local.services.alarm.poke() or find(), what)


async def begins_again(local, channel, old_board):
    """A fresh board notifies the same player, who has a whole turn."""
    await until(lambda: screen(channel) is not old_board, "a fresh board")
    await until(lambda: not local.is_working, "the board to be noted")
    assert screen(channel).notified == {mover(channel)}
    assert await time_left(local, channel) > TURN.seconds - 30


@pytest.mark.parametrize("seconds", [18, 80])
async def test_a_freeze_costs_a_live_turn_nothing(local, live, monkeypatch, seconds):
    await leave(local, live, 20)
    await heard_from_scheduler(local, monkeypatch)
    board = screen(live)
    local.jump(seconds=seconds)
    await local.catch_up()
    await begins_again(local, live, board)


@pytest.mark.parametrize("step", ["upcoming", "answers", "api_responds"])
async def test_nor_does_a_freeze_in_the_middle_of_a_look(local, live, monkeypatch, step):
    await leave(local, live, 20)
    await heard_from_scheduler(local, monkeypatch)
    board, services = screen(live), local.services
    owner = services[TablePlay].timers.store if step == "upcoming" else services.gateway
    real, freezes = getattr(owner, step), [80]

    async def frozen(*args):
        if not freezes:
            return await real(*args)
        local.jump(seconds=freezes.pop())
        return step != "answers" and await real(*args)  # a question may time out on waking

    monkeypatch.setattr(owner, step, frozen)
    services.downtime.retry = timedelta()
    services.alarm.poke()
    await until(lambda: not freezes, "the freeze")
    await begins_again(local, live, board)


async def test_a_freeze_in_the_middle_of_a_leagues_work_does_not_close_it(local, home, monkeypatch):
    post, leagues = LeaguePoster.post, local.services[Leagues]

    async def frozen(*args):
        monkeypatch.setattr(LeaguePoster, "post", post)
        receipt = await post(*args)
        local.jump(days=20)
        return receipt

    monkeypatch.setattr(LeaguePoster, "post", frozen)
    await local.run(home.ann, home.channel, "/league new", name="Spring")
    await until(lambda: home.channel.messages and not local.is_working, "the sign-up")
    local.jump(seconds=2)  # its rest
    async with asyncio.timeout(30):
        while (league := await leagues.newest_in(home.channel.id)) and league.ends_at < local.now():
            await local.catch_up()
    assert league and (league.ends_at - local.now()).days == 13


async def test_no_deadline_is_enforced_in_a_silence(local, live, downtime, monkeypatch):
    board, downtime.patience = screen(live), 0.2
    local.stub.network.silence()
    await leave(local, live, 20)
    local.jump(seconds=1)
    await looks_until(local, lambda: downtime.silent, "the silence to be noticed")
    local.jump(seconds=130)
    await heard_from_scheduler(local, monkeypatch)
    assert await time_left(local, live) < 0
    downtime.patience = 4
    local.stub.network.restore()
    await looks_until(local, lambda: downtime.served, "the recovery")
    await begins_again(local, live, board)
    local.jump(seconds=TURN.seconds)
    await local.catch_up()
    assert "time ran out" in screen(live).content


@pytest.mark.parametrize("ends_with", [30, -30], ids=["before the turn", "after the turn"])
@pytest.mark.parametrize("fault", ["503", "reset", "block"])
async def test_an_outage_of_the_api_costs_no_turn(local, live, downtime, fault, ends_with):
    faults, board = local.stub.faults, screen(live)
    down = {
        "503": partial(faults.fail, 503, rate=1),
        "reset": partial(faults.drop, rate=1),
        "block": partial(faults.block_address, seconds=0.1),
    }[fault]()
    await leave(local, live, 151)
    local.jump(seconds=1)
    await looks_until(local, lambda: downtime.silent, "the outage to be noticed")
    local.jump(seconds=150 - ends_with)
    down.cancel()
    await looks_until(local, lambda: downtime.served, "the recovery")
    await begins_again(local, live, board)


async def test_a_request_that_fails_at_the_end_of_a_look_brings_another(
    local, live, downtime, monkeypatch
):
    outages = local.services.outages
    beat = outages.beat

    async def fail_and_beat(*args, **kwargs):
        monkeypatch.setattr(outages, "beat", beat)
        local.stub.faults.drop(rate=1)
        with pytest.raises(aiohttp.ClientError):
            await local.client.fetch_channel(live.id)
        await beat(*args, **kwargs)

    await heard_from_scheduler(local, monkeypatch)
    monkeypatch.setattr(outages, "beat", fail_and_beat)
    local.services.alarm.poke()
    await until(lambda: downtime.silent, "the outage to be noticed")


async def test_nor_does_an_outage_of_one_channel_when_the_turn_ends(local, live):
    board = screen(live)
    local.stub.faults.fail(503, channel=live)
    await leave(local, live, 0)
    await begins_again(local, live, board)


async def test_nor_does_trouble_that_shows_only_in_a_late_timer(local, live, downtime):
    board = screen(live)
    await leave(local, live, 20)
    local.jump(seconds=50)
    await local.catch_up()
    await begins_again(local, live, board)


async def test_a_blocked_address_is_left_alone_and_named_once(
    local, live, downtime, monkeypatch, caplog
):
    local.services.gateway.fresh = math.inf  # or its question may leave together with the post
    await heard_from_scheduler(local, monkeypatch)
    block = local.stub.faults.block_address(seconds=7_200)
    await local.services[TableRunner].change(await local.table(live), repost)
    await until(lambda: downtime.silent, "the block to be noticed")
    await local.services[TableRunner].change(await local.table(live), repost)
    await heard_from_scheduler(local, monkeypatch)
    assert block.hits == 1
    assert caplog.text.count("blocked this machine's address for the next 120 minutes") == 1


async def test_a_request_cancelled_in_a_global_limit_stops_no_other(local, home):
    local.stub.faults.fail(429, scope="global", retry_after=1)
    waiting = asyncio.create_task(local.client.fetch_channel(home.channel.id))
    await until(lambda: not local.services.gateway.gate.is_set(), "the gate to close")
    await asyncio.sleep(0.05)  # discord.py reads the answer, and sleeps
    waiting.cancel()
    async with asyncio.timeout(10):
        assert await local.client.fetch_channel(home.channel.id)


async def test_a_global_limit_holds_other_requests_no_longer_than_discord_asks(local, home):
    local.stub.faults.fail(429, scope="global", retry_after=0.01)  # its header says a second
    await local.client.fetch_channel(home.channel.id)
    assert 0 < local.services.gateway.gate.opens_at < time.monotonic() + 0.01


@pytest.mark.parametrize(("seconds", "is_trouble"), [(0.05, False), (5, True)])
async def test_only_a_long_global_limit_makes_the_bot_ask_whether_discord_is_there(
    local, home, monkeypatch, seconds, is_trouble
):
    gateway, alarms = local.services.gateway, []
    monkeypatch.setattr(gateway.alarm, "poke", lambda: alarms.append(gateway.doubts_api))
    local.stub.faults.fail(429, scope="global", retry_after=seconds)
    waiting = asyncio.create_task(local.client.fetch_channel(home.channel.id))
    await until(lambda: gateway.gate.opens_at, "the gate to close")
    waiting.cancel()
    gateway.gate.opens_at = 0
    assert any(alarms) == is_trouble


@pytest.mark.parametrize("restarts", [False, True])
async def test_no_clock_runs_on_a_server_that_is_unavailable(local, live, home, downtime, restarts):
    other = local.stub.add_guild().add_channel()
    people = [other.guild.add_member(name) for name in ("Cy", "Dee")]
    await local.start_game(other, *people, pace="live")
    board = screen(live)
    home.guild.go_down()
    await until(lambda: downtime.shards({0}).without, "the news")
    if restarts:
        await local.restart()
        local.services.downtime.overslept = timedelta.max
    local.jump(minutes=5)
    await local.catch_up()
    assert len((await local.table(other)).moves) == 1 and await time_left(local, live) < 0
    home.guild.come_back()
    await begins_again(local, live, board)


@pytest.mark.parametrize("while_down", [False, True])
async def test_games_go_on_when_the_bot_is_back_on_their_server(local, live, home, while_down):
    board, removals = screen(live), RemovalStore(local.services.database)
    home.guild.remove_bot()
    while not await removals.removed_guilds(local.services.downtime.shards({0})):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    if while_down:
        await local.stop()
    local.jump(minutes=7)
    home.guild.system_channel = home.guild.add_channel()  # for the welcome
    home.guild.add_bot()
    if while_down:
        await local.start()
    await until(lambda: screen(live) is not board, "a fresh board")
    assert screen(live).notified == {mover(live)} and await time_left(local, live) > 270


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
        local.jump(minutes=2)
        await local.catch_up()
    down.cancel()
    local.jump(minutes=2)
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
