"""Opening a thread for a new table, and naming it."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from itertools import chain, count
from typing import cast

import discord

from bot.chat import failures, places
from bot.chat.api import DiscordApi
from bot.chat.model import Venue
from bot.chat.request import Request
from bot.engine.errors import Refusal
from bot.tables.labels import labels_of
from bot.tables.model import Status
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import labelled, listed, phrase, translate
from bot.text.markup import plain, timestamp


def thread_parent(request: Request) -> discord.TextChannel | None:
    channel = request.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    is_ours = isinstance(parent, discord.TextChannel) and request.venue is Venue.CHANNEL
    return cast(discord.TextChannel, parent) if is_ours else None


def public_parent(request: Request) -> discord.TextChannel | None:
    """If the request comes from a thread that everyone in that channel can see."""
    channel = request.interaction.channel
    is_public = isinstance(channel, discord.Thread) and not channel.is_private()
    return thread_parent(request) if is_public else None


def _granted_in(parent: discord.TextChannel, request: Request) -> discord.Permissions:
    if parent.id == request.channel_id:
        return request.interaction.permissions
    return parent.permissions_for(cast(discord.Member, request.interaction.user))


def may_write_in_parent(request: Request) -> bool:
    parent = thread_parent(request)
    return parent is not None and _granted_in(parent, request).send_messages


def _name_for(table: Table) -> str:
    """People come first, as a phone shows only the beginning."""
    seats = sorted(table.seats, key=lambda seat: seat.user_id is None or seat.guest)
    return translate(labelled(table.title, listed(labels_of(seats))), table.language)


def _unlike(others: Iterable[discord.Thread], name: str) -> str:
    """Numbered only if one of these has this name."""
    taken = {thread.name for thread in others}
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


async def rename_thread(api: DiscordApi, table: Table) -> None:
    """After its players, unless someone has given it another name. Discord allows few renames."""
    with suppress(*failures.FAILURES):
        thread = await api.channel(table.channel_id)
        title = translate(table.title, table.language)
        if isinstance(thread, discord.Thread) and thread.parent and thread.name.startswith(title):
            others = (other for other in thread.parent.threads if other.id != thread.id)
            if (name := _unlike(others, _name_for(table))) != thread.name:
                await api.rename_thread(thread, name)


async def move_into_thread(request: Request, table: Table) -> None:
    """A thread that is opened from a private one is private too."""
    if (parent := thread_parent(request)) is None:
        raise Refusal(
            phrase(
                "I can open threads only in a server's text channel. In a forum, make a new post."
            )
        )
    if why := places.why_no_thread_for(_granted_in(parent, request)):
        raise Refusal(why)
    services, now = request.services, request.now()
    too_many = phrase("You have opened a lot of threads just now.")
    services.allowances.threads.spend(request.member.id, now, too_many)
    private = places.is_private_thread(request.interaction.channel)
    names = (_unlike(parent.threads, name) for name in (_name_for(table), table.title))
    try:
        thread = await services.api.open_thread(parent.id, *names, private=private)
    except discord.RateLimited as limit:
        when = timestamp(now + timedelta(seconds=limit.retry_after))
        raise Refusal(
            phrase("Discord lets me open no more threads just now. Try again {when}.", when=when)
        ) from None
    except discord.HTTPException as error:
        if failures.is_passing(error):
            raise
        raise Refusal(
            phrase("Discord would not let me open a thread: {why}.", why=plain(error.text, 200))
        ) from None
    await services.api.add_to_thread(thread, request.member.id)
    table.channel_id, table.parent_id = thread.id, None if private else parent.id
    table.names_thread = table.status is Status.LOBBY and not table.is_challenge


async def require_unreserved(request: Request) -> None:
    if isinstance(thread := request.interaction.channel, discord.Thread):
        await request.services[Tables].organiser.require_thread_free(thread.parent_id, thread.id)
