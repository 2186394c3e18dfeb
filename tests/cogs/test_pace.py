"""The three paces, missed turns, and what idleness and downtime do to a game."""

from datetime import timedelta

import pytest

from tests.club import DAY, HOUR, MINUTE, buttons, said
from tests.days import (
    NEW_YEAR,
    hours,
    idle,
    last,
    link_to,
    moves_made,
    ping_times,
    seat_choices,
    stamps,
    turn_to,
)

LIMITS = {"daily": DAY, "live": 5 * MINUTE}
either_stop = pytest.mark.parametrize("crash", [False, True], ids=["clean", "crash"])


async def test_a_relaxed_turn_gets_reminders_at_24_and_72_hours_and_never_runs_out(club):
    await club.start()
    board, mover = club.current(), club.mover()
    assert "relaxed pace" in board.content and stamps(board) == [NEW_YEAR]
    await idle(club, 29 * DAY)
    assert ping_times(club) == [(NEW_YEAR + hours(n), mover) for n in (0, 24, 72)]
    for reminder in club.messages()[-2:]:
        assert "Bunny Drops" in reminder.content and link_to(club, board) in reminder.content
    assert club.current().id == board.id and await moves_made(club) == 0


@pytest.mark.parametrize(("pace", "reminders"), [("daily", [18]), ("live", [])])
async def test_the_computer_plays_one_turn_exactly_when_its_time_is_up(club, pace, reminders):
    await club.start(pace=pace)
    slow, other, deadline = club.mover(), club.other(), NEW_YEAR + timedelta(seconds=LIMITS[pace])
    assert f"{pace} pace" in club.current().content and stamps(club.current()) == [deadline]
    await club.wait(LIMITS[pace] - 1)
    assert await moves_made(club) == 0
    await club.wait(1)
    assert await moves_made(club) == 1
    assert "time ran out" in club.current().content
    expected = [(NEW_YEAR + hours(n), slow) for n in (0, *reminders)]
    assert ping_times(club) == [*expected, (deadline, other)]
    await club.move()
    assert club.pinged() == [slow]


async def test_a_move_cancels_its_reminders_and_starts_the_next_clock(club):
    await club.start(pace="daily")
    await idle(club, 17 * HOUR)
    club.pinged()
    await club.move()
    await idle(club, 23 * HOUR)
    assert ping_times(club) == [(NEW_YEAR + hours(n), club.mover()) for n in (17, 35)]
    assert stamps(club.current()) == [NEW_YEAR + hours(41)]


async def test_asking_for_the_board_buys_no_time_and_notifies_nobody(club):
    await club.start(pace="live")
    club.pinged()
    await club.wait(4 * MINUTE)
    await club.run(club.mover(), "drops board")
    assert club.pinged() == []
    await club.wait(MINUTE)
    assert await moves_made(club) == 1


async def test_the_computer_finishes_a_half_played_turn_on_the_same_clock(club):
    await club.start("happy", pace="live")
    other = club.other()
    await club.wait(4 * MINUTE)
    await club.move()
    assert "Pull for me" in buttons(club.current())
    club.pinged()
    await club.wait(MINUTE)
    assert club.pinged() == [other]
    assert "Roll" in buttons(club.current()) and "time ran out" in club.current().content


async def miss_turns(club, count):
    """Bo lets his time run out, and Ann answers at once."""
    for _ in range(count):
        assert club.mover() is club.bo
        await club.wait(5 * MINUTE)
        await club.move()


async def test_after_three_missed_turns_the_computer_keeps_the_seat_until_it_is_taken_back(club):
    await club.start(pace="live")
    await turn_to(club, club.bo)
    await miss_turns(club, 2)
    club.pinged()
    await miss_turns(club, 1)
    assert club.mover() is club.ann and club.bo not in club.pinged()
    assert "computer is playing your seat" in said(await club.press(club.bo, "Row 1"))
    assert "not holding" in said(await club.press(club.ann, "Take my seat back"))
    await club.press(club.bo, "Take my seat back")
    assert club.pinged() == []
    await club.move()
    assert club.pinged() == [club.bo]


async def test_only_misses_in_a_row_count(club):
    await club.start(pace="live")
    await turn_to(club, club.bo)
    await miss_turns(club, 2)
    await turn_to(club, club.bo)
    await miss_turns(club, 1)
    assert club.mover() is club.bo


async def test_a_game_that_everyone_has_abandoned_pauses_and_can_carry_on(club):
    await club.start(computers=1, pace="live")
    await idle(club, 30 * MINUTE)
    assert "paused" in club.current().content and buttons(club.current()) == [
        "Describe",
        "Take my seat back",
    ]
    assert len(club.pinged()) == 6
    moves = await moves_made(club)
    await idle(club, 20 * DAY)
    assert await moves_made(club) == moves and club.pinged() == []
    assert "paused" in said(await club.run(club.ann, "drops nudge"))
    await club.press(club.bo, "Take my seat back")
    assert club.mover() is club.bo
    assert stamps(club.current()) == [club.env.now() + timedelta(minutes=5)]


async def test_a_lobby_expires_after_seven_days_whatever_happens_in_it(club):
    await club.lobby()
    lobby = club.current()
    await idle(club, 7 * DAY - 1)
    await club.press(club.cy, "Join")
    club.pinged()
    await club.wait(1)
    (closed,) = (message for message in club.messages() if message.id == lobby.id)
    assert "closed after 7 days" in closed.content and buttons(closed) == []
    assert club.pinged() == []
    assert "lobby is open" in said(await club.run(club.dee, "happy new"))


async def test_thirty_days_without_a_move_shelve_a_game_and_resume_brings_it_back(club):
    await club.start()
    await idle(club, 5 * DAY)
    await club.move()
    mover, other = club.mover(), club.other()
    await idle(club, 30 * DAY - 1)
    assert "already has a game" in said(await club.run(club.cy, "happy new"))
    club.pinged()
    await club.wait(1)
    assert "shelved" in last(club).content and club.pinged() == []
    assert not any(buttons(message) for message in club.messages())

    await club.run(club.cy, "happy new")
    assert "already has a game" in said(await club.run(other, "drops resume"))
    await club.press(club.cy, "Leave")
    assert "no such game" in said(await club.run(club.cy, "drops resume"))
    await idle(club, 200 * DAY)
    await club.run(other, "drops resume")
    assert await moves_made(club) == 1 and club.pinged() == [mover]
    assert "needs no resuming" in said(await club.run(other, "drops resume"))
    await idle(club, DAY)
    assert club.pinged() == [mover]


async def test_resume_suggests_only_the_players_own_games_and_lets_them_choose(club):
    second, third = map(club.guild.create_text_channel, ("second", "third"))
    await club.start()
    await club.start(players=(club.ann, club.cy), channel=second)
    await idle(club, 30 * DAY)

    async def suggested(member, typed="", game="drops"):
        return await member.autocomplete(third, f"{game} resume", "game", typed)

    assert [len(await suggested(m)) for m in (club.ann, club.bo, club.dee)] == [2, 1, 0]
    assert await suggested(club.ann, game="happy") == []
    (with_cy,) = await suggested(club.ann, "cy")
    assert "no such game" in said(await club.run(club.bo, "drops resume", game=with_cy["value"]))
    assert "Pick one" in said(await club.run(club.ann, "drops resume", third))
    assert "is back" in said(await club.run(club.ann, "drops resume"))  # the one shelved here
    await club.run(club.ann, "drops resume", third, game=with_cy["value"])
    assert "Cy" in club.current(third).attachments[0].description


async def test_a_paused_game_is_shelved_too_and_resuming_takes_the_seat_back(club):
    await club.start(pace="live")
    await idle(club, 30 * MINUTE + 30 * DAY)
    assert "shelved" in last(club).content
    await club.run(club.bo, "drops resume")
    assert club.mover() is club.bo


@either_stop
async def test_timers_outlive_a_restart(club, crash):
    await club.start(pace="daily")
    slow, other = club.mover(), club.other()
    for _ in range(2):
        await club.wait(10 * HOUR)
        await club.restart(crash=crash)
    await club.wait(4 * HOUR)
    assert ping_times(club) == [
        (NEW_YEAR, slow),
        (NEW_YEAR + hours(18), slow),
        (NEW_YEAR + hours(24), other),
    ]


@either_stop
async def test_reminders_that_fell_due_during_downtime_become_one(club, crash):
    await club.start()
    club.pinged()
    await club.restart(5 * DAY, crash=crash)
    await club.restart(crash=crash)
    await idle(club, 20 * DAY)
    assert ping_times(club) == [(NEW_YEAR + hours(5 * 24), club.mover())]


@either_stop
@pytest.mark.parametrize("share_down", [0.2, 10], ids=["short", "past-the-deadline"])
@pytest.mark.parametrize("pace", LIMITS)
async def test_downtime_is_not_taken_from_a_turn(club, pace, share_down, crash):
    limit = LIMITS[pace]
    await club.start(pace=pace)
    await club.wait(limit / 2)
    await club.restart(limit * share_down, crash=crash)
    await idle(club, limit / 2 - 1)
    assert await moves_made(club) == 0
    assert stamps(club.current())[0] > club.env.now()
    # After a crash the bot knows only when it was last seen alive, and errs for the player.
    await idle(club, 1 + crash * min(HOUR, limit / 10))
    assert await moves_made(club) == 1


@either_stop
async def test_downtime_does_not_count_toward_handing_a_seat_over(club, crash):
    await club.start()
    await club.restart(4 * DAY, crash=crash)
    await idle(club, 3 * DAY - 1)
    assert "Hand the seat over" not in await seat_choices(club, club.other())
    await idle(club, 1)
    assert "Hand the seat over" in await seat_choices(club, club.other())


@pytest.mark.parametrize(
    ("command", "options", "down_for", "deadline"),
    [
        ("bunny away", {"days": 2}, DAY, 72),
        ("bunny away", {"days": 2}, 5 * DAY, 6 * 24),
        ("bunny settings", {"quiet_hours": "0-8"}, 7 * HOUR, 40),
        ("bunny settings", {"quiet_hours": "0-8"}, 10 * HOUR, 42),
    ],
)
async def test_a_clock_that_stood_still_gets_no_downtime_back(
    club, command, options, down_for, deadline
):
    await club.start(pace="daily")
    await club.run(club.mover(), command, **options)
    await club.restart(down_for)
    await idle(club, deadline * HOUR - down_for - 1)
    assert await moves_made(club) == 0
    await idle(club, 1)
    assert await moves_made(club) == 1


async def test_coming_back_after_downtime_leaves_a_live_turn_its_five_minutes(club):
    await club.start(pace="live")
    await club.run(club.mover(), "bunny away", days=2)
    await club.restart(10 * HOUR)
    await club.run(club.mover(), "bunny back")
    assert stamps(club.current()) == [club.env.now() + timedelta(minutes=5)]


async def test_a_lobby_and_a_game_that_ran_out_during_downtime_are_closed_once(club):
    second = club.guild.create_text_channel("second")
    await club.start()
    await club.lobby(channel=second)
    club.pinged()
    for down_for in (40 * DAY, DAY):
        await club.restart(down_for, crash=True)
    assert sum("shelved" in message.content for message in club.messages()) == 1
    assert sum("closed after" in message.content for message in club.messages(second)) == 1
    assert club.pinged() == []
