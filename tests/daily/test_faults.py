"""Days, when the bot is slow, Discord keeps failing, presses race, or a backup is restored."""

import asyncio
from datetime import timedelta

import pytest

from bot.cli.admin import repost_all
from bot.daily.model import DayPost, Play
from bot.engine.errors import Refusal
from bot.leagues.model import LeaguePost
from bot.leagues.store import LeagueStore
from bot.runtime.outbox import MOST_TRIES, Failed
from tests.daily.world import ANN, at_midnight_after_a_game, streak
from tests.leagues.seasons import play_all, started


async def test_a_midnight_that_is_only_slow_excuses_no_day(world):
    await world.play(ANN)
    await world.wait(hours=35)
    world.now += timedelta(hours=4)  # its timer waits in the queue
    await world.wait()
    assert await streak(world) == 1


@pytest.mark.parametrize(("outages", "expected"), [(2, 1), (3, 2)])
async def test_a_days_outages_add_up(world, outages, expected):
    await world.play(ANN)
    await world.wait(hours=13)
    for _ in range(outages):
        await world.go_down(minutes=50)
        await world.wait(hours=1)
    await world.wait(hours=23)
    assert await streak(world) == expected


@pytest.mark.parametrize("failure", [Failed(passing=True), Failed(passing=True, unanswered=True)])
async def test_a_summary_is_tried_for_about_a_day_and_then_given_up(world, failure):
    await at_midnight_after_a_game(world)
    world.channel.troubles = [failure] * (2 * MOST_TRIES)
    await world.wait(days=3)
    assert len(world.channel.tries) == MOST_TRIES + 1
    assert not (await world.daily.days.numbered(world.guild_id, 1)).outbox


async def test_forgetting_that_races_a_first_move_gives_no_second_try(world):
    day, play = await world.begin(ANN)
    moved, _ = await asyncio.gather(
        world.daily.move(day, play, "row 1"), world.process().forget(ANN.id)
    )
    if moved is None:
        await world.begin(ANN, turns=1)
        await world.daily.forget(ANN.id)
    with pytest.raises(Refusal, match="had today's try"):
        await world.begin(ANN)

    # A command that had looked for a used try just before there was one.
    await world.daily.plays.begin(late := Play(world.guild_id, 1, ANN.id), ANN.name, ANN.username)
    assert await world.daily.move(day, late, "row 1") is None


@pytest.mark.parametrize("closed", [False, True])
async def test_a_restore_repeats_no_summary_and_brings_standings_back(world, database_url, closed):
    await world.set_up(summary_channel_id=9)
    await world.play(ANN)
    await world.beat()
    if closed:
        world.now += timedelta(days=1)
        await world.daily.today(world.guild_id)
    leagues = LeagueStore(world.database, lambda: world.now)
    over, going = play_all(started(4), abs), started(4)
    going.outbox = []
    for league in (over, going):
        await leagues.commit(league)

    world.now += timedelta(days=3)
    await repost_all(database_url, lambda: world.now)
    await world.wait()
    assert world.channel.tries == []
    assert DayPost.SUMMARY not in [post.kind for post in (await leagues.get(over.key)).outbox]
    assert [post.kind for post in (await leagues.get(going.key)).outbox] == [LeaguePost.STANDINGS]
    assert await streak(world) == 2
