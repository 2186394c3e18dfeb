"""Noticing trouble: timers wait while it lasts, and then it is noted as an outage."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Protocol

from bot.runtime.alarm import GLANCE, Alarm, next_look
from bot.storage.database import DatabaseDown
from bot.storage.model import GRACE
from bot.storage.outages import OutageStore
from bot.storage.versioned import Shards, Timer

log = logging.getLogger(__name__)

_PUT_BACK = timedelta(minutes=10)
"""A clock that goes back by this much was wrong, and so are the timers that it set."""
_LONGEST_RETRY = timedelta(seconds=15)


class Gateway(Protocol):
    """The connection to Discord, which `bot.chat` provides."""

    @property
    def shard_count(self) -> int: ...

    def has_server(self, guild_id: int) -> bool: ...

    def is_unavailable(self, guild_id: int) -> bool:
        """Whether Discord has an outage of this one server."""

    @property
    def doubts_api(self) -> bool:
        """Whether a request has failed since `api_responds` was last true."""

    async def api_responds(self, within: float) -> bool: ...

    async def answers(self, shard_id: int, within: float) -> bool:
        """Whether Discord can be heard right now."""


class Downtime:
    retry = timedelta(seconds=3)
    overslept = timedelta(seconds=5)
    """Waking later than this means that the process stood still."""
    patience = 4.0
    """Seconds for Discord to answer. Less than `overslept`, as a look waits for it."""

    def __init__(
        self, gateway: Gateway, store: OutageStore, alarm: Alarm, now: Callable[[], datetime]
    ) -> None:
        self._gateway = gateway
        self._store = store
        self._alarm = alarm
        self._now = now
        self._started_at = self._looked_at = self._silent_since = now()
        self._asked_at: datetime | None = None
        self.connected: set[int] = set()
        self.silent: set[int] = set()
        """Connected as far as discord.py knows, but the gateway or the API does not answer."""
        self.served: set[int] = set()
        """The shards that hear Discord, and whose downtime has been given back."""
        self._unavailable: dict[int, datetime] = {}
        """The servers that Discord has lost, and since when."""

    def shards(self, ids: Iterable[int]) -> Shards:
        return Shards(self._gateway.shard_count, frozenset(ids), frozenset(self._unavailable))

    def shard_up(self, shard_id: int) -> None:
        self.connected.add(shard_id)
        self._asked_at = None
        self._alarm.poke()

    async def shard_down(self, shard_id: int) -> None:
        self.connected.discard(shard_id)
        await self._stop_serving(shard_id, self._now())

    def server_down(self, guild_id: int) -> None:
        self._unavailable.setdefault(guild_id, self._now())

    def server_up(self, guild_id: int) -> None:
        if guild_id in self._unavailable:
            self._alarm.poke()

    def start(self) -> None:
        self._started_at = self._now()

    async def stop(self) -> None:
        for shard_id in list(self.served):
            await self._stop_serving(shard_id, self._now())

    def note_waking(self, planned: datetime, now: datetime) -> None:
        if now - planned > self.overslept or now < self._looked_at - _PUT_BACK:
            self.assume_missed()
        self._looked_at = now

    def assume_missed(self) -> None:
        """The process stood still, or lost its database, since the last heartbeat."""
        self.served.clear()

    async def listen(self, timers: Sequence[Timer], now: datetime) -> None:
        """Discord can fail with no sign, so near a deadline ask whether it is there."""
        deadline = min((timer.due_at for timer in timers if timer.on_clock), default=None)
        is_near, is_due = (deadline and deadline <= at for at in (now + GRACE, now))
        has_asked = self._asked_at and abs(now - self._asked_at) < self.retry
        if not is_due and (has_asked or not (is_near or self._is_unsure)):
            return
        ids, gateway = list(self.connected), self._gateway
        asking = (gateway.answers(shard_id, self.patience) for shard_id in ids)
        api, *heard = await asyncio.gather(gateway.api_responds(self.patience), *asking)
        self._asked_at = self._now()
        self.silent -= set(ids)
        self.silent |= {each for each, hears in zip(ids, heard, strict=True) if not (api and hears)}
        for shard_id in self.silent & self.served:
            log.warning("Shard %d cannot reach Discord, so its timers wait", shard_id)
            self._silent_since = now
            await self._stop_serving(shard_id, now)

    @property
    def recovered(self) -> set[int]:
        """The shards whose trouble is over, but not noted yet."""
        return self.connected - self.silent - self.served

    async def give_back(self) -> bool:
        """Begin to serve the shards and servers whose trouble is over. False if there are none."""
        shard_ids = self.recovered
        guild_ids = [each for each in self._unavailable if not self._gateway.is_unavailable(each)]
        for shard_id in shard_ids:
            shard = self.shards({shard_id})
            # This write comes first, because its wait for a locked database is downtime too.
            await self._store.retry_posts(shard, self._now())
            await self._store.give_back_downtime(shard.total, shard_id, self._now())
            self.served |= self.connected & {shard_id}
        for each in guild_ids:
            await self._store.give_back_to_server(each, self._unavailable[each], self._now())
            del self._unavailable[each]
        return bool(shard_ids or guild_ids)

    async def beat(
        self, timers: Sequence[Timer], watches: Sequence[timedelta], now: datetime
    ) -> datetime:
        """Note that the shards are served, and return when the next heartbeat is due."""
        # A process that has just started looks often, for what the one before it leaves behind.
        sleeps = [self._alarm.longest_sleep, max(GLANCE, now - self._started_at), *watches]
        if self._is_unsure:
            lasted = now - self._silent_since if self.silent else timedelta()
            sleeps.append(max(self.retry, min(lasted / 20, _LONGEST_RETRY)))
        ahead = (timer for timer in timers if timer.due_at > now)
        looks = [next_look(each.due_at, now) if each.on_clock else each.due_at for each in ahead]
        expected_at = min([now + min(sleeps), *looks])
        if self.served:
            # Only a missed heartbeat is downtime: trouble with one game must not stop every clock.
            await self._store.beat(self.shards(self.served), now, expected_at)
        return expected_at

    @property
    def _is_unsure(self) -> bool:
        return bool(self.silent & self.connected) or self._gateway.doubts_api

    async def _stop_serving(self, shard_id: int, since: datetime) -> None:
        """Its players cannot move, so its timers wait."""
        if shard_id in self.served:
            self.served.discard(shard_id)
            with suppress(DatabaseDown):
                await self._store.beat(self.shards({shard_id}), since, expected_at=since)
