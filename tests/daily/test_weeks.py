"""A week's leaders, a late finish, and what a profile shows of the daily deal."""

import re
from datetime import timedelta

import pytest

from bot.chat.model import Member
from bot.daily import rules
from bot.daily.model import Play
from bot.daily.schema import days, plays
from bot.daily.standings_messages import summary_message
from tests.days import utc

ANN, BO, CY = Member(1001, "Ann", "ann"), Member(1002, "Bo", "bo"), Member(1003, "Cy", "cy")


async def finish(world, member, above_par, won=False):
    day, _ = await world.begin(member)
    await world.wait()  # for par
    day = await world.daily.days.get(day.key)
    streak = await world.daily.plays.streak_before(day, member.id) + 1
    theirs = plays.update().filter_by(number=day.number, user_id=member.id)
    result = {"score": day.par + above_par, "won": won, "streak": streak}
    await world.database.write(theirs.values(**result, finished_at=world.now))
    await world.database.write(days.update().filter_by(key=day.key).values(played=True))
    world.now += timedelta(seconds=1)


async def share(world, member, channel_id):
    await world.daily.plays.note_shared(
        await world.daily.today(world.guild_id), member.id, channel_id
    )


def last_summary(world):
    return summary_message(world.channel.summaries[-1], "en").message.content


async def test_a_week_is_the_sum_of_its_stars_and_points_against_par_break_a_tie(world):
    await world.set_up(summary_channel_id=9)
    await world.wait(days=3)
    await finish(world, CY, 50)  # on the Sunday before
    for weekday in range(7):
        await world.wait(days=1)
        assert ("👑" in last_summary(world)) == (weekday == 0)
        await finish(world, ANN, -8, won=True)
        await (finish(world, BO, 2, won=True) if weekday < 3 else world.begin(BO, turns=1))
        if weekday < 6:
            await finish(world, CY, 0 if weekday < 3 else -1)
    await world.wait(days=1)
    week = [(e.place, e.name, e.stars, e.points) for e in world.channel.summaries[-1].week.leaders]
    assert week == [(1, "Ann", 14, -56), (2, "Bo", 9, 6), (3, "Cy", 9, -3)]
    monday = int(utc("01-05T12:00").timestamp())
    assert f"👑 **Ann** won the week of <t:{monday}:D> with 14 ⭐" in last_summary(world)
    assert "`1` Ann: 14 ⭐\n`2` Bo: 9 ⭐ (+6 against par)" in last_summary(world)


async def test_with_no_channel_a_summary_goes_to_the_last_share_or_nowhere(world):
    await finish(world, ANN, 0)
    await finish(world, BO, 0)
    await share(world, ANN, 7)
    await share(world, BO, 8)
    await world.wait(days=1)
    await finish(world, ANN, 0)
    await world.wait(days=1)
    assert world.channel.channel_ids == [8]
    for settings, channels in ({"summary_channel_id": 9}, [8, 9]), ({"summaries": False}, [8, 9]):
        await world.set_up(**settings)
        await finish(world, ANN, 0)
        await share(world, ANN, 7)
        await world.wait(days=1)
        assert world.channel.channel_ids == channels


async def test_a_week_whose_sunday_nobody_shared_is_crowned_whole_by_the_next_summary(world):
    await finish(world, ANN, 0)  # on a Thursday
    await share(world, ANN, 7)
    for _ in range(5):
        await world.wait(days=1)
        await finish(world, BO, 0)
    await share(world, BO, 7)
    await world.wait(days=1)
    assert re.search(r"👑 \*\*Bo\*\* won the week of \S+ with 6 ⭐", last_summary(world))


async def test_a_week_whose_sunday_nobody_played_is_crowned_once_by_the_next_summary(world):
    await world.set_up(summary_channel_id=9)
    for member in (ANN, BO):
        await finish(world, member, 3)
    await world.wait(days=12)
    for crowns in (True, False):
        await finish(world, CY, 0)
        await world.wait(days=1)
        assert ("**Ann and Bo** share the week of" in last_summary(world)) == crowns
        assert last_summary(world).count("👑") == crowns


@pytest.mark.parametrize(
    ("closes", "zone", "ends"),
    [
        ("01-05T00:00", "UTC", True),
        ("01-04T00:00", "UTC", False),
        ("01-04T10:00", "Pacific/Kiritimati", True),
        ("01-05T11:00", "Pacific/Pago_Pago", True),
        ("03-29T22:00", "Europe/Berlin", True),
        ("03-30T22:00", "Europe/Berlin", False),
    ],
)
def test_a_week_ends_with_the_servers_sunday(closes, zone, ends):
    assert rules.ends_a_week(utc(closes), zone) == ends


@pytest.mark.parametrize("next_day_first", [False, True])
async def test_a_late_finish_keeps_the_streak_and_earns_no_place(world, next_day_first):
    await world.play(ANN)
    await world.wait(days=1)
    day, play = await world.begin(ANN, turns=7)
    await world.wait(hours=12, seconds=10)
    if next_day_first:
        await world.play(ANN)
    late = await world.daily.move(day, play, "row 1")
    assert (late.score, late.streak) == (None, 2)
    assert await world.daily.move(day, late, "row 1") is None
    assert (await world.daily.standings(await world.daily.days.get(day.key))).players == 0
    assert (
        await world.play(ANN, lines=()) if next_day_first else await world.play(ANN)
    ).streak == 3


async def test_a_last_move_that_the_close_overtakes_is_a_late_finish(world):
    day, play = await world.begin(ANN, turns=7)
    await world.database.write(days.update().values(closed=True))  # by another process
    late = await world.daily.move(day, play, "row 1")
    assert isinstance(late, Play) and late.is_finished and late.score is None
    assert await world.daily.plays.get(day, ANN.id) == late


async def test_others_see_only_the_results_that_were_in_the_standings_or_shared(world):
    for above_par in (5, -3, -4, -6):
        await finish(world, BO, 0)
        await finish(world, ANN, above_par)
        if above_par == -3:
            await world.daily.plays.note_shared(await world.daily.today(world.guild_id), ANN.id, 9)
        await world.wait(days=1)
    today = await world.daily.today(world.guild_id)
    own, seen = [await world.daily.plays.history(today, ANN.id, 14, top) for top in (None, 1)]
    assert own.against_par == [5, -3, -4, -6]
    assert seen.against_par == [5, -3]
    assert (own[1:], seen[1:]) == ((4, 4, 4), (None, None, None))
