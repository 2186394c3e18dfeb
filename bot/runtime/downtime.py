"""Which shards are being served, and giving back to clocks the time in which they were not."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from bot.runtime.alarm import Alarm
from bot.runtime.gateway import Gateway
from bot.storage.database import DatabaseDown
from bot.storage.timer_store import Shards, TimerStore

log = logging.getLogger(__name__)


class Downtime:
    def __init__(
        self, gateway: Gateway, store: TimerStore, alarm: Alarm, now: Callable[[], datetime]
    ) -> None:
        self._gateway = gateway
        self._store = store
        self._alarm = alarm
        self._now = now
        self.connected: set[int] = set()
        self.silent: set[int] = set()
        """Connected as far as discord.py knows, but Discord does not answer."""
        self.served: set[int] = set()
        """The shards that hear Discord, and whose downtime has been given back."""

    def shards(self, ids: Iterable[int]) -> Shards:
        return Shards(self._gateway.shard_count, frozenset(ids))

    def shard_up(self, shard_id: int) -> None:
        self.connected.add(shard_id)
        self.silent.discard(shard_id)
        self._alarm.poke()

    async def shard_down(self, shard_id: int) -> None:
        self.connected.discard(shard_id)
        self.silent.discard(shard_id)
        await self._stop_serving(shard_id, self._last_heard(shard_id))

    async def stop(self) -> None:
        for shard_id in list(self.served):
            await self._stop_serving(shard_id, self._now())

    def assume_missed(self) -> None:
        """The process stood still, or lost its database, since the last heartbeat."""
        self.served.clear()

    async def listen(self, unless_heard_within: timedelta) -> None:
        """A network can fall silent with no sign, so ask Discord whether it is still there."""
        since = self._now() - unless_heard_within
        unsure = [shard_id for shard_id in self.served if self._last_heard(shard_id) < since]
        for shard_id in set(unsure) - await self._answering(unsure):
            log.warning("Shard %d does not hear Discord, so its clocks are stopped", shard_id)
            self.silent |= self.connected & {shard_id}
            await self._stop_serving(shard_id, self._last_heard(shard_id))

    async def give_back(self) -> None:
        """Begin to serve the shards that have come up, or that hear Discord again."""
        self.silent -= await self._answering(list(self.silent))
        for shard_id in self.connected - self.silent - self.served:
            shard = self.shards({shard_id})
            # This write comes first, because its wait for a locked database is downtime too.
            await self._store.retry_posts(shard, self._now())
            await self._store.give_back_downtime(shard.total, shard_id, self._now())
            self.served |= self.connected & {shard_id}

    async def beat(self, seen_at: datetime, expected_at: datetime) -> None:
        await self._store.beat(self.shards(self.served), seen_at, expected_at)

    def _last_heard(self, shard_id: int) -> datetime:
        return self._now() - timedelta(seconds=self._gateway.silent_for(shard_id))

    async def _answering(self, shard_ids: list[int]) -> set[int]:
        answers = await asyncio.gather(*map(self._gateway.answers, shard_ids))
        return {shard_id for shard_id, heard in zip(shard_ids, answers, strict=True) if heard}

    async def _stop_serving(self, shard_id: int, since: datetime) -> None:
        """Its players cannot move, so its timers wait."""
        if shard_id in self.served:
            self.served.discard(shard_id)
            with suppress(DatabaseDown):
                await self._store.beat(self.shards({shard_id}), since, expected_at=since)
