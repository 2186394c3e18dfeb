"""What tests of games that last days need, beside the club."""

import re
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from simcord.builders import ChannelHandle

from tests.club import buttons, private, said

NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)
"""Where SimCord's clock starts."""


def utc(text):
    return datetime.fromisoformat(f"2026-{text}+00:00")


def hours(number):
    return timedelta(hours=number)


async def idle(club, seconds):
    """Wait without the scheduler's idle looks: quicker, and they cannot cover for a lost timer."""
    with patch("bot.chat.scheduler.LONGEST_SLEEP", timedelta(days=365)):
        await club.wait(seconds)


async def idle_until(club, moment):
    await idle(club, (moment - club.env.now()).total_seconds())


def ping_times(club):
    """When each notification since the last call was made, and to whom."""
    times = [when for when, _, _ in club.pings]
    return list(zip(times, club.pinged(), strict=True))


def last(club, channel=None):
    return club.messages(channel)[-1]


def stamps(message):
    return [datetime.fromtimestamp(int(t), UTC) for t in re.findall(r"<t:(\d+)", message.content)]


def link_to(club, message):
    return f"https://discord.com/channels/{club.guild.id}/{message.channel.id}/{message.id}"


async def stored(club, channel=None):
    return await club.env.bot.desk.tables.active_in((channel or club.channel).id)


async def moves_made(club, channel=None):
    return len((await stored(club, channel)).moves)


async def pass_turn(club, channel=None):
    """Play the whole turn of the player to move."""
    await club.move(channel)
    if "Pull for me" in buttons(club.current(channel)):
        await club.move(channel)


async def turn_to(club, member, channel=None):
    """Play on until the turn has just passed to this member."""
    while True:
        club.pinged()
        await pass_turn(club, channel)
        if club.mover(channel) is member:
            return


async def seat_menu(club, member, label, game="drops", channel=None):
    """Press a button of the private `seat` menu, and return the answer."""
    return said(await club.confirm(member, await club.run(member, f"{game} seat", channel), label))


async def seat_choices(club, member, game="drops"):
    return buttons(private(await club.run(member, f"{game} seat"))[-1])


async def forget(club, member):
    return said(await club.confirm(member, await club.run(member, "bunny forget-me"), "Forget me"))


async def thread_in(club, parent):
    """A member's thread or, in a forum, post."""
    thread = club.env.backend.create_thread(parent.id, "our game", club.ann.id)
    await club.env.settle()
    return ChannelHandle(club.env, club.guild, thread)


async def set_thread(club, thread, **metadata):
    club.env.backend.edit_channel(thread.id, {}, thread_metadata=metadata)
    await club.env.settle()


def requests(club):
    return len(club.env.backend.http_requests)
