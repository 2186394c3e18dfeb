"""The database fails, as a whole or for one game."""

import asyncio
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

import pytest

from bot.storage.schema import removals
from tests.postgres import KINDS, Postgres, new_url
from tests.soak import outages
from tests.soak.audit import audit
from tests.soak.match import Match
from tests.soak.rig import LIVE_TURN, eventually, open_rig, short_form_on, together

OUTAGES = [
    (kind, outage)
    for kind in KINDS
    for outage in ("locked", "full", "restarted")
    if (kind, outage) != ("sqlite", "restarted")
]


@pytest.mark.parametrize(("kind", "outage"), OUTAGES)
async def test_an_outage_is_explained_costs_no_turn_and_ends_by_itself(
    kind, outage, request, tmp_path
):
    with Postgres() if kind == "postgres" else nullcontext() as server:
        url = server.new_database() if server else new_url(kind, tmp_path)
        async with open_rig(url, request.node) as rig:
            await _go_through(rig, getattr(outages, outage)(rig, server))


async def _go_through(rig, outage):
    stub, bot = rig.stub, await rig.start()
    refused, posting, timed = await together(
        Match(rig, pace=pace).start() for pace in ("relaxed", "relaxed", "live")
    )
    await together(rig.at_rest(match) for match in (refused, posting, timed))
    await rig.timers_served()
    # This move is saved, but the outage comes before its board's arrival can be noted.
    held = stub.faults.delay(1.5, "create_message", channel=posting.channel)
    posting.press("Row 1")
    await held.struck()
    await rig.set_clocks([timed], LIVE_TURN, [3])
    await asyncio.sleep(0.3)

    async with outage:
        for ask in (refused.press("Row 1"), Match(rig).act()):
            assert "cannot reach my database" in (await ask.private_reply(within=30)).content
        await asyncio.sleep(3)  # past the deadline

    await eventually(lambda: len(timed.said("your turn")) > 1, "a fresh board")
    await rig.at_rest(timed)
    assert not timed.number and await rig.time_left(timed) > LIVE_TURN - timedelta(seconds=30)
    assert (refused.number, (await rig.row(refused)).moves) == (0, ())
    audit(rig, await together(match.finish() for match in (refused, posting, timed)), [timed])
    await rig.stop()
    assert "Traceback" not in bot.log


@short_form_on("sqlite")
async def test_trouble_with_one_game_or_server_postpones_no_other_deadline(rig):
    await rig.start()
    stuck, *timed = await together(Match(rig, pace="live").start() for _ in range(4))
    moves_fail = f"OLD.key = '{stuck.key}' AND NEW.moves <> ''"
    async with (
        outages.refusing(rig, "UPDATE", "games", moves_fail),
        outages.refusing(rig, "DELETE", "removals"),
    ):
        erasure = {"guild_id": 1 << 30} | dict.fromkeys(("erase_at", "due_at"), datetime.now(UTC))
        await rig.database.write(removals.insert(), erasure)
        await rig.set_clocks([stuck], LIVE_TURN, [0])
        moments = await rig.set_clocks(timed, LIVE_TURN, [2, 4, 6])
        await eventually(lambda: all(match.number for match in timed), "the deadlines", 30)
        for match, moment in zip(timed, moments, strict=True):
            assert timedelta() <= (await rig.row(match)).moved_at - moment < timedelta(seconds=2)
        assert not stuck.number


@short_form_on("sqlite")
async def test_an_unreadable_game_stops_no_other_and_can_be_ended(rig):
    stub, bot = rig.stub, await rig.start()
    damage = [{"deal": b"rubbish"}, {"deal": None}, {"moves": ["row 9"]}, {"moves": ["row 1"] * 99}]
    well, *broken = await together(Match(rig, pace="live").start() for _ in range(1 + len(damage)))
    await together(rig.at_rest(match) for match in broken)
    for match, values in zip(broken, damage, strict=True):
        await rig.store(match, **values)
    await rig.set_clocks([*broken, well], LIVE_TURN, [0] * len(broken) + [1])
    await eventually(lambda: well.number, "the sound game's deadline")

    for match in broken:
        assert bot.log.count(f"Game {match.key} is stuck") == 1
        for ask in (match.press("Row 1"), stub.run(match.host, match.channel, "/bunny board")):
            assert "/bunny board" in (await ask.private_reply()).content
        question = await ask.private_reply()
        stub.press(match.host, question, "End game")
        await eventually(lambda: "Cancel" in question.buttons, "the question")  # noqa: B023
        ending = stub.press(match.host, question, "End game")
        assert "ended" in (await match.channel.next_message(after=ending)).content
        opened = stub.run(match.host, match.channel, "/drops new")
        await match.channel.next_message(after=opened, button="Start")
    audit(rig, [await well.finish()])
    assert "Traceback" not in bot.log
