"""Silence, freezes and hung posts at their real length. tests/chat has quick forms of these."""

import asyncio
import signal
import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.soak.audit import audit
from tests.soak.match import Match
from tests.soak.rig import FULL, LIVE_TURN, eventually, together

pytestmark = pytest.mark.skipif(not FULL, reason="takes minutes, so only with SOAK=full")

LEFT = 20


async def silence(rig):
    rig.stub.network.silence()
    await asyncio.sleep(130)
    rig.stub.network.restore()


async def freeze(rig):
    rig.bots[0].signal(signal.SIGSTOP)
    await asyncio.sleep(80)
    rig.bots[0].signal(signal.SIGCONT)


@pytest.mark.parametrize("trouble", [silence, freeze])
async def test_a_live_turn_keeps_its_last_seconds(rig, trouble):
    rig.loses_presses = True
    await rig.start()
    moving, idle = await together(Match(rig, pace="live").start() for _ in range(2))
    _, due_at = await rig.set_clocks([moving, idle], LIVE_TURN, [LEFT + 1] * 2)
    await asyncio.sleep(1)
    left = (due_at - datetime.now(UTC)).total_seconds()  # less than LEFT on a busy machine
    await trouble(rig)
    back_at = time.monotonic()
    await moving.step()
    await eventually(lambda: idle.said("time ran out"), "the deadline")
    assert idle.screen.posted_at - back_at > left - 1
    assert not moving.said("time ran out")
    rig.count("seconds from its end to the deadline", round(idle.screen.posted_at - back_at))
    audit(rig, await together(match.finish() for match in (moving, idle)))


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
