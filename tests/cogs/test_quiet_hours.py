"""`/bunny settings`: time zones, quiet hours, and reminders off or by DM."""

import pytest

from tests.club import DAY, HOUR, MINUTE, said
from tests.days import (
    NEW_YEAR,
    hours,
    idle,
    idle_until,
    last,
    link_to,
    moves_made,
    ping_times,
    stamps,
    turn_to,
    utc,
)


async def settings(club, member, **options):
    return said(await club.run(member, "bunny settings", **options))


async def test_there_are_no_quiet_hours_by_default_and_settings_outlive_a_restart(club):
    assert "Quiet hours: **none**" in await settings(club, club.ann)
    await settings(club, club.ann, timezone="new york", quiet_hours="10pm-7:30am")
    await club.restart()
    assert "22:00 to 07:30, America" in await settings(club, club.ann, reminders=False)
    assert "Quiet hours: **none**" in await settings(club, club.bo)


async def test_time_zones_are_suggested_and_a_bad_option_saves_nothing(club):
    choices = await club.ann.autocomplete(club.channel, "bunny settings", "timezone", "berl")
    assert [choice["value"] for choice in choices] == ["Europe/Berlin"]
    assert len(await club.ann.autocomplete(club.channel, "bunny settings", "timezone", "")) == 25
    before = await settings(club, club.ann)
    assert "not a time zone" in await settings(club, club.ann, timezone="Narnia", dm=True)
    assert "cannot read" in await settings(club, club.ann, timezone="Tokyo", quiet_hours="late")
    assert await settings(club, club.ann) == before


async def test_a_turn_that_comes_in_the_night_is_announced_once_in_the_morning(club):
    await settings(club, club.bo, timezone="Europe/Berlin", quiet_hours="22:00-07:00")
    await club.start()
    await turn_to(club, club.bo)
    await club.run(club.ann, "drops board")
    board = club.current()
    await idle(club, 6 * HOUR)
    assert "Bunny Drops" in last(club).content and link_to(club, board) in last(club).content
    await idle(club, 10 * DAY)
    # The reminders fall due at night too.
    assert ping_times(club) == [(utc(f"01-0{day} 06:00"), club.bo) for day in (1, 2, 4)]


async def test_a_turn_played_during_quiet_hours_is_not_announced_afterwards(club):
    await settings(club, club.bo, quiet_hours="22-7")
    await club.start()
    await turn_to(club, club.bo)
    await club.move()
    await idle(club, 12 * HOUR)
    assert club.pinged() == [club.ann]


@pytest.mark.parametrize(
    ("zone", "start", "reminder", "deadline"),
    [
        ("UTC", "01-01 12:00", "01-02 15:00", "01-02 21:00"),
        ("Asia/Kolkata", "01-01 06:30", "01-02 09:30", "01-02 15:30"),
        # From noon, over a night of eight hours and one of ten, to 21:00 on the wall.
        ("Europe/Berlin", "03-28 11:00", "03-29 13:00", "03-29 19:00"),
        ("Europe/Berlin", "10-24 10:00", "10-25 14:00", "10-25 20:00"),
    ],
)
async def test_the_daily_clock_stands_still_overnight(club, zone, start, reminder, deadline):
    await idle_until(club, utc(start))
    await settings(club, club.bo, timezone=zone, quiet_hours="22:00-07:00")
    await club.start(pace="daily")
    await turn_to(club, club.bo)
    assert stamps(club.current()) == [utc(deadline)]
    await idle_until(club, utc(deadline))
    assert ping_times(club) == [
        (utc(start), club.bo),
        (utc(reminder), club.bo),
        (utc(deadline), club.ann),
    ]


async def test_the_live_clock_runs_through_quiet_hours_without_a_sound(club):
    await settings(club, club.bo, quiet_hours="22-7")
    await club.start(pace="live")
    await turn_to(club, club.bo)
    await club.wait(5 * MINUTE)
    assert club.pinged() == [club.ann]


async def test_new_quiet_hours_count_only_from_when_they_are_set(club):
    await club.start(pace="daily")
    slow, board = club.mover(), club.current()
    await idle(club, 12 * HOUR)
    await settings(club, slow, quiet_hours="2:00-8:00")
    assert club.current().id == board.id and stamps(club.current()) == [NEW_YEAR + hours(24)]
    await settings(club, slow, quiet_hours="11:00-16:00")
    assert stamps(club.current()) == [NEW_YEAR + hours(28)]
    await idle(club, 2 * HOUR)
    await settings(club, slow, quiet_hours="off")
    assert stamps(club.current()) == [NEW_YEAR + hours(26)]
    await idle(club, 12 * HOUR - 1)
    assert await moves_made(club) == 0
    await club.wait(1)
    assert await moves_made(club) == 1


async def test_a_new_time_zone_moves_a_held_back_notification(club):
    await settings(club, club.bo, quiet_hours="22-7")
    await club.start()
    await turn_to(club, club.bo)
    await settings(club, club.bo, timezone="Africa/Nairobi")
    await idle(club, 12 * HOUR)
    assert ping_times(club) == [(utc("01-01 04:00"), club.bo)]


async def test_quiet_hours_silence_lobbies_offers_results_and_invitations(club):
    for member in (club.ann, club.cy):
        await settings(club, member, quiet_hours="22-7")
    await club.lobby()
    await club.press(club.ann, "Start")
    await club.run(club.bo, "drops seat", to=club.cy)
    await club.finish()
    await club.press(club.bo, "Rematch")
    await idle(club, DAY)
    assert set(club.pinged()) == {club.bo}


async def test_with_reminders_off_only_the_turn_itself_notifies(club):
    await club.start()
    await turn_to(club, club.bo)
    await settings(club, club.bo, reminders=False)
    await idle(club, 2 * DAY)
    await settings(club, club.bo, reminders=True)
    await idle(club, 8 * DAY)
    assert ping_times(club) == [(NEW_YEAR, club.bo), (NEW_YEAR + hours(72), club.bo)]


async def test_reminders_come_by_dm_only_to_those_who_ask(club):
    await settings(club, club.bo, dm=True)
    await club.start()
    await turn_to(club, club.bo)
    board = club.current()
    await idle(club, DAY)
    (reminder,) = club.bo.user.dm_channel.history()
    assert "Bunny Drops" in reminder.content and link_to(club, board) in reminder.content
    assert last(club).id == board.id
    await club.move()
    await idle(club, DAY)
    assert "reminder" in last(club).content and club.ann.user.dm_channel.history() == []


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (400, 50278)])
async def test_closed_dms_fall_back_to_the_channel_and_are_not_tried_again(club, status, code):
    await settings(club, club.bo, dm=True)
    inbox = club.bo.user.dm_channel
    club.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=status, code=code)
    await club.start()
    await turn_to(club, club.bo)
    await idle(club, 3 * DAY)
    assert ping_times(club) == [(NEW_YEAR + hours(n), club.bo) for n in (0, 24, 72)]
    assert inbox.history() == []
    assert "by DM: **off**" in await settings(club, club.bo)
