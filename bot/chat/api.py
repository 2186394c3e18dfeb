"""The bot's own calls to Discord. Each one counts against its rate limit."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

import discord

from bot.chat import failures, internals, places
from bot.chat.acknowledgement import Acknowledgement
from bot.chat.message import MAX_CONTENT, Message
from bot.chat.rate_limits import RequestLimit
from bot.runtime.outbox import Failed, Obstacle, Sent
from bot.storage.model import Post
from bot.text import translate

log = logging.getLogger(__name__)

_COMMAND = re.compile(r"(?<!\\)`/([a-z-]+ [a-z-]+)`")
_A_WEEK: Final = 10_080
_MOST_MEMBERS = 100


class DiscordApi:
    patience = 2.0
    """Seconds to wait for the gateway's list of members."""

    def __init__(
        self, client: discord.Client, limit: RequestLimit, claim: Callable[[], Awaitable[None]]
    ) -> None:
        self._client = client
        self._limit = limit
        self._claim = claim
        self.command_ids: dict[str, int] = {}
        """By full name, such as `drops new`, once Discord has told us."""

    def clickable(self, text: str) -> str:
        """With each command in backticks as a mention."""

        def as_mention(found: re.Match[str]) -> str:
            known = self.command_ids.get(found[1])
            return f"</{found[1]}:{known}>" if known else found[0]

        return _COMMAND.sub(as_mention, text)

    def ready(self, message: Message) -> Message:
        """With its commands clickable, if there is room for that."""
        content = self.clickable(translate(message.content, message.language))
        return replace(message, content=content) if len(content) <= MAX_CONTENT else message

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        """Discord answers a repeated nonce with the first message, so a retry cannot double it."""
        async with self._limit.turn():
            parts = self.ready(message).for_sending()
            return await internals.send(self._client, channel_id, nonce=nonce, **parts)

    async def post(
        self,
        owner: str,
        channel_id: int,
        message: Message,
        post: Post,
        instead_of: int | None = None,
    ) -> Sent | Failed:
        """One try at an owed post, as a new message or an edit. `owner` is for the log."""
        try:
            if instead_of is None:
                return Sent(await self.send(channel_id, message, post.nonce))
            await self.edit(channel_id, instead_of, None, **self.ready(message).for_editing())
            return Sent(instead_of)
        except failures.FAILURES as error:
            where, why = (owner, post.kind, channel_id), failures.describe(error)
            log.warning("%s: cannot post its %s in channel %d: %s", *where, why)
            return failures.receipt_for(error, failures.obstacle_from(error))

    async def send_privately(self, user_id: int, message: Message, nonce: str) -> bool:
        """False if this person takes no DMs from us."""
        try:
            async with self._limit.turn():
                channel = await self._client.create_dm(discord.Object(user_id))
            await self.send(channel.id, message, nonce)
        except discord.HTTPException as error:
            if error.code not in failures.DMS_CLOSED:
                raise
            return False
        return True

    async def edit(
        self, channel_id: int, message_id: int, via: Acknowledgement | None, **parts: Any
    ) -> None:
        # An edit through the press does not count against the bot's 50 requests a second.
        if not (via and via.is_on(message_id) and await via.edit(**parts)):
            # Partial, because an archived thread is not in the cache.
            channel = self._client.get_partial_messageable(channel_id)
            async with self._limit.turn():
                await channel.get_partial_message(message_id).edit(**parts)

    async def delete(self, channel_id: int, message_id: int) -> None:
        """One of our own, which takes no permission."""
        channel = self._client.get_partial_messageable(channel_id)
        async with self._limit.turn():
            await channel.get_partial_message(message_id).delete()

    async def open_thread(
        self, parent_id: int, *names: str, private: bool = False
    ) -> discord.Thread:
        """Under the first of these names that Discord and the server's AutoMod take."""
        await self._claim()  # no nonce keeps two processes from opening one each
        parent = await self.channel(parent_id)
        assert isinstance(parent, discord.TextChannel), "only a text channel has such threads"
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        try:
            async with self._limit.turn():
                return await parent.create_thread(
                    name=names[0][:100], type=kind, auto_archive_duration=_A_WEEK
                )
        except discord.HTTPException as error:
            if error.status != 400 or len(names) == 1:
                raise
        return await self.open_thread(parent_id, *names[1:], private=private)

    async def rename_thread(self, thread: discord.Thread, name: str) -> None:
        async with self._limit.turn():
            await thread.edit(name=name[:100])

    async def archive_thread(self, thread_id: int) -> None:
        """One that is not in the cache is archived or deleted already."""
        thread = self._client.get_channel(thread_id)
        if isinstance(thread, discord.Thread) and not thread.archived:
            with suppress(*failures.FAILURES):  # Discord does it after an idle week
                async with self._limit.turn():
                    await thread.edit(archived=True)

    async def add_to_thread(self, thread: object, user_id: int) -> None:
        """So that it shows in their channel list. A link leads there too, should this fail."""
        if isinstance(thread, discord.Thread):
            with suppress(*failures.FAILURES):
                async with self._limit.turn():
                    await thread.add_user(discord.Object(user_id))

    async def can_see(self, channel: object, member: discord.User | discord.Member) -> bool:
        if not isinstance(channel, discord.Thread | discord.abc.GuildChannel):
            return True
        if not isinstance(member, discord.Member):
            return False
        granted = channel.permissions_for(member)
        if granted.view_channel and isinstance(channel, discord.Thread) and channel.is_private():
            try:
                async with self._limit.turn():
                    await channel.fetch_member(member.id)
            except discord.NotFound:
                return granted.manage_threads
        return granted.view_channel

    async def channel(self, channel_id: int) -> object:
        if channel := self._client.get_channel(channel_id):
            return channel
        async with self._limit.turn():
            return await self._client.fetch_channel(channel_id)

    async def member(self, guild_id: int, user_id: int) -> discord.Member | None:
        """As they are now. None if they have left, or Discord does not say."""
        with suppress(*failures.FAILURES):
            if guild := self._client.get_guild(guild_id):
                async with self._limit.turn():
                    return await guild.fetch_member(user_id)
        return None

    async def members(
        self, guild_id: int, user_ids: Sequence[int]
    ) -> dict[int, discord.Member] | None:
        """Those of up to 100 who are still there, in one request. None if Discord does not say."""
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        # discord.py answers "nobody" if its session ends meanwhile. A true answer has the bot.
        asked = [*user_ids, guild.me.id][:_MOST_MEMBERS]
        with suppress(*failures.FAILURES, discord.ConnectionClosed):
            async with asyncio.timeout(self.patience):
                found = await guild.query_members(user_ids=asked, limit=_MOST_MEMBERS, cache=False)
            return {member.id: member for member in found} or None
        return None

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """Without the members intent we hear of no departure, so we have to ask."""
        try:
            if guild := self._client.get_guild(guild_id):
                async with self._limit.turn():
                    await guild.fetch_member(user_id)
        except failures.FAILURES as error:
            return failures.code_of(error) == failures.UNKNOWN_MEMBER
        return False

    async def is_down(self, channel_id: int) -> bool:
        """Discord's API can fail while its gateway is heard, and then no press gets through."""
        try:
            async with self._limit.turn():
                await self._client.fetch_channel(channel_id)
        except failures.FAILURES as error:
            return failures.is_passing(error)
        return False

    async def obstacle_in(self, channel_id: int) -> Obstacle | None:
        try:
            return places.obstacle_in(await self.channel(channel_id))
        except failures.FAILURES as error:
            return failures.obstacle_from(error)
