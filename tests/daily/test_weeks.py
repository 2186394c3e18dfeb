"""A week's leaders, a late finish, and what a profile shows of the daily deal."""

from datetime import timedelta

import pytest

from bot.chat.model import Member
from bot.daily import rules
from bot.daily.model import Play
from bot.daily.schema import days, plays
from bot.daily.standings_messages import summary_message
from tests.days import utc

ANN, BO, CY = Member(1001, "Ann", "ann"), Member(1002, "Bo", "bo"), Member(1003, "Cy", "cy")


async def finish(world, member, above_par):
    day, _ = await world.begin(member)
    await world.wait()  # for par
    day = await world.daily.days.get(day.key)
    streak = await world.daily.plays.streak_before(day, member.id) + 1
    theirs = plays.update().filter_by(number=day.number, user_id=member.id)
    result = {"score": day.par + above_par, "streak": streak, "finished_at": world.now}
    await world.database.write(theirs.values(result))
    await world.database.write(days.update().filter_by(key=day.key).values(played=True))
    world.now += timedelta(seconds=1)


def last_summary(world):
    return summary_message(world.channel.summaries[-1], "en").message.content


async def test_a_week_is_each_members_best_five_days_against_par(world):
    await world.set_up(summary_channel_id=9)
    await world.wait(days=3)
    await finish(world, CY, 50)  # on the Sunday before
    for weekday in range(7):
        await world.wait(days=1)
        assert ("👑" in last_summary(world)) == (weekday == 0)
        await finish(world, ANN, -weekday)
        if weekday < 5:
            await finish(world, BO, 2)
        if weekday < 2:
            await finish(world, CY, (-45, 7)[weekday])
        else:
            await world.begin(CY, turns=1)
    await world.wait(days=1)
    week = world.channel.summaries[-1].week.leaders
    assert [(e.name, e.points) for e in week] == [("Bo", 10), ("Ann", -10), ("Cy", 7 - 80)]
    assert "👑 **Bo** won the week, with +10 against par!" in last_summary(world)


async def test_a_week_whose_sunday_nobody_played_is_crowned_once_by_the_next_summary(world):
    await world.set_up(summary_channel_id=9)
    for member in (ANN, BO):
        await finish(world, member, 3)
    await world.wait(days=12)
    for crowns in (True, False):
        await finish(world, CY, 0)
        await world.wait(days=1)
        assert ("**Ann and Bo** share the week's win, with −77" in last_summary(world)) == crowns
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
            await world.daily.plays.note_shared(await world.daily.today(world.guild_id), ANN.id)
        await world.wait(days=1)
    today = await world.daily.today(world.guild_id)
    own, seen = [await world.daily.plays.history(today, ANN.id, 14, top) for top in (None, 1)]
    assert own.against_par == [5, -3, -4, -6]
    assert seen.against_par == [5, -3]
    assert (own[1:], seen[1:]) == ((4, 4, 4), (None, None, None))
