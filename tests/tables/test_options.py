"""A table's options travel as one value."""

from dataclasses import dataclass, fields

import pytest

from bot.settings.model import Pace
from bot.tables.model import Options
from bot.tables.rules import opening
from bot.tables.schema import games
from bot.tables.service import Tables
from tests.server import click_id, said
from tests.tables.kit import ANN, BO, NOW, play_to_the_end, start


@dataclass(frozen=True)
class MoreOptions(Options):
    jokers: int = 0


async def options_in(server, channel):
    return (await server.env.bot.services[Tables].active_in(channel.id)).options


def test_a_new_option_survives_a_rematch():
    old = start(ANN, BO)
    old.options = MoreOptions(hints=True, players=2, jokers=3)
    play_to_the_end(old)
    assert opening.rematch(old, ANN, NOW).options == old.options


async def test_a_game_that_a_busy_channel_sends_to_a_thread_keeps_its_options(server):
    wishes = {"mode": "competitive", "pace": "daily", "language": "pt-BR", "players": 3}
    for member in (server.ann, server.bo):
        await server.run(member, "happy new", **wishes)
    (thread,) = server.channel.threads
    assert await options_in(server, thread) == await options_in(server, server.channel)
    assert await options_in(server, thread) == Options(**wishes)


def test_every_option_is_stored():
    assert {each.name for each in fields(Options)} <= {*games.c.keys()}


async def test_open_in_a_thread_as_earlier_releases_posted_it_still_works(server):
    await server.lobby()
    for argument, options in {
        "drops,,live,1": Options(pace=Pace.LIVE, hints=True),
        "happy,competitive,daily,0": Options("competitive", Pace.DAILY),
        "happy,cooperative,relaxed,0,pt_BR,1": Options(
            "cooperative", language="pt-BR", anyone=True
        ),
    }.items():
        await click_id(server.cy, server.current(), f"bb:thread::0:{argument}")
        assert await options_in(server, server.channel.threads[-1]) == options


@pytest.mark.parametrize("argument", ["drops", "drops,,warp,0", "drops,,live,0,en", "go,,live,0"])
async def test_a_button_that_the_bot_never_posted_is_unknown(server, argument):
    await server.lobby()
    answer = await click_id(server.cy, server.current(), f"bb:thread::0:{argument}")
    assert "do not know that button" in said(answer) and server.channel.threads == []
