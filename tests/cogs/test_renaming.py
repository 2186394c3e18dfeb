import pytest

from bot.tables.service import Tables
from tests.daily import playing
from tests.server import DAY, said


def rename(server, member, nick):
    server.env.backend.edit_member(server.guild.id, member.id, {"nick": nick})


async def names_in(server, channel):
    table = await server.env.bot.services[Tables].active_in(channel.id)
    return {seat.name for seat in table.seats}


async def moves(server):
    await server.start()
    mover = server.mover()
    return mover, server.move


async def joins(server):
    await server.run(server.cy, "drops new")
    return server.bo, lambda: server.press(server.bo, "Join")


async def opens(server):
    return server.bo, lambda: server.run(server.bo, "happy new")


@pytest.mark.parametrize("does", [moves, joins, opens])
@pytest.mark.thorough
async def test_a_new_nickname_reaches_other_games_and_the_daily_deal(server, does):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.start(channel=elsewhere)
    member, act = await does(server)
    await playing.play(server, member)
    rename(server, member, "Clover")
    assert "Clover" not in await names_in(server, elsewhere)
    await act()
    assert "Clover" in await names_in(server, elsewhere)
    await server.wait(DAY)
    assert "Clover" in said(await server.run(server.dee, "drops daily", day=1))
