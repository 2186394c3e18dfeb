"""What a moderator can do at a table, and what a bystander cannot."""

import discord
import pytest

from tests.days import last
from tests.server import MINUTE, choose, private, said


@pytest.mark.parametrize(
    "permission", ["manage_guild", "manage_channels", "manage_messages", "moderate_members"]
)
async def test_each_kind_of_moderator_removes_from_a_lobby_and_starts_it(server, permission):
    role = server.guild.create_role("Staff", permissions=discord.Permissions(**{permission: True}))
    moderator = server.member("Mod", roles=[role])
    await server.lobby(players=(server.ann, server.bo, server.cy))
    await choose(moderator, private(await server.press(moderator, "Remove a player"))[0], "Cy")
    assert "Mod removed Cy" in server.current().content
    assert "cannot rejoin" in said(await server.press(server.cy, "Join"))
    await server.press(moderator, "Start")
    assert "Mod started the game" in server.current().content


async def test_only_a_moderator_removes_from_a_game_and_a_restart_does_not_undo_it(server):
    moderator = server.moderator()
    await server.start()
    assert "Only a moderator" in await server.refused(server.ann, "Remove a player")
    await choose(moderator, private(await server.press(moderator, "Remove a player"))[0], "Bo")
    assert "Mod removed Bo" in server.current().content
    await server.restart()
    assert "cannot rejoin" in await server.refused(server.bo, "Take my seat back")
    assert "cannot rejoin" in said(await server.offer_seat(server.ann, server.bo))


async def test_bystanders_repost_a_board_once_in_ten_minutes_between_them(server):
    await server.start()
    await server.run(server.cy, "bunny board")
    board = server.current()
    for member in (server.cy, server.dee):
        assert str(board.id) in said(await server.run(member, "bunny board"))
    assert last(server).id == board.id
    await server.run(server.bo, "bunny board")
    assert last(server).id > board.id
    await server.wait(10 * MINUTE)
    assert "Here it is" in said(await server.run(server.dee, "bunny board"))
