"""The heartbeat: which shards are served, and giving clocks back the time that they were not."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Protocol

from bot.runtime.alarm import HEARTBEAT, NEAR, Alarm, next_look
from bot.storage.database import DatabaseDown
from bot.storage.outages import OutageStore
from bot.storage.versioned import Shards, Timer

log = logging.getLogger(__name__)

_PUT_BACK = timedelta(minutes=10)
"""A clock that goes back by this much was wrong, and so are the timers that it set."""


class Gateway(Protocol):
    """The connection to Discord, which `bot.chat` provides."""

    @property
    def shard_count(self) -> int: ...

    def has_server(self, guild_id: int) -> bool: ...

    def silent_for(self, shard_id: int) -> float:
        """Seconds since this shard last heard Discord."""

    async def answers(self, shard_id: int) -> bool:
        """Whether Discord can be heard right now."""


class Downtime:
    retry = timedelta(seconds=3)
    overslept = timedelta(seconds=5)
    """Waking later than this means that the process stood still."""
    just_heard = timedelta(seconds=2)

    def __init__(
        self, gateway: Gateway, store: OutageStore, alarm: Alarm, now: Callable[[], datetime]
    ) -> None:
        self._gateway = gateway
        self._store = store
        self._alarm = alarm
        self._now = now
        self._started_at = self._looked_at = now()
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

    def start(self) -> None:
        self._started_at = self._now()

    async def stop(self) -> None:
        for shard_id in list(self.served):
            await self._stop_serving(shard_id, self._now())

    def note_waking(self, planned: datetime) -> None:
        now = self._now()
        if now - planned > self.overslept or now < self._looked_at - _PUT_BACK:
            self.assume_missed()
        self._looked_at = now

    def assume_missed(self) -> None:
        """The process stood still, or lost its database, since the last heartbeat."""
        self.served.clear()

    async def listen(self, timers: Sequence[Timer], now: datetime) -> None:
        """A network can fall silent with no sign, so near a deadline ask if Discord is there."""
        deadline = min((timer.due_at for timer in timers if timer.on_clock), default=None)
        if deadline is None or deadline > now + NEAR:
            return
        since = self._now() - (self.just_heard if deadline <= now + HEARTBEAT else HEARTBEAT / 2)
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

    async def beat(
        self, timers: Sequence[Timer], watches: Sequence[timedelta], now: datetime
    ) -> datetime:
        """Note that the shards are served, and return when the next heartbeat is due."""
        # A process that has just started looks often, for what the one before it leaves behind.
        sleeps = [self._alarm.longest_sleep, max(HEARTBEAT / 6, now - self._started_at), *watches]
        sleeps += [self.retry] if self.silent else []
        ahead = (timer for timer in timers if timer.due_at > now)
        looks = [next_look(each.due_at, now) if each.on_clock else each.due_at for each in ahead]
        expected_at = min([now + min(sleeps), *looks])
        if self.served:
            # Only a missed heartbeat is downtime: trouble with one game must not stop every clock.
            await self._store.beat(self.shards(self.served), now, expected_at)
        return expected_at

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
