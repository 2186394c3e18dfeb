"""Tries, streaks and summaries, on a real database."""

import asyncio
from datetime import timedelta
from unittest.mock import patch

import pytest

from bot.daily import rules
from bot.daily.doctor import examine_daily
from bot.daily.schema import days
from bot.daily.standings_messages import standings_message
from bot.engine.drops.lines import LINES
from bot.engine.errors import IllegalMove, Refusal
from bot.runtime.erasure import RemovalStore
from bot.runtime.outbox import Failed
from bot.storage.address import parse_address
from bot.storage.backup import back_up, restore_from
from bot.storage.model import NO_SERVER
from tests.daily.world import ANN, BO, CY, at_midnight_after_a_game, streak
from tests.days import hours
from tests.storage.databases import rows_of


async def stored(url):
    return {name: rows for name, rows in (await rows_of(url)).items() if name.startswith("daily")}


async def race(world, *jobs):
    """Each has read the day before any saves it: the server's settings are read in between."""
    read, everyone, arrived = world.servers.settings, asyncio.Event(), []

    async def read_together(guild_id):
        arrived.append(guild_id)
        if len(arrived) == len(jobs):
            everyone.set()
        await everyone.wait()
        return await read(guild_id)

    with patch.object(world.servers, "settings", read_together):
        return await asyncio.wait_for(asyncio.gather(*jobs), 60)


@pytest.mark.parametrize("first_day", [True, False])
async def test_two_processes_deal_one_deal_and_take_one_of_two_presses(world, first_day):
    if not first_day:
        await world.begin(BO)
        await world.wait(days=1)
    both = (world.daily, world.process())
    (day, play), (same, _) = await race(world, *(d.begin(world.guild_id, ANN) for d in both))
    assert rules.seal(day) == rules.seal(same)
    presses = (daily.move(day, play, line) for daily, line in zip(both, LINES, strict=False))
    (taken,) = filter(None, await asyncio.gather(*presses))
    assert (await world.begin(ANN))[1] == taken
    elsewhere, _ = await world.begin(ANN, guild_id=77)
    assert elsewhere.deal != day.deal


async def test_a_move_that_is_no_line_changes_nothing(world):
    day, play = await world.begin(ANN)
    with pytest.raises(IllegalMove):
        await world.daily.move(day, play, "row 9")
    assert (await world.begin(ANN))[1].moves == ()


@pytest.mark.parametrize(("turns", "seconds_late"), [(0, 0), (1, 601), (7, 601)])
async def test_no_move_lands_once_the_day_and_its_grace_are_over(world, turns, seconds_late):
    day, play = await world.begin(ANN, turns)
    await world.wait(hours=12, seconds=seconds_late)
    assert await world.daily.move(day, play, "row 1") is None
    assert await world.daily.plays.get(day, ANN.id) == play


async def test_par_is_worked_out_once(world):
    await world.begin(ANN)
    _, first, second = await asyncio.gather(world.wait(), world.play(ANN), world.play(BO))
    await world.go_down(minutes=1)
    assert first.par == second.par == (await world.play(CY)).par
    assert world.thoughts == 5 * 8


async def test_a_streak_grows_by_finishing_and_ends_with_a_missed_day(world):
    for expected in (1, 2):
        assert [await streak(world, ANN), await streak(world, BO)] == [expected] * 2
        await world.wait(days=1)
    await world.begin(BO, turns=7)
    assert await streak(world, ANN) == 3
    await world.wait(days=1)
    assert await streak(world, BO) == 1
    await world.wait(days=1)
    assert await streak(world, ANN) == 1


@pytest.mark.parametrize(("back_after", "expected"), [(5, 2), (3, 2), (2, 1), (0, 1)])
async def test_time_away_freezes_a_streak_until_one_is_back(world, back_after, expected):
    await world.play(ANN)
    await world.daily.note_away(ANN.id, world.now + timedelta(days=30))
    await world.wait(days=min(back_after, 4))
    if back_after < 4:
        await world.daily.note_away(ANN.id, world.now)
        await world.wait(days=4 - back_after)
    assert await streak(world) == expected


async def test_going_away_does_not_mend_a_streak_that_is_broken(world):
    await world.play(ANN)
    await world.wait(days=2)
    await world.daily.note_away(ANN.id, world.now + timedelta(days=3))
    await world.wait(days=1)
    assert await streak(world) == 1


@pytest.mark.parametrize(
    ("up", "down", "expected"),
    [(1, 46, 2), (13, 22, 2), (35, 2, 2), (1, 33, 2), (13, 0.1, 1), (1, 12, 1)],
)
async def test_a_day_that_the_bot_missed_breaks_no_streak(world, up, down, expected):
    """In hours from noon on day 1. Nobody plays on day 2."""
    await world.set_up(summary_channel_id=9)
    await world.play(ANN)
    await world.wait(hours=up)
    await world.go_down(hours=down)
    await world.wait(hours=48 - up - down)
    assert await streak(world) == expected
    await world.wait(days=1)
    assert [summary.streak for summary in world.channel.summaries] == [1, expected]


@pytest.mark.parametrize("comes_first", ["a timer", "a member"])
async def test_nor_does_it_if_the_day_closes_before_the_outage_is_noted(world, comes_first):
    await world.play(ANN)
    await world.wait(hours=1)
    (timer,) = await world.timers()
    closing = {
        "a timer": lambda: world.daily.wake(timer.key),
        "a member": lambda: world.daily.today(world.guild_id),
    }
    await world.go_down(closing[comes_first], hours=46)
    assert await streak(world) == 2


async def test_a_change_of_zone_gives_no_second_try_and_costs_no_streak(world):
    await world.play(ANN)
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Tokyo"):
        await world.set_up(time_zone=zone)
        await world.wait(hours=1)
        assert (await world.begin(ANN))[1].score is not None
    await world.wait(hours=25)  # past the whole of day 2, which has 15 hours
    assert (await world.begin(ANN))[0].number == 3
    assert await streak(world) == 2


async def test_a_server_that_stops_playing_stops_its_timer_and_keeps_its_count(world, monkeypatch):
    monkeypatch.setattr("bot.daily.rules.WATCHED_IDLE_DAYS", 2)
    await world.play(ANN)
    await world.wait(days=400)
    assert await world.timers() == []
    assert (await world.begin(ANN))[0].number == 401
    assert await streak(world) == 1


async def test_a_summary_ranks_the_day_and_its_week(world):
    await world.set_up(summary_channel_id=9)
    await world.play(CY)
    await world.wait(days=1)
    await world.play(ANN)
    await world.wait(days=6)
    ann, bo = (await world.play(ANN)).score, (await world.play(BO, LINES[::-1])).score
    await world.begin(CY, turns=3)
    await world.daily.rename(world.guild_id, BO._replace(name="Bobby"))
    await world.wait(days=1)
    assert [each.standings.day.number for each in world.channel.summaries] == [1, 2, 8]
    standings, _, week, _ = world.channel.summaries[-1]
    assert standings.players == 2
    assert {(e.name, e.points) for e in standings.top} == {("Ann", ann), ("Bobby", bo)}
    assert {e.name: e.points + standings.par for e in week.leaders} == {"Ann": ann, "Bobby": bo}
    assert standings.top[0].points == max(ann, bo)


@pytest.mark.parametrize("closed_by_a_command", [True, False])
async def test_processes_that_race_to_close_a_day_post_one_summary(world, closed_by_a_command):
    day = await at_midnight_after_a_game(world)
    if closed_by_a_command:
        await world.begin(BO)
    await race(world, *(world.process().wake(day.key) for _ in range(3)))
    await world.wait(hours=1)
    assert len(world.channel.tries) == 1
    assert (await world.daily.today(world.guild_id)).number == 2


@pytest.mark.parametrize(("passing", "tries", "posted"), [(True, 9, 1), (False, 1, 0)])
async def test_a_summary_is_tried_again_only_if_that_may_help(world, passing, tries, posted):
    await at_midnight_after_a_game(world)
    world.channel.troubles = [Failed(passing)] * 8
    await world.wait(hours=1)
    assert (len(world.channel.tries), len(world.channel.summaries)) == (tries, posted)
    assert len(set(world.channel.tries)) == len(await world.timers()) == 1


@pytest.mark.parametrize(("down", "tries"), [(20, 2), (600, 1)])
async def test_after_a_crash_a_summary_is_repeated_only_while_its_nonce_lasts(world, down, tries):
    await at_midnight_after_a_game(world)
    world.channel.troubles = [SystemError("the process dies")]
    with pytest.raises(SystemError):
        await world.wait()
    await world.go_down(seconds=down)
    assert world.channel.tries == world.channel.tries[:1] * tries
    assert len(await world.timers()) == 1


async def test_outside_servers_there_is_one_deal_by_utc_with_no_names(world, database_url):
    await world.play(ANN, guild_id=NO_SERVER)
    second = await world.play(BO, guild_id=NO_SERVER)
    assert (second.place, second.players) == (1, 2)
    await world.wait(hours=12)
    assert (await world.play(ANN, guild_id=NO_SERVER)).streak == 2
    standings = await world.daily.standings(await world.daily.days.numbered(NO_SERVER, 1))
    message = standings_message(standings, None, None, "en")
    assert message.content.count("Someone") == message.upload.alt_text.count("Someone") == 2
    assert (await stored(database_url))["daily_names"] == []


async def test_forgetting_leaves_no_id_or_name_and_no_second_try(world, database_url):
    await world.play(ANN)
    await world.wait(days=1)
    await world.begin(ANN, turns=1)
    await world.daily.note_away(ANN.id, world.now + hours(24))
    assert [await world.daily.forget(ANN.id) for _ in range(2)] == [True, False]
    with pytest.raises(Refusal, match="had today's try"):
        await world.begin(ANN)
    left = await stored(database_url)
    assert {name for name, rows in left.items() if rows} == {"daily_days", "daily_used_tries"}
    await world.wait(days=1)
    assert (await stored(database_url))["daily_used_tries"] == []
    assert await streak(world) == 1


async def test_a_backup_brings_everything_back_and_erasure_takes_it(world, database_url, tmp_path):
    for member in (ANN, BO):
        await world.play(member)
    await world.daily.forget(BO.id)
    await world.daily.note_away(ANN.id, world.now + hours(24))
    before, copy = await stored(database_url), f"sqlite:///{tmp_path / 'copy.db'}"
    assert len(before) == 5 and all(before.values())
    await back_up(world.database.url, backup := tmp_path / "daily.backup")
    with backup.open("rb") as file:
        await restore_from(file, parse_address(copy))
        assert await stored(copy) == before
        with pytest.raises(Refusal, match="already holds games of the daily deal"):
            await restore_from(file, parse_address(copy))

    removals = RemovalStore(world.database)
    await removals.note_removal(world.guild_id, world.now)
    await removals.erase_guild(world.guild_id)
    assert [name for name, rows in (await stored(database_url)).items() if rows] == [
        "daily_holidays"
    ]


async def test_a_damaged_deal_is_reported_and_costs_only_its_day(world, database_url):
    await world.play(ANN)
    await world.wait(days=1)
    day, play = await world.begin(ANN)
    await world.database.write(days.update().filter_by(key=day.key).values(deal=b"?"))
    with pytest.raises(Refusal, match="damaged"):
        await world.daily.move(await world.daily.today(world.guild_id), play, "row 1")
    (finding,) = await examine_daily(database_url)
    assert finding.severity == "PROBLEM" and day.key in finding.text
    await world.wait(days=1)
    assert await streak(world) == 2


async def test_doctor_tells_of_a_stuck_summary_and_an_overdue_day(world, database_url):
    (finding,) = await examine_daily(database_url)
    assert finding.severity == "ok"
    await at_midnight_after_a_game(world)
    world.channel.troubles = [Failed(passing=True)] * 9
    await world.wait(minutes=3)
    stuck, overdue = await examine_daily(database_url)  # by the real clock, which is later
    assert (stuck.severity, overdue.severity) == ("PROBLEM", "warning")
    assert "summary that keeps failing" in stuck.text and "overdue" in overdue.text
