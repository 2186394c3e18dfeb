"""`/bunny away`, `/bunny back` and `/bunny games`."""

import pytest

from tests.club import DAY, HOUR, MINUTE, said
from tests.days import (
    NEW_YEAR,
    hours,
    idle,
    last,
    link_to,
    moves_made,
    ping_times,
    seat_menu,
    stamps,
    turn_to,
)


async def test_a_holiday_stops_the_clocks_and_pings_of_all_a_players_games(club):
    channels = {pace: club.guild.create_text_channel(pace) for pace in ("relaxed", "daily", "live")}
    for pace, channel in channels.items():
        await club.start(pace=pace, channel=channel)
        await turn_to(club, club.bo, channel)
    moves = [await moves_made(club, channel) for channel in channels.values()]
    await club.wait(2 * MINUTE)
    await club.run(club.bo, "bunny away", days=10)
    club.pinged()
    for channel in channels.values():
        assert "Bo is away" in club.current(channel).content
    await club.restart(crash=True)
    await idle(club, 10 * DAY + 3 * MINUTE - 1)
    assert club.pinged() == []
    assert [await moves_made(club, channel) for channel in channels.values()] == moves
    await club.wait(1)
    assert club.pinged() == [club.ann]
    await idle(club, DAY)
    reminders = [when for when, who in ping_times(club) if who is club.bo]
    assert reminders[-2:] == [NEW_YEAR + hours(240 + 18), NEW_YEAR + hours(240 + 24)]


async def test_a_turn_that_comes_during_a_holiday_is_announced_and_timed_from_its_end(club):
    await club.run(club.bo, "bunny away", days=3)
    await club.start(pace="daily")
    await turn_to(club, club.bo)
    await idle(club, 4 * DAY)
    assert ping_times(club) == [
        (NEW_YEAR + hours(72), club.bo),
        (NEW_YEAR + hours(72 + 18), club.bo),
        (NEW_YEAR + hours(96), club.ann),
    ]


async def test_the_board_shows_anyones_holiday_for_just_as_long_as_it_lasts(club):
    await club.start()
    await turn_to(club, club.ann)
    board = club.current()
    await club.run(club.bo, "bunny away", days=2)
    assert "Bo is away" in club.current().content
    assert NEW_YEAR + hours(48) in stamps(club.current())
    await idle(club, 2 * DAY)
    assert club.current().id == board.id and "away" not in club.current().content
    assert club.pinged() == [club.ann, club.ann]  # her turn and its reminder, as ever


async def test_back_restarts_the_clock_where_it_stood_and_lists_the_games(club):
    await club.start(pace="daily")
    slow = club.mover()
    await idle(club, 20 * HOUR)
    await club.run(slow, "bunny away", days=30)
    await idle(club, 2 * DAY)
    await club.run(slow, "bunny away", days=5)
    await idle(club, DAY)
    club.pinged()
    assert link_to(club, club.current()) in said(await club.run(slow, "bunny back"))
    assert "away" not in club.current().content and club.pinged() == []
    assert stamps(club.current()) == [club.env.now() + hours(4)]
    assert "not marked as away" in said(await club.run(slow, "bunny back"))
    await idle(club, 4 * HOUR)
    assert await moves_made(club) == 1


async def test_a_player_may_move_while_away(club):
    await club.start()
    mover = club.mover()
    await club.run(mover, "bunny away", days=1)
    await turn_to(club, mover)
    assert await moves_made(club) == 2 and club.pinged() == []


@pytest.mark.parametrize("days", [0, -1, 31, 2**52])
async def test_a_holiday_lasts_one_to_thirty_days(club, days):
    assert "1 to 30 days" in said(await club.run(club.ann, "bunny away", days=days))
    assert "not marked as away" in said(await club.run(club.ann, "bunny back"))


@pytest.mark.parametrize("back_after", [25, 30], ids=["early", "on-time"])
async def test_a_game_is_not_shelved_until_its_mover_has_been_back_three_days(club, back_after):
    await club.start()
    await idle(club, 10 * DAY)
    await club.run(club.mover(), "bunny away", days=30)
    await idle(club, back_after * DAY)
    await club.run(club.mover(), "bunny back")
    await idle(club, 3 * DAY - 1)
    assert "shelved" not in last(club).content
    await club.wait(1)
    assert "shelved" in last(club).content


async def test_one_holiday_after_another_cannot_hold_the_channel_for_ever(club):
    await club.start()
    for _ in range(3):
        await club.run(club.mover(), "bunny away", days=30)
        await idle(club, 21 * DAY)
    assert "shelved" in last(club).content


async def test_games_lists_every_unfinished_game_with_those_waiting_on_you_first(club):
    assert "no unfinished games" in said(await club.run(club.ann, "bunny games"))
    names = ("shelved", "lobby", "theirs", "lent", "mine", "others")
    shelved, lobby, theirs, lent, mine, others = map(club.guild.create_text_channel, names)
    await club.start(channel=shelved)
    await idle(club, 30 * DAY)
    await club.lobby(channel=lobby)
    await club.start(players=(club.bo, club.cy), channel=others)
    for channel, game in ((theirs, "drops"), (lent, "drops"), (mine, "happy")):
        await club.wait(1)
        await club.start(game, channel=channel)
    await turn_to(club, club.bo, theirs)
    await seat_menu(club, club.ann, "Give to the computer", channel=lent)
    await turn_to(club, club.ann, mine)
    await club.start(players=(club.ann,), computers=1)
    await club.finish()

    lines = said(await club.run(club.ann, "bunny games")).split("\n")
    expected = [
        ("Happy Bunny: **your turn**", club.current(mine)),
        ("waiting for Bo", club.current(theirs)),
        ("in the lobby", club.current(lobby)),
        ("the computer has your seat", club.current(lent)),
        ("shelved", last(club, shelved)),
    ]
    for line, (words, message) in zip(lines, expected, strict=True):
        assert words in line and link_to(club, message) in line
