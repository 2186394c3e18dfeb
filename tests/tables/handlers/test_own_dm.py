"""Playing in one's DM with the bot."""

import json

import pytest

from tests.days import idle
from tests.server import DAY, HOUR, buttons, private, said


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_a_game_against_a_computer_and_a_guest_is_played_to_the_end(server, game):
    user = server.env.create_user("loner")
    dm = user.dm_channel
    assert "lobby is open" in said(await user.slash(f"{game} new", thread=True))
    assert "has a seat" in said(await server.press(user, "Add guest", dm))
    for label in ("Add computer", "Start"):
        assert not said(await user.click(server.current(dm), label=label))
    await server.restart()
    assert f"/channels/@me/{dm.id}/" in said(await user.slash("bunny games"))
    while not server.is_over(dm):
        board = server.current(dm)
        assert not said(await user.click(board, label=buttons(board)[0]))
    (export,) = private(await server.press(user, "Record", dm))
    assert len(json.loads(await export.attachments[0].read())["players"]) == 3
    assert "1 game" in said(await user.slash("bunny stats"))
    await user.click(server.current(dm), label="Rematch")
    assert not server.is_over(dm) and server.current(dm).attachments  # it is dealt at once


async def test_its_clock_runs_and_it_is_never_taken_for_a_server_that_removed_the_bot(server):
    user = server.ann.user
    await user.slash("drops new", pace="daily")
    for label in ("Add computer", "Start"):
        await user.click(server.current(user.dm_channel), label=label)
    await server.restart()
    await idle(server, DAY + HOUR)
    assert "time ran out" in server.current(user.dm_channel).content
    await idle(server, 40 * DAY)
    assert "shelved" in said(await user.slash("bunny games"))
    assert "is back" in said(await server.press(user, "Play it here", user.dm_channel))


async def test_practice_there_leads_to_a_real_game_there(server):
    user = server.ann.user
    (board,) = private(await user.slash("drops practice"))
    while "Row 1" in buttons(board):
        await user.click(board, label="Row 1")
    await user.click(board, label="Play a real game")
    assert "Add computer" in buttons(server.current(user.dm_channel))
    assert "Find a game" not in buttons(private(await user.slash("bunny games"))[0])
