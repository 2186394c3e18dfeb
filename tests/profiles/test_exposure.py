"""Nothing names anything from a channel that its readers cannot see."""

import discord
import pytest
import simcord

from tests.server import DAY, said


async def hide(server, channel, *allowed):
    view = discord.Permissions(view_channel=True).value
    backend, overwrite = server.env.backend, simcord.backend.models.Overwrite
    backend.set_overwrite(channel.id, overwrite(server.guild.id, 0, allow=0, deny=view))
    for member in (server.guild.me, *allowed):
        backend.set_overwrite(channel.id, overwrite(member.id, 1, allow=view, deny=0))
    await server.env.settle()


@pytest.fixture
def elsewhere(server):
    return server.guild.create_text_channel("elsewhere")


async def test_a_list_does_not_follow_a_game_that_one_can_no_longer_see(server, elsewhere):
    await server.start()
    await hide(server, server.channel, server.bo)
    listed = said(await server.run(server.ann, "bunny games", elsewhere))
    assert "Bunny Drops" in listed and "Bo" not in listed and str(server.channel.id) not in listed
    assert str(server.channel.id) in said(await server.run(server.bo, "bunny games", elsewhere))


async def test_an_old_board_links_to_its_game_only_for_those_who_can_see_it(server, elsewhere):
    await server.start()
    await server.wait(31 * DAY)
    shelved = server.messages()[-1]
    await hide(server, elsewhere, server.ann)
    await server.from_games(server.ann, "Play it here", elsewhere)
    for member, sees in ((server.ann, True), (server.cy, False)):
        told = said(await member.click(shelved, label="More"))
        assert "has moved" in told and (str(elsewhere.id) in told) == sees
