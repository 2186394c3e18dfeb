"""Trouble between the bot and Discord, on real processes. tests/chat has quick forms of these.

A turn is made to end in a few seconds by setting its clock in the database. The full soak lets the
trouble last as long as it would in life, except that a long outage is always cut to seconds.
"""

import asyncio
import signal
import socket
from datetime import timedelta

import aiohttp
import pytest

from tests.soak.audit import audit
from tests.soak.match import Match
from tests.soak.rig import FULL, HURRIED, LIVE_TURN, eventually, short_form_on, sized, together

pytestmark = short_form_on("sqlite")
only_in_full = pytest.mark.skipif(not FULL, reason="takes minutes, so only with SOAK=full")

LEFT = 2
"""Seconds of the turn when the trouble begins."""


def stops_timers(rig):
    before = rig.bots[0].log.count("timers wait")
    return eventually(lambda: rig.bots[0].log.count("timers wait") > before, "the bot to notice")


async def brief_silence(rig, match, seconds=LEFT + 7):
    await rig.set_clocks([match], LIVE_TURN, [LEFT + 2])
    await rig.timers_served()  # or the bot would not have heard of that deadline
    rig.stub.network.silence()
    await asyncio.sleep(seconds)
    rig.stub.network.restore()


async def long_silence(rig, match):
    await brief_silence(rig, match, 130)


async def freeze_in_a_probe(rig, match):
    probe = rig.stub.faults.delay(1, "get_application")
    await rig.set_clocks([match], LIVE_TURN, [12])
    await probe.struck(within=30)
    rig.bots[0].signal(signal.SIGSTOP)
    await asyncio.sleep(80)
    rig.bots[0].signal(signal.SIGCONT)


async def api_down_until_just_before_the_deadline(rig, match):
    await rig.set_clocks([match], LIVE_TURN, [12])
    noticed, down = stops_timers(rig), rig.stub.faults.fail(503, rate=1)
    await noticed
    down.cancel()


async def blocked_address(rig, match):
    await rig.set_clocks([match], LIVE_TURN, [LEFT])
    noticed, block = stops_timers(rig), rig.stub.faults.block_address(seconds=sized(3, 20))
    await noticed
    block.cancel()
    assert "blocked this machine's address" in rig.bots[0].log


async def unavailable_server(rig, match):
    await rig.set_clocks([match], LIVE_TURN, [LEFT])
    match.channel.guild.go_down()
    await asyncio.sleep(LEFT + 1)
    match.channel.guild.come_back()


async def removed_from_the_server(rig, match):
    await rig.set_clocks([match], LIVE_TURN, [LEFT])
    match.channel.guild.remove_bot()
    await asyncio.sleep(LEFT + 1)
    match.channel.guild.system_channel = match.channel.guild.add_channel()  # for the welcome
    match.channel.guild.add_bot()


TROUBLES = [
    api_down_until_just_before_the_deadline,
    blocked_address,
    unavailable_server,
    removed_from_the_server,
    brief_silence,
    *sized([], [long_silence, freeze_in_a_probe]),
]


async def test_trouble_at_the_end_of_a_turn_brings_a_fresh_board_and_a_whole_turn(rig):
    rig.loses_presses, matches = True, []
    await rig.start()
    for trouble in TROUBLES:
        matches.append(match := await Match(rig, pace="live").start())
        old = match.screen
        await trouble(rig, match)
        await eventually(lambda: match.screen is not old, trouble.__name__)  # noqa: B023
        await rig.at_rest(match)
        assert (match.number, match.screen.notified) == (0, {match.mover}), trouble.__name__
        assert await rig.time_left(match) > LIVE_TURN - timedelta(seconds=30)
        await match.finish()
    audit(rig, matches, spoiled=matches)


async def test_after_long_downtime_a_live_game_waits_for_a_press(rig):
    bot = await rig.start(command=HURRIED, env={"LONG_OUTAGE": "3"})
    match = await Match(rig, pace="live").start()
    await rig.set_clocks([match], LIVE_TURN, [LEFT])
    await bot.kill()
    await asyncio.sleep(3)
    await bot.start()
    await eventually(lambda: "waits for a player" in match.screen.content, "the fresh board")
    await rig.at_rest(match)
    assert await rig.time_left(match) > timedelta(days=1)
    await match.step()
    await rig.at_rest(match)
    assert await rig.time_left(match) <= LIVE_TURN
    audit(rig, [await match.finish()], spoiled=[match])


async def test_a_health_check_that_gives_up_in_a_global_limit_stops_no_post(rig):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    await rig.start(env={"HEALTH_PORT": str(port)})
    limit = rig.stub.faults.fail(429, "get_application", scope="global", retry_after=3)
    while not limit.hits:
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
            health = await response.json()
        await asyncio.sleep(0.2)
    assert not health["discord_api"]
    await Match(rig).start()


@only_in_full
async def test_hung_posts_are_not_doubled_and_delay_no_other_deadline(rig):
    await rig.start()
    well, *hung = await together(Match(rig, pace="live").start() for _ in range(1 + 32))
    await together(rig.at_rest(match) for match in (well, *hung))
    for match in hung:
        rig.stub.faults.hang("create_message", channel=match.channel, times=3)
    *_, moment = await rig.set_clocks([*hung, well], LIVE_TURN, [1] * len(hung) + [6])
    await eventually(lambda: well.number, "the deadline")
    late = (await rig.row(well)).moved_at - moment
    assert late < timedelta(seconds=2)
    await together((rig.at_rest(match) for match in hung), at_once=len(hung))
    assert [len(match.said("your turn")) for match in hung] == [2] * len(hung)
    rig.count("hung posts", 3 * len(hung))
    rig.count("ms late", late // timedelta(milliseconds=1))


@only_in_full
async def test_a_board_that_takes_a_minute_costs_its_player_nothing(rig):
    await rig.start()
    match = await Match(rig, pace="live").start()
    await rig.at_rest(match)
    stuck = rig.stub.faults.hang("create_message", after=False, rate=1)
    match.press("Row 1")
    await asyncio.sleep(60)
    stuck.cancel()
    await eventually(lambda: match.number, "the board")
    await rig.at_rest(match)
    assert await rig.time_left(match) > LIVE_TURN - timedelta(seconds=5)
