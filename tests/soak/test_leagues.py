"""A league's start and end, under `kill -9` and with two processes racing."""

import asyncio
import re

from tests.soak.rig import PATIENCE, eventually, short_form_on, sized, together
from tests.soak.season import Season, _all_said


@short_form_on("sqlite")
async def test_kills_at_a_leagues_start_and_end_lose_and_double_nothing(rig):
    stub, bot, season = rig.stub, await rig.start(), Season(rig, sized(5, 45))
    kills = sized(1, 4)

    async def kill_at(route):
        """Discord has acted, and the bot never hears of it."""
        await stub.faults.hang(route).struck(within=PATIENCE)
        assert await bot.kill() == -9

    await season.sign_up()
    stub.press(season.organiser, season.channel, "Start")
    for kill in range(kills):
        await kill_at("create_message" if kill % 2 else "create_thread")
        await bot.start()
    await season.all_open()
    await together(season.play_first_round(thread) for thread in season.channel.threads[1:])

    await season.reach_end_date()
    for _ in range(kills):
        before = season.results()
        await eventually(lambda: season.results() > before, "a result")  # noqa: B023
        await asyncio.sleep(rig.chance.uniform(0, 0.05))
        assert await bot.kill() == -9
        await bot.start()
    await season.all_over()
    await season.audit()
    await rig.stop()
    rig.count("kills", 2 * kills)
    assert rig.errors() == []


@short_form_on("postgres")
async def test_two_processes_start_and_end_a_league_once(rig):
    stub, season = rig.stub, Season(rig, sized(9, 45))
    stub.delivery = "random"
    await together([rig.start(), rig.start()])
    await season.sign_up()
    stub.faults.fail(403, "create_thread", code=50013)
    starts = [stub.press(season.organiser, season.channel, "Start", stale=True) for _ in range(6)]

    def outcomes():
        return [re.search("I am opening the games|started already", _all_said(s)) for s in starts]

    await eventually(lambda: all(outcomes()), "an answer to every Start", 3 * PATIENCE)
    assert sum(found[0] == "I am opening the games" for found in outcomes()) == 1
    rig.wake_schedulers()
    await season.all_open()
    assert sum(season.organiser in m.notified for m in season.channel.messages) == 1

    questions = [await season.ask_to_end() for _ in range(4)]
    for question in questions:
        stub.press(season.organiser, question, "End league")
    rig.wake_schedulers()
    for _ in range(sized(5, 30)):  # players' moves race the computer's
        season.move_in(rig.chance.choice(season.channel.threads))
        await asyncio.sleep(0.05)
    await season.all_over()
    await season.audit()
    await rig.stop()
    assert rig.errors() == []
