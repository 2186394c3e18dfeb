"""Asking Discord who is still on a server takes one request, and silence proves nothing."""

import pytest

from bot.leagues.service import Leagues
from tests.stub.local import said, until


@pytest.fixture
async def players(local, home):
    """Five have joined a sign-up, and the last has left the server since."""
    players = [home.ann, home.bo, *map(home.guild.add_member, ("Cy", "Dee", "Eve"))]
    await local.run(home.ann, home.channel, "/league new", name="Spring")
    sign_up = await until(lambda: home.channel.newest("Join"), "the sign-up")
    for player in players:
        await local.press(player, sign_up, "Join")
    home.guild.remove_member(players[-1])
    return players


async def entrants(local, home):
    league = await local.services[Leagues].newest_in(home.channel.id)
    assert league.fixtures
    return len(league.entrants)


async def test_a_league_checks_all_its_players_in_one_request(local, home, players):
    local.services.api.patience = 20
    assert "1 player has left" in said(await local.press(home.ann, home.channel, "Start"))
    assert (local.stub.gateway.member_requests, local.stub.count("get_member")) == (1, 0)
    assert await entrants(local, home) == 4


async def test_nobody_is_dropped_if_discord_does_not_answer(local, home, players):
    local.services.api.patience, local.stub.gateway.members_delay = 0.05, 600
    await local.press(home.ann, home.channel, "Start")
    assert await entrants(local, home) == 5


async def test_nobody_is_dropped_if_the_session_ends_before_the_answer(local, home, players):
    local.services.api.patience, local.stub.gateway.members_delay = 600, 600
    press = local.stub.press(home.ann, home.channel, "Start")
    await until(lambda: local.stub.gateway.member_requests, "the request")
    local.client._connection.clear_chunk_requests(0)  # as discord.py does on a new login
    await local.done(press)
    assert await entrants(local, home) == 5
