"""The calls that put a table's messages into Discord, and that ask Discord about its place."""

import time
from contextlib import suppress
from typing import Any

import discord
from discord.http import HTTPClient

from bot.chat import places
from bot.chat.limits import Pacer
from bot.chat.message import Message
from bot.storage.models import Obstacle
from bot.tables.table import Table

_SWEEP_EVERY = 30


def _sweep_seldom(http: HTTPClient) -> None:
    """discord.py goes through all its rate-limit buckets for each channel that is new to it.

    With thousands of busy channels that costs more than drawing the board.
    """
    sweep, swept_at = getattr(http, "_try_clear_expired_ratelimits", None), time.perf_counter()

    def sweep_if_due() -> None:
        nonlocal swept_at
        if sweep and time.perf_counter() - swept_at > _SWEEP_EVERY:
            swept_at = time.perf_counter()
            sweep()

    http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]


class Courier:
    def __init__(self, client: discord.Client, pacer: Pacer) -> None:
        self._client = client
        self._pacer = pacer
        _sweep_seldom(client.http)

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        """Discord answers a repeated nonce with the first message, so a retry cannot double it."""
        # Partial, because an archived thread is not in the cache.
        channel = self._client.get_partial_messageable(channel_id)
        async with self._pacer.turn():
            return (await channel.send(nonce=nonce, **message.for_sending())).id

    async def send_privately(self, user_id: int, message: Message, nonce: str) -> bool:
        """False if this person takes no DMs from us."""
        try:
            async with self._pacer.turn():
                channel = await self._client.http.start_private_message(user_id)
            await self.send(int(channel["id"]), message, nonce)
        except discord.HTTPException as error:
            if places.is_passing(error):
                raise
            return False
        return True

    async def edit(
        self, channel_id: int, message_id: int, via: discord.Interaction | None, **parts: Any
    ) -> None:
        # An edit through the press does not count against the bot's 50 requests a second.
        if via and via.message and via.message.id == message_id:
            await via.edit_original_response(**parts)
        else:
            channel = self._client.get_partial_messageable(channel_id)
            async with self._pacer.turn():
                await channel.get_partial_message(message_id).edit(**parts)

    async def retire(
        self, channel_id: int, message_id: int, via: discord.Interaction | None
    ) -> None:
        """Take the buttons off an old message. They are harmless if this fails."""
        with suppress(*places.FAILURES):
            await self.edit(channel_id, message_id, via, view=None)

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """Without the members intent we hear of no departure, so we have to ask."""
        try:
            async with self._pacer.turn():
                await self._client.http.get_member(guild_id, user_id)
        except places.FAILURES as error:
            return places.code_of(error) == places.UNKNOWN_MEMBER
        return False

    async def obstacle_for(self, table: Table) -> Obstacle | None:
        if channel := self._client.get_channel(table.channel_id):
            return places.obstacle_in(channel)
        try:
            async with self._pacer.turn():
                return places.obstacle_in(await self._client.fetch_channel(table.channel_id))
        except places.FAILURES as error:
            return places.obstacle_from(error)
