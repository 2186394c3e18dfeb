"""Erasing a server's data, a while after it has removed the bot. It is a source of timers."""

import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import datetime, timedelta

from bot.runtime.alarm import Alarm
from bot.runtime.gateway import Gateway
from bot.storage.removal_store import RemovalStore
from bot.storage.timer_store import Shards, Timer

log = logging.getLogger(__name__)

ERASE_AFTER = timedelta(days=30)


class Erasure:
    name = "Erasure of server"

    def __init__(
        self,
        store: RemovalStore,
        on_removal: Sequence[Callable[[int], Awaitable[None]]],
        gateway: Gateway,
        alarm: Alarm,
        now: Callable[[], datetime],
    ) -> None:
        self._store = store
        self._on_removal = on_removal
        self._now = now
        self._gateway = gateway
        self._alarm = alarm

    async def catch_up(self, shards: Shards) -> None:
        """On the servers that added or removed the bot while it was down."""
        removed = await self._store.removed_guilds(shards)
        for guild_id in filter(self._gateway.has_server, removed):
            await self.cancel(guild_id)
        for guild_id in await self._store.known_guilds(shards) - removed.keys():
            if not self._gateway.has_server(guild_id):
                await self.begin(guild_id)

    async def begin(self, guild_id: int) -> None:
        log.warning(
            "The bot is not in server %d, so its games stop, and are erased in %d days. "
            "If that is a surprise, check that DISCORD_TOKEN is the right bot's.",
            *(guild_id, ERASE_AFTER.days),
        )
        for step in self._on_removal:
            await step(guild_id)
        await self._store.note_removal(guild_id, self._now() + ERASE_AFTER)
        self._alarm.poke()

    async def cancel(self, guild_id: int) -> None:
        await self._store.cancel_removal(guild_id)

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        removed = await self._store.removed_guilds(shards, most + len(skip))
        timers = (Timer(str(guild_id), at, on_clock=False) for guild_id, at in removed.items())
        return [timer for timer in timers if timer.key not in skip][:most]

    async def postpone(self, key: str, until: datetime) -> None:
        await self._store.postpone(int(key), until)

    async def wake(self, key: str) -> None:
        if self._gateway.has_server(int(key)):  # a process with another token noted it
            await self.cancel(int(key))
        else:
            log.info("Erasing server %s, which removed the bot", key)
            await self._store.erase_guild(int(key))
