"""The connection to Discord, as the services see it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import aiohttp
import discord

from bot.chat import failures, internals
from bot.chat.rate_limits import Gate, explain_block
from bot.runtime.alarm import Alarm
from bot.runtime.metrics import Metrics
from bot.text.catalogues import ENGLISH, language_for

log = logging.getLogger(__name__)

_EVENT = "timers_changed"
_BRIEF_LIMIT = 1.0
"""Seconds. Discord counts requests by the second, so a busy bot waits no longer."""


class ClientGateway:
    fresh = 2.0
    """Seconds for which any good answer shows that the API works."""

    def __init__(
        self, client: discord.Client, metrics: Metrics, now: Callable[[], datetime]
    ) -> None:
        self._client = client
        self._metrics = metrics
        self.alarm = Alarm(self._sleep, lambda: client.dispatch(_EVENT), now)
        self.gate = Gate()
        self.doubts_api = False
        self._answered_at = -math.inf

    @property
    def shard_count(self) -> int:
        return self._client.shard_count or 1

    def has_server(self, guild_id: int) -> bool:
        return self._client.get_guild(guild_id) is not None

    def is_unavailable(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and guild.unavailable

    def language_of(self, guild_id: int) -> str:
        guild = self._client.get_guild(guild_id)
        return language_for(guild.preferred_locale.value) if guild else ENGLISH

    async def answers(self, shard_id: int, within: float = 5.0) -> bool:
        return await internals.answers(self._client, shard_id, within)

    async def api_responds(self, within: float) -> bool:
        """Whether Discord's API takes our requests. A busy bot knows without asking."""
        if self._client.user is None:  # not logged in yet
            return False
        if not self.doubts_api and time.monotonic() - self._answered_at < self.fresh:
            return True
        try:
            async with asyncio.timeout(within):
                await self._client.application_info()
        except failures.FAILURES as error:
            self.doubts_api = failures.is_passing(error)
        else:
            self.doubts_api = False
        return not self.doubts_api

    async def watch(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """Middleware. discord.py tries again by itself, so only its session sees every answer."""
        try:
            response = await send(request)
        except BaseException:  # a timeout arrives here as a cancellation
            self._doubt()
            raise
        if response.status == 429:
            await self._note_limit(response)
        # A brief limit is no outage, and asking would spend a request when none is to spare.
        if response.status >= 500 or self.gate.closed_for > _BRIEF_LIMIT:
            self._doubt()
        elif self.gate.is_set():
            self._answered_at = time.monotonic()
        return response

    async def _note_limit(self, response: aiohttp.ClientResponse) -> None:
        self._metrics.rate_limited.inc()
        was_blocked = self.gate.blocked_for
        await self.gate.note_limit(response)
        if self.gate.blocked_for and not was_blocked and self._client.is_ready():
            log.warning("%s", explain_block(self.gate.blocked_for))

    def _doubt(self) -> None:
        if not self.doubts_api:
            self.doubts_api = True
            self.alarm.poke()

    async def _sleep(self, seconds: float) -> None:
        # The one wait that can be interrupted, and that SimCord knows to be idle.
        with suppress(TimeoutError):
            await self._client.wait_for(_EVENT, timeout=seconds)
