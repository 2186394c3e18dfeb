"""Nothing names anything from a channel that its readers cannot see."""

import discord
import pytest
import simcord

from tests.leagues.playing import Night
from tests.server import DAY, private, said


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


async def test_finished_games_that_one_can_no_longer_see_name_nobody(server, elsewhere):
    await server.start()
    await server.finish()
    await hide(server, server.channel, server.bo)
    for member, sees in ((server.ann, False), (server.bo, True)):
        listed = said(await server.run(member, "bunny games", elsewhere, finished=True))
        assert ("Bo" in listed) == (str(server.channel.id) in listed) == sees


async def test_a_title_is_named_only_to_those_who_can_see_where_it_was_won(server, elsewhere):
    night = Night(server)
    await night.start(rounds=1)
    await server.finish(night.threads[0])
    winner = next(p for p in night.players if f"**{p.user.global_name}**" in night.message.content)

    async def posted_in(channel):
        own = await server.run(winner, "bunny stats", channel)
        await server.confirm(winner, own, "Show to the channel")
        return server.messages(channel)[-1].attachments[0].description

    assert "Friday" in await posted_in(elsewhere)
    await hide(server, server.channel, *night.players)
    assert "Friday" in await posted_in(server.channel)
    assert "Friday" not in await posted_in(elsewhere)
    for reader, sees in ((server.dee, False), (winner, True)):
        (reply,) = private(await server.run(reader, "bunny stats", elsewhere, member=winner))
        assert "Titles: 1" in reply.content
        assert ("Friday" in reply.content + reply.attachments[0].description) == sees
    assert "Friday" not in said(await server.run(server.dee, "league standings", elsewhere))
