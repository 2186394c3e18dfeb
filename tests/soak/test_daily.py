"""The close of a day, among racing presses, two processes and `kill -9`."""

import asyncio

from tests.soak.clubs import close_soon, nothing_is_owed, open_clubs
from tests.soak.rig import PATIENCE, eventually, short_form_on, sized, together


@short_form_on("postgres")
async def test_kills_and_races_at_a_days_close_double_nothing_and_lose_no_streak(rig):
    stub, chance, closes, kills = rig.stub, rig.chance, sized(2, 15), 0
    bots = await together([rig.start(), rig.start()])
    clubs = await open_clubs(rig)
    stub.delivery = "random"

    async def kill_both(moment):
        await moment
        assert await together(bot.kill() for bot in bots) == [-9, -9]

    for number in range(1, closes + 1):
        await together(club.play_up_to_the_close() for club in clubs)
        closes_at = await close_soon(rig)
        jobs = [club.race(closes_at) for club in clubs]
        if number % 3 == 2:  # Discord has the summary, and the bot does not know it
            jobs.append(kill_both(stub.faults.hang("create_message").struck(within=PATIENCE)))
        elif number % 3 == 0:
            jobs.append(kill_both(asyncio.sleep(0.7 + chance.uniform(-0.05, 0.2))))
        await together(jobs)
        dead = [bot for bot in bots if not bot.running]
        kills += len(dead)
        await together(bot.start() for bot in dead)
        await eventually(
            lambda n=number: all(len(club.channel.messages) >= n for club in clubs), "the summaries"
        )
        await nothing_is_owed(rig)
    await rig.stop()

    in_time = sum([await club.audit(closes) for club in clubs])
    repeated = stub.count("create_message", acted=True) - closes * len(clubs)
    rig.count("days closed", closes * len(clubs))
    rig.count("kills", kills)
    rig.count("last moves in time", in_time)
    rig.count("too late or lost", closes * sum(len(club.late) for club in clubs) - in_time)
    rig.count("summaries repeated under their nonce", repeated)
    assert repeated
    assert rig.errors() == []
