"""`/bunny away`, coming back, and `/bunny games`."""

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
from tests.server import DAY, HOUR, MINUTE, buttons, private, said


async def test_a_holiday_stops_the_clocks_and_pings_of_all_a_players_games(server):
    channels = {
        pace: server.guild.create_text_channel(pace) for pace in ("relaxed", "daily", "live")
    }
    for pace, channel in channels.items():
        await server.start(pace=pace, channel=channel)
        await turn_to(server, server.bo, channel)
    moves = [await moves_made(server, channel) for channel in channels.values()]
    await server.wait(2 * MINUTE)
    await server.run(server.bo, "bunny away", days=10)
    server.pinged()
    for channel in channels.values():
        assert "Bo is away" in server.current(channel).content
    for command in ("settings", "games"):
        assert "You are **away**" in said(await server.run(server.bo, f"bunny {command}"))
    await server.restart(crash=True)
    await idle(server, 10 * DAY - 1)
    assert server.pinged() == []
    await server.wait(1)
    assert server.pinged() == [server.bo] * 3  # each game's clock runs again
    await server.wait(3 * MINUTE - 1)
    assert [await moves_made(server, channel) for channel in channels.values()] == moves
    await server.wait(1)
    assert server.pinged() == [server.ann]
    await idle(server, 2 * DAY)
    reminders = [when for when, who in ping_times(server) if who is server.bo]
    assert {NEW_YEAR + hours(240 + 18), NEW_YEAR + hours(240 + 36)} <= set(reminders)


async def test_a_turn_that_comes_during_a_holiday_is_announced_and_timed_from_its_end(server):
    await server.run(server.bo, "bunny away", days=3)
    await server.start(pace="daily")
    await turn_to(server, server.bo)
    await idle(server, 4 * DAY)
    assert ping_times(server) == [
        (NEW_YEAR + hours(72), server.bo),
        (NEW_YEAR + hours(72 + 18), server.bo),
        (NEW_YEAR + hours(96), server.ann),
    ]


async def test_the_board_shows_anyones_holiday_for_just_as_long_as_it_lasts(server):
    await server.start()
    await turn_to(server, server.bo)
    server.pinged()
    await turn_to(server, server.ann)
    board = server.current()
    await server.run(server.bo, "bunny away", days=2)
    assert "Bo is away" in server.current().content
    assert NEW_YEAR + hours(48) in stamps(server.current())
    await idle(server, 2 * DAY)
    assert server.current().id == board.id and "away" not in server.current().content
    assert server.pinged() == [server.ann, server.ann]  # her turn and its reminder, as ever


@pytest.mark.thorough
async def test_back_restarts_the_clock_where_it_stood_and_lists_the_games(server):
    await server.start(pace="daily")
    slow = server.mover()
    await idle(server, 20 * HOUR)
    await server.run(slow, "bunny away", days=30)
    await idle(server, 2 * DAY)
    away = await server.run(slow, "bunny away", days=5)
    await idle(server, DAY)
    server.pinged()
    assert link_to(server, server.current()) in said(await server.from_games(slow, "I am back"))
    assert "away" not in server.current().content and server.pinged() == []
    assert stamps(server.current()) == [server.env.now() + hours(4)]
    assert "not marked as away" in said(await server.confirm(slow, away, "I am back"))
    await idle(server, 4 * HOUR)
    assert await moves_made(server) == 1


async def test_a_player_may_move_while_away(server):
    await server.start()
    mover = server.mover()
    await server.run(mover, "bunny away", days=1)
    await turn_to(server, mover)
    assert await moves_made(server) == 2 and server.pinged() == []


@pytest.mark.parametrize("days", [0, -1, 31, 2**52])
async def test_a_holiday_lasts_one_to_thirty_days(server, days):
    assert "1 to 30 days" in said(await server.run(server.ann, "bunny away", days=days))
    assert "I am back" not in buttons(private(await server.run(server.ann, "bunny settings"))[0])


@pytest.mark.parametrize("back_after", [25, 30], ids=["early", "on-time"])
async def test_a_game_is_not_shelved_until_its_mover_has_been_back_three_days(server, back_after):
    await server.start()
    await idle(server, 10 * DAY)
    await server.run(server.mover(), "bunny away", days=30)
    await idle(server, back_after * DAY)
    if back_after < 30:
        await server.confirm(
            server.mover(), await server.run(server.mover(), "bunny settings"), "I am back"
        )
    await idle(server, 3 * DAY - 1)
    assert "shelved" not in last(server).content
    await server.wait(1)
    assert "shelved" in last(server).content


async def test_games_lists_every_unfinished_game_with_those_waiting_on_you_first(server):
    assert "no unfinished games" in said(await server.run(server.ann, "bunny games"))
    names = ("shelved", "lobby", "theirs", "lent", "mine", "others")
    shelved, lobby, theirs, lent, mine, others = map(server.guild.create_text_channel, names)
    await server.start(channel=shelved)
    await idle(server, 30 * DAY)
    await server.lobby(channel=lobby)
    await server.start(players=(server.bo, server.cy), channel=others)
    for channel, game in ((theirs, "drops"), (lent, "drops"), (mine, "happy")):
        await server.wait(1)
        await server.start(game, channel=channel)
    await turn_to(server, server.bo, theirs)
    await server.press(server.ann, "Let the computer play for me", lent)
    await turn_to(server, server.ann, mine)
    await server.start(players=(server.ann,), computers=1)
    await server.finish()

    lines = said(await server.run(server.ann, "bunny games")).split("\n")
    expected = [
        ("Happy Bunny: **your turn**", server.current(mine)),
        ("waiting for Bo", server.current(theirs)),
        ("in the lobby", server.current(lobby)),
        ("the computer has your seat", server.current(lent)),
        ("shelved", last(server, shelved)),
    ]
    for line, (words, message) in zip(lines, expected, strict=True):
        assert words in line and link_to(server, message) in line


async def test_each_switch_of_the_settings_is_a_button_that_shows_its_state(server):
    (settings,) = private(await server.run(server.ann, "bunny settings"))
    before = buttons(settings)
    assert before[1:3] == ["Reminders: on", "Reminders by DM: off"]
    switches = [label for label in before if label.endswith((": on", ": off"))]
    for label in switches:
        await server.ann.click(settings, label=label)
    assert len(switches) == 4 and not set(switches) & set(buttons(settings))
    (again,) = private(await server.run(server.ann, "bunny settings"))
    assert buttons(again) == buttons(settings)
