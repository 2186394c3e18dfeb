"""What tests of games that last days need, beside the server."""

import re
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from simcord.builders import ChannelHandle

from bot.tables.service import Tables
from tests.server import buttons, said

NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)
"""Where SimCord's clock starts."""


def utc(text):
    return datetime.fromisoformat(f"2026-{text}+00:00")


def hours(number):
    return timedelta(hours=number)


async def idle(server, seconds):
    """Wait without the scheduler's idle looks: quicker, and they cannot cover for a lost timer."""
    with patch.object(server.env.bot.services.alarm, "longest_sleep", timedelta(days=365)):
        await server.wait(seconds)


async def idle_until(server, moment):
    await idle(server, (moment - server.env.now()).total_seconds())


def ping_times(server):
    """When each notification since the last call was made, and to whom."""
    times = [when for when, _, _ in server.pings]
    return list(zip(times, server.pinged(), strict=True))


def last(server, channel=None):
    return server.messages(channel)[-1]


def stamps(message):
    return [datetime.fromtimestamp(int(t), UTC) for t in re.findall(r"<t:(\d+)", message.content)]


def link_to(server, message):
    return f"https://discord.com/channels/{server.guild.id}/{message.channel.id}/{message.id}"


async def stored(server, channel=None):
    return await server.env.bot.services[Tables].active_in((channel or server.channel).id)


async def moves_made(server, channel=None):
    return len((await stored(server, channel)).moves)


async def pass_turn(server, channel=None):
    """Play the whole turn of the player to move."""
    await server.move(channel)
    if "Pull for me" in buttons(server.current(channel)):
        await server.move(channel)


async def turn_to(server, member, channel=None):
    """Play on until the turn has just passed to this member."""
    while True:
        server.pinged()
        await pass_turn(server, channel)
        if server.mover(channel) is member:
            return


async def forget(server, member):
    return said(
        await server.confirm(member, await server.run(member, "bunny forget-me"), "Forget me")
    )


async def thread_in(server, parent):
    """A member's thread or, in a forum, post."""
    thread = server.env.backend.create_thread(parent.id, "our game", server.ann.id)
    await server.env.settle()
    return ChannelHandle(server.env, server.guild, thread)


async def set_thread(server, thread, **metadata):
    server.env.backend.edit_channel(thread.id, {}, thread_metadata=metadata)
    await server.env.settle()


def requests(server):
    return len(server.env.backend.http_requests)
