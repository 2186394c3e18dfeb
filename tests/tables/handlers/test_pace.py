"""The three paces, missed turns, and what idleness and downtime do to a game."""

from datetime import timedelta

import pytest

from tests.days import (
    NEW_YEAR,
    hours,
    idle,
    last,
    link_to,
    moves_made,
    ping_times,
    stamps,
    turn_to,
)
from tests.server import DAY, HOUR, MINUTE, buttons, choose, private, said
from tests.shortcuts import either_stop

LIMITS = {"daily": DAY, "live": 5 * MINUTE}


def first_ping(server, mover):
    """None for the host, who has just pressed Start."""
    return [] if mover is server.ann else [(NEW_YEAR, mover)]


async def test_a_relaxed_turn_gets_reminders_at_36_and_72_hours_and_never_runs_out(server):
    await server.start()
    board, mover = server.current(), server.mover()
    assert "relaxed pace" in board.content and stamps(board) == []
    await idle(server, 29 * DAY)
    assert ping_times(server) == first_ping(server, mover) + [
        (NEW_YEAR + hours(n), mover) for n in (36, 72)
    ]
    for reminder in server.messages()[-2:]:
        assert "Bunny Drops" in reminder.content and link_to(server, board) in reminder.content
    assert server.current().id == board.id and await moves_made(server) == 0


@pytest.mark.parametrize(("pace", "reminders"), [("daily", [18]), ("live", [])])
async def test_the_computer_plays_one_turn_exactly_when_its_time_is_up(server, pace, reminders):
    await server.start(pace=pace)
    slow, other, deadline = (
        server.mover(),
        server.other(),
        NEW_YEAR + timedelta(seconds=LIMITS[pace]),
    )
    assert f"{pace} pace" in server.current().content and stamps(server.current()) == [deadline]
    await server.wait(LIMITS[pace] - 1)
    assert await moves_made(server) == 0
    await server.wait(1)
    assert await moves_made(server) == 1
    assert "time ran out" in server.current().content
    expected = first_ping(server, slow) + [(NEW_YEAR + hours(n), slow) for n in reminders]
    assert ping_times(server) == [*expected, (deadline, other)]
    await server.move()
    assert server.pinged() == [slow]


async def test_a_move_cancels_its_reminders_and_starts_the_next_clock(server):
    await server.start(pace="daily")
    await idle(server, 17 * HOUR)
    server.pinged()
    await server.move()
    await idle(server, 23 * HOUR)
    assert ping_times(server) == [(NEW_YEAR + hours(n), server.mover()) for n in (17, 35)]
    assert stamps(server.current()) == [NEW_YEAR + hours(41)]


async def test_asking_for_the_board_buys_no_time_and_notifies_nobody(server):
    await server.start(pace="live")
    server.pinged()
    await server.wait(4 * MINUTE)
    await server.run(server.mover(), "bunny board")
    assert server.pinged() == []
    await server.wait(MINUTE)
    assert await moves_made(server) == 1


async def test_the_computer_finishes_a_half_played_turn_on_the_same_clock(server):
    await server.start("happy", pace="live")
    other = server.other()
    await server.wait(4 * MINUTE)
    await server.move()
    assert "Pull for me" in buttons(server.current())
    server.pinged()
    await server.wait(MINUTE)
    assert server.pinged() == [other]
    assert "Roll" in buttons(server.current()) and "time ran out" in server.current().content


async def miss_turns(server, count):
    """Bo lets his time run out, and Ann answers at once."""
    for _ in range(count):
        assert server.mover() is server.bo
        await server.wait(5 * MINUTE)
        await server.move()


async def test_after_three_missed_turns_the_computer_keeps_the_seat_until_it_is_taken_back(server):
    await server.start(pace="live")
    await turn_to(server, server.bo)
    await miss_turns(server, 2)
    server.pinged()
    await miss_turns(server, 1)
    assert server.mover() is server.ann and server.bo not in server.pinged()
    assert "computer is playing your seat" in said(await server.press(server.bo, "Row 1"))
    assert "not holding" in await server.refused(server.ann, "Take my seat back")
    await server.press(server.bo, "Take my seat back")
    assert server.pinged() == []
    await server.move()
    assert server.pinged() == [server.bo]


async def test_a_game_that_everyone_has_abandoned_pauses_and_can_carry_on(server):
    await server.start(computers=1, pace="live")
    opening = first_ping(server, server.mover())
    await idle(server, 30 * MINUTE)
    assert "paused" in server.current().content and buttons(server.current()) == [
        "Take my seat back",
        "How to play",
        "More",
    ]
    assert len(server.pinged()) == 5 + len(opening)
    moves = await moves_made(server)
    await idle(server, 20 * DAY)
    assert await moves_made(server) == moves and server.pinged() == []
    assert "paused" in await server.refused(server.ann, "Nudge")
    await server.press(server.bo, "Take my seat back")
    assert server.mover() is server.bo
    assert stamps(server.current()) == [server.env.now() + timedelta(minutes=5)]


async def test_a_lobby_expires_after_seven_days_whatever_happens_in_it(server):
    await server.lobby()
    lobby = server.current()
    await idle(server, 7 * DAY - 1)
    await server.press(server.cy, "Join")
    server.pinged()
    await server.wait(1)
    (closed,) = (message for message in server.messages() if message.id == lobby.id)
    assert "closed after 7 days" in closed.content and buttons(closed) == []
    assert server.pinged() == []
    assert "lobby is open" in said(await server.run(server.dee, "happy new"))


async def test_thirty_days_without_a_move_shelve_a_game_and_resume_brings_it_back(server):
    await server.start()
    await idle(server, 5 * DAY)
    await server.move()
    mover, other = server.mover(), server.other()
    await idle(server, 30 * DAY - 1)
    assert "already has a game" in said(await server.run(server.cy, "happy new", thread=False))
    server.pinged()
    await server.wait(1)
    assert "shelved" in last(server).content and server.pinged() == []
    shelved = last(server)
    assert buttons(shelved) == ["Play it here", "More"]
    assert not any("Row 1" in buttons(message) for message in server.messages())

    await server.run(server.cy, "happy new")
    assert "already has a game" in said(await server.from_games(other, "Play it here"))
    await server.press(server.cy, "Leave")
    assert "not playing" in said(await server.cy.click(shelved, label="Play it here"))
    await idle(server, 200 * DAY)
    (listing,) = private(await server.run(other, "bunny games"))
    await other.click(shelved, label="Play it here")
    assert await moves_made(server) == 1 and server.pinged() == [mover]
    assert "None of your games" in said(await other.click(listing, label="Play it here"))
    await idle(server, 36 * HOUR)
    assert server.pinged() == [mover]


async def test_a_player_with_several_games_to_bring_back_chooses_one(server):
    second, third = map(server.guild.create_text_channel, ("second", "third"))
    await server.start()
    await server.start(players=(server.ann, server.cy), channel=second)
    await idle(server, 30 * DAY)

    (menu,) = private(await server.from_games(server.ann, "Play it here", third))
    options = [option.label for option in menu.message.components[0].children[0].options]
    (with_cy,) = (option for option in options if "Cy" in option)
    assert len(options) == 2 and "is back" in said(await choose(server.ann, menu, with_cy))
    assert "Cy" in server.current(third).attachments[0].description


async def test_a_paused_game_is_shelved_too_and_resuming_takes_the_seat_back(server):
    await server.start(pace="live")
    await idle(server, 30 * MINUTE + 30 * DAY)
    assert "shelved" in last(server).content
    await server.from_games(server.bo, "Play it here")
    assert server.mover() is server.bo


@either_stop
async def test_timers_outlive_a_restart(server, crash):
    await server.start(pace="daily")
    slow, other = server.mover(), server.other()
    for _ in range(2):
        await server.wait(10 * HOUR)
        await server.restart(crash=crash)
    await server.wait(4 * HOUR)
    assert ping_times(server) == [
        *first_ping(server, slow),
        (NEW_YEAR + hours(18), slow),
        (NEW_YEAR + hours(24), other),
    ]


@either_stop
async def test_reminders_that_fell_due_during_downtime_become_one(server, crash):
    await server.start()
    server.pinged()
    await server.restart(5 * DAY, crash=crash)
    await server.restart(crash=crash)
    await idle(server, 20 * DAY)
    assert ping_times(server) == [(NEW_YEAR + hours(5 * 24), server.mover())]


@either_stop
@pytest.mark.parametrize("share_down", [0.2, 10], ids=["short", "past-the-deadline"])
async def test_long_downtime_is_not_taken_from_a_turn(server, share_down, crash):
    limit = LIMITS["daily"]
    await server.start(pace="daily")
    await server.wait(limit / 2)
    await server.restart(limit * share_down, crash=crash)
    await idle(server, limit / 2 - 1)
    assert await moves_made(server) == 0
    assert stamps(server.current())[0] > server.env.now()
    # After a crash the bot knows only when it was last seen alive, and errs for the player.
    await idle(server, 1 + crash * HOUR)
    assert await moves_made(server) == 1


@either_stop
async def test_downtime_does_not_count_toward_handing_a_seat_over(server, crash):
    await server.start()
    await server.restart(4 * DAY, crash=crash)
    await idle(server, 3 * DAY - 1)
    hand_over = f"Let the computer play for {server.mover().name.title()}"
    assert hand_over not in await server.offered(server.other())
    await idle(server, 1)
    assert hand_over in await server.offered(server.other())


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
    server, command, options, down_for, deadline
):
    await server.start(pace="daily")
    await server.run(server.mover(), command, **options)
    await server.restart(down_for)
    await idle(server, deadline * HOUR - down_for - 1)
    assert await moves_made(server) == 0
    await idle(server, 1)
    assert await moves_made(server) == 1


async def test_coming_back_after_downtime_leaves_a_live_turn_its_five_minutes(server):
    await server.start(pace="live")
    await server.run(server.mover(), "bunny away", days=2)
    await server.restart(9 * MINUTE)
    await server.from_games(server.mover(), "I am back")
    assert stamps(server.current()) == [server.env.now() + timedelta(minutes=5)]


async def test_a_lobby_and_a_game_that_ran_out_during_downtime_are_closed_once(server):
    second = server.guild.create_text_channel("second")
    await server.start()
    await server.lobby(channel=second)
    server.pinged()
    for down_for in (40 * DAY, DAY):
        await server.restart(down_for, crash=True)
    assert sum("shelved" in message.content for message in server.messages()) == 1
    assert sum("closed after" in message.content for message in server.messages(second)) == 1
    assert server.pinged() == []
