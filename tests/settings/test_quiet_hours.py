"""`/bunny settings`: time zones, quiet hours, and reminders off or by DM."""

import pytest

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
from tests.server import DAY, HOUR, MINUTE, buttons, private, said


async def settings(server, member, **options):
    return said(await server.run(member, "bunny settings", **options))


async def test_there_are_no_quiet_hours_by_default_and_settings_outlive_a_restart(server):
    assert "Quiet hours: **none**" in await settings(server, server.ann)
    await settings(server, server.ann, timezone="new york", quiet_hours="10pm-7:30am")
    await server.restart()
    text = await settings(server, server.ann, reminders=False)
    assert "22:00 to 07:30" in text and "New York, United States**, where it is 19:00" in text
    assert "Quiet hours: **none**" in await settings(server, server.bo)


async def test_time_zones_are_suggested_and_a_bad_option_saves_nothing(server):
    choices = await server.ann.autocomplete(server.channel, "bunny settings", "timezone", "berl")
    assert [choice["value"] for choice in choices] == ["Europe/Berlin"]
    assert (
        len(await server.ann.autocomplete(server.channel, "bunny settings", "timezone", "")) == 25
    )
    before = await settings(server, server.ann)
    assert "not a time zone" in await settings(server, server.ann, timezone="Narnia", dm=True)
    assert "cannot read" in await settings(server, server.ann, timezone="Tokyo", quiet_hours="late")
    assert await settings(server, server.ann) == before


async def test_a_turn_that_comes_in_the_night_is_announced_once_in_the_morning(server):
    await settings(server, server.bo, timezone="Europe/Berlin", quiet_hours="22:00-07:00")
    await server.start()
    await turn_to(server, server.bo)
    await server.run(server.ann, "bunny board")
    board = server.current()
    await idle(server, 6 * HOUR)
    assert "Bunny Drops" in last(server).content and link_to(server, board) in last(server).content
    await idle(server, 10 * DAY)
    # The second reminder falls due at night too.
    times = ("01-01 06:00", "01-02 12:00", "01-04 06:00")
    assert ping_times(server) == [(utc(time), server.bo) for time in times]


async def test_a_turn_played_during_quiet_hours_is_not_announced_afterwards(server):
    await settings(server, server.bo, quiet_hours="22-7")
    await server.start()
    await turn_to(server, server.bo)
    await server.move()
    await idle(server, 12 * HOUR)
    assert server.pinged() == [server.ann]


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
async def test_the_daily_clock_stands_still_overnight(server, zone, start, reminder, deadline):
    await idle_until(server, utc(start))
    await settings(server, server.bo, timezone=zone, quiet_hours="22:00-07:00")
    await server.start(pace="daily")
    await turn_to(server, server.bo)
    assert stamps(server.current()) == [utc(deadline)]
    await idle_until(server, utc(deadline))
    assert ping_times(server) == [
        (utc(start), server.bo),
        (utc(reminder), server.bo),
        (utc(deadline), server.ann),
    ]


async def test_the_live_clock_runs_through_quiet_hours_without_a_sound(server):
    await settings(server, server.bo, quiet_hours="22-7")
    await server.start(pace="live")
    await turn_to(server, server.bo)
    await server.wait(5 * MINUTE)
    assert server.pinged() == [server.ann]


async def test_new_quiet_hours_count_only_from_when_they_are_set(server):
    await server.start(pace="daily")
    slow, board = server.mover(), server.current()
    await idle(server, 12 * HOUR)
    await settings(server, slow, quiet_hours="2:00-8:00")
    assert server.current().id == board.id and stamps(server.current()) == [NEW_YEAR + hours(24)]
    await settings(server, slow, quiet_hours="11:00-16:00")
    assert stamps(server.current()) == [NEW_YEAR + hours(28)]
    await idle(server, 2 * HOUR)
    await settings(server, slow, quiet_hours="off")
    assert stamps(server.current()) == [NEW_YEAR + hours(26)]
    await idle(server, 12 * HOUR - 1)
    assert await moves_made(server) == 0
    await server.wait(1)
    assert await moves_made(server) == 1


async def test_a_new_time_zone_moves_a_held_back_notification(server):
    await settings(server, server.bo, quiet_hours="22-7")
    await server.start()
    await turn_to(server, server.bo)
    await settings(server, server.bo, timezone="Africa/Nairobi")
    await idle(server, 12 * HOUR)
    assert ping_times(server) == [(utc("01-01 04:00"), server.bo)]


async def test_quiet_hours_silence_lobbies_offers_results_and_invitations(server):
    for member in (server.ann, server.cy):
        await settings(server, member, quiet_hours="22-7")
    await server.lobby()
    await server.press(server.ann, "Start")
    await server.offer_seat(server.bo, server.cy)
    await server.finish()
    await server.press(server.bo, "Rematch")
    await idle(server, DAY)
    assert set(server.pinged()) == {server.bo}


async def test_with_reminders_off_only_the_turn_itself_notifies(server):
    await server.start()
    await turn_to(server, server.bo)
    await settings(server, server.bo, reminders=False)
    await idle(server, 2 * DAY)
    await settings(server, server.bo, reminders=True)
    await idle(server, 8 * DAY)
    assert ping_times(server) == [(NEW_YEAR, server.bo), (NEW_YEAR + hours(72), server.bo)]


async def test_reminders_come_by_dm_only_to_those_who_ask(server):
    await settings(server, server.bo, dm=True)
    await server.start()
    await turn_to(server, server.bo)
    board = server.current()
    await idle(server, 36 * HOUR)
    (reminder,) = server.bo.user.dm_channel.history()
    assert "Bunny Drops" in reminder.content and link_to(server, board) in reminder.content
    assert last(server).id == board.id
    await server.move()
    await idle(server, 36 * HOUR)
    assert "reminder" in last(server).content and server.ann.user.dm_channel.history() == []


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (400, 50278)])
async def test_closed_dms_fall_back_to_the_channel_and_are_not_tried_again(server, status, code):
    await settings(server, server.bo, dm=True)
    inbox = server.bo.user.dm_channel
    server.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=status, code=code)
    await server.start()
    await turn_to(server, server.bo)
    await idle(server, 3 * DAY)
    assert ping_times(server) == [(NEW_YEAR + hours(n), server.bo) for n in (0, 36, 72)]
    assert inbox.history() == []
    (shown,) = private(await server.run(server.bo, "bunny settings"))
    assert "Reminders by DM: off" in buttons(shown)
