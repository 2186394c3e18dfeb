"""`Play someone`."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.tables.model import ACTIVE, Status
from bot.tables.service import Tables
from tests.days import stored
from tests.server import MINUTE, buttons, private, said

LABEL = "Play someone"


async def play_someone(server, member, channel=None):
    return said(await server.from_games(member, LABEL, channel))


async def games(server):
    """The status and people of each active table, oldest first."""
    tables = await server.env.bot.services[Tables].newest_on(server.guild.id, ACTIVE, 99)
    return [(t.status, {server.members[who] for who in t.players}) for t in reversed(tables)]


def deny(server, member, channel, **permissions):
    denied = Overwrite(member.id, 1, allow=0, deny=discord.Permissions(**permissions).value)
    server.env.backend.set_overwrite(channel.id, denied)


async def test_two_members_get_a_game_with_one_press_each_and_nobody_queues_twice(server):
    for _ in range(2):
        assert "You are waiting" in await play_someone(server, server.ann)
    assert await games(server) == [(Status.LOBBY, {server.ann})]
    (help_,) = private(await server.run(server.bo, "bunny help"))
    assert "has begun" in said(await server.bo.click(help_, label=LABEL))
    assert await games(server) == [(Status.PLAYING, {server.ann, server.bo})]
    assert "Row 1" in buttons(server.current())


async def test_whoever_has_left_their_lobby_can_wait_again_in_a_thread_if_need_be(server):
    await play_someone(server, server.ann)
    await server.press(server.ann, "Leave")
    await server.start(players=[server.cy, server.dee])
    await play_someone(server, server.ann)
    (thread,) = server.channel.threads
    assert f"<#{thread.id}>" in await play_someone(server, server.bo)
    assert "Bo" in thread.name and (await stored(server, thread)).status is Status.PLAYING


async def test_the_member_who_has_waited_longest_comes_first(server):
    for member in (server.cy, server.bo):
        await server.run(member, "drops new", players=2, thread=True)
        await server.wait(MINUTE)
    await play_someone(server, server.ann)
    assert (Status.PLAYING, {server.ann, server.cy}) in await games(server)


@pytest.mark.parametrize(
    "why",
    ["away", "left", "blocked", "hidden", "read-only", "no threads", "hints", "live", "de",
     "happy", "three", "no size", "challenge", "starts"],
)  # fmt: skip
async def test_nobody_is_paired_with_a_member_a_place_or_a_game_that_will_not_do(server, why):
    ann, bo, there = server.ann, server.bo, server.guild.create_text_channel("there")
    options = {
        "hints": {"hints": True},
        "live": {"pace": "live"},
        "de": {"language": "de"},
        "three": {"players": 3},
        "no threads": {"thread": True},
    }.get(why, {})
    options = {"no size": {}, "challenge": {"with": bo}}.get(why, {"players": 2} | options)
    await server.run(ann, "happy new" if why == "happy" else "drops new", there, **options)
    match why:
        case "away":
            await server.run(ann, "bunny away", days=2)
        case "left":
            server.env.backend.remove_member(server.guild.id, ann.id)
        case "blocked":
            role = server.guild.create_role("Admins", permissions=discord.Permissions(32))
            await server.run(server.member("Root", roles=[role]), "bunny-admin block", member=ann)
        case "hidden":
            deny(server, bo, there, view_channel=True)
        case "read-only":
            deny(server, bo, there, send_messages=True)
        case "no threads":
            deny(server, bo, there, send_messages_in_threads=True)
        case "starts":
            (menu,) = private(await server.press(ann, "Who starts", there))
            await ann.select(menu, [str(ann.id)])
    await server.env.settle()
    assert "You are waiting" in await play_someone(server, bo)
    assert (await stored(server)).players == [bo.id]


async def test_whoever_is_away_is_asked_to_come_back_first(server):
    await play_someone(server, server.bo)
    await server.run(server.ann, "bunny away", days=2)
    answer = private(await server.from_games(server.ann, LABEL))[-1]
    assert buttons(answer) == ["I am back"] and await games(server) == [(Status.LOBBY, {server.bo})]


async def test_outside_a_server_it_is_not_offered(server):
    for command in ("bunny help", "bunny games"):
        (answer,) = private(await server.ann.user.slash(command))
        assert LABEL not in buttons(answer)
