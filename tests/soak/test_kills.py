"""`kill -9` at random moments of play."""

import asyncio
import time

import pytest

from tests.soak.audit import audit
from tests.soak.match import assorted
from tests.soak.rig import eventually, sized

TABLES = sized(6, 8)


def _lives(bot):
    return bot.log.split("Invite Bunnybot")[1:]


@pytest.mark.parametrize("batch", range(sized(1, 4)))
async def test_kills_lose_no_move_and_double_no_board(rig, batch):
    rig.chance.seed(rig.chance.random() + batch)
    stub, chance, kills = rig.stub, rig.chance, sized(5, 50)
    rig.loses_presses = True
    # As on a real network, there is a while between a post and the bot's knowing of it.
    stub.faults.delay(0.03, "create_message", after=True, rate=0.5)
    bot, fresh, matches, killed = await rig.start(), assorted(rig), [], 0

    def play_one():
        matches.append(match := next(fresh))
        return match.finish(pause=0.1)

    async def keep_playing():
        while killed < kills:
            await play_one()

    async def moment():
        posts = chance.randrange(1, 6)
        if killed % 5 == 4:  # while it takes up what the others left, or soon after
            await rig.timers_served()
            posts *= 5
        seen, latest = len(stub.requests), time.monotonic() + 0.8 + posts / 10

        def posted():
            return sum(request.route == "create_message" for request in stub.requests[seen:])

        await eventually(lambda: posted() >= posts or time.monotonic() > latest, "play")
        await asyncio.sleep(chance.uniform(0, 0.1))

    async with asyncio.TaskGroup() as group:
        for _ in range(TABLES):
            group.create_task(keep_playing())
        await eventually(lambda: stub.count("create_message") > 4 * TABLES, "games to start")
        while killed < kills:
            await moment()
            assert await bot.kill() == -9
            killed += 1
            if ", move " not in _lives(bot)[-1]:  # its tables are waiting for dead bots' leases
                group.create_task(play_one())
            await bot.start()
    await rig.stop()

    rig.count("kills", killed)
    rig.count("of bots that had saved a move", sum(", move " in life for life in _lives(bot)[:-1]))
    assert any(match.level == "hard" for match in matches)
    audit(rig, matches)
    posted = sum(len(match.channel.messages) for match in matches)
    rig.count("posts repeated under their nonce", stub.count("create_message", acted=True) - posted)
    assert rig.errors() == []
