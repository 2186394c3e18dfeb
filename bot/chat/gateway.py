"""The connection to Discord, as the services see it."""

from contextlib import suppress

import discord

from bot.chat import internals
from bot.text.catalogues import ENGLISH, language_for

_EVENT = "timers_changed"


class ClientGateway:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    @property
    def shard_count(self) -> int:
        return self._client.shard_count or 1

    def has_server(self, guild_id: int) -> bool:
        return self._client.get_guild(guild_id) is not None

    def language_of(self, guild_id: int) -> str:
        guild = self._client.get_guild(guild_id)
        return language_for(guild.preferred_locale.value) if guild else ENGLISH

    def silent_for(self, shard_id: int) -> float:
        return internals.silent_for(self._client, shard_id)

    async def answers(self, shard_id: int) -> bool:
        return await internals.answers(self._client, shard_id)

    async def sleep(self, seconds: float) -> None:
        # The one wait that can be interrupted, and that SimCord knows to be idle.
        with suppress(TimeoutError):
            await self._client.wait_for(_EVENT, timeout=seconds)

    def interrupt(self) -> None:
        self._client.dispatch(_EVENT)
