"""Opening a thread for a new table, at once or by a button."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import chain, count
from typing import cast

import discord
from pydantic import TypeAdapter

from bot.chat import failures, places
from bot.chat.buttons import UnknownButton
from bot.chat.model import Venue
from bot.chat.request import Request
from bot.engine.errors import Refusal
from bot.tables.model import Options
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import phrase, translate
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


def _unlike_others(parent: discord.TextChannel, name: str) -> str:
    """Numbered only if one of the channel's open threads has this name."""
    taken = {thread.name for thread in parent.threads}
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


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
    with_host = phrase("{title} with {name}", title=table.title, name=request.member.name)
    names = (_unlike_others(parent, n) for n in (translate(with_host, table.language), table.title))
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


async def require_unreserved(request: Request) -> None:
    if isinstance(thread := request.interaction.channel, discord.Thread):
        await request.services[Tables].organiser.require_thread_free(thread.parent_id, thread.id)


def write_options(options: Options) -> list[str]:
    """For a button: the name and value of each option that is not as usual."""
    chosen = TypeAdapter(type(options)).dump_python(options, exclude_defaults=True)
    return [f"{name} {value}" for name, value in chosen.items()]


def read_options(written: Sequence[str], kind: type[Options] = Options) -> Options:
    if len(written) in (3, 5) and " " not in "".join(written):  # posted before release 2.0
        pairs = zip(("mode", "pace", "hints", "language", "anyone"), written, strict=False)
        written = [f"{name} {value.replace('_', '-')}" for name, value in pairs if value]
    try:
        return TypeAdapter(kind).validate_python(dict(each.split(" ", 1) for each in written))
    except ValueError:
        raise UnknownButton from None
