"""The one task that sleeps until the earliest timer, and that accounts for downtime."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.chat.keeper import Keeper
from bot.storage.database import DatabaseDown
from bot.storage.timer_store import Shards, TimerStore
from bot.tables.table import Unreadable

log = logging.getLogger(__name__)

LONGEST_SLEEP = timedelta(hours=6)
# A crash is seen only as a missed heartbeat, so these come closer together as a deadline nears.
WATCH, IN_SIGHT = timedelta(hours=1), timedelta(days=2)
HEARTBEAT, NEAR = timedelta(seconds=30), timedelta(minutes=5)
RETRY = timedelta(seconds=3)
AT_ONCE = 16
_EVENT = "timers_changed"


class Scheduler:
    def __init__(self, client: discord.Client, store: TimerStore, keeper: Keeper) -> None:
        self._client = client
        self._store = store
        self._keeper = keeper
        self._connected: set[int] = set()
        self._served: set[int] = set()
        """The connected shards whose downtime has been given back."""
        self._working: dict[str, asyncio.Task[None]] = {}
        self._task: asyncio.Task[None] | None = None
        self._started_at = discord.utils.utcnow()
        self._wake_at: datetime | None = None
        """None while awake."""
        self._look_again = False
        self._erasures: dict[int, datetime] | None = None
        keeper.expect = self.expect

    def shards(self, ids: set[int]) -> Shards:
        return Shards(self._client.shard_count or 1, frozenset(ids))

    def start(self) -> None:
        self._started_at = discord.utils.utcnow()
        self._look_again = True
        self._task = asyncio.create_task(self._run(self._started_at), name="scheduler")

    async def stop(self) -> None:
        tasks = [task for task in (self._task, *self._working.values()) if task]
        self._task = None
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for shard_id in list(self._served):
            await self.shard_down(shard_id)

    def shard_up(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self.poke()

    async def shard_down(self, shard_id: int) -> None:
        """Its players cannot move, so its timers wait and its downtime starts now."""
        self._connected.discard(shard_id)
        if shard_id in self._served:
            self._served.discard(shard_id)
            now = discord.utils.utcnow()
            with suppress(DatabaseDown):
                await self._store.beat(self.shards({shard_id}), now, expected_at=now)

    def expect(self, due_at: datetime | None) -> None:
        """Make sure to be awake for a timer that was just set."""
        now = discord.utils.utcnow()
        if due_at and _watch(due_at, now) < (self._wake_at or now + LONGEST_SLEEP):
            self.poke()

    def poke(self) -> None:
        self._look_again = True
        if self._task is not None:
            self._client.dispatch(_EVENT)

    def erasures_changed(self) -> None:
        self._erasures = None
        self.poke()

    async def _run(self, wake_at: datetime) -> None:
        """Sleep, look, and hand over to the next round."""
        if not self._look_again:
            self._wake_at = wake_at
            seconds = (wake_at - discord.utils.utcnow()).total_seconds()
            with suppress(TimeoutError):
                await self._client.wait_for(_EVENT, timeout=max(seconds, 0.001))
            self._wake_at = None
            if discord.utils.utcnow() - wake_at > 2 * HEARTBEAT:
                self._served.clear()  # the machine slept
        self._task = asyncio.create_task(self._run(await self._look_safely()), name="scheduler")

    async def _look_safely(self) -> datetime:
        self._look_again = False
        try:
            return await self._look()
        except Exception as error:
            log.error("Timers are waiting: %s", error, exc_info=not isinstance(error, DatabaseDown))
            self._served.clear()
            self._look_again = False
            return discord.utils.utcnow() + RETRY

    async def _look(self) -> datetime:
        """Start what is due, and return when to look next."""
        for shard_id in self._connected - self._served:
            shard = self.shards({shard_id})
            # This write comes first, because its wait for a locked database is downtime too.
            await self._store.retry_posts(shard, discord.utils.utcnow())
            await self._store.give_back_downtime(shard.total, shard_id, discord.utils.utcnow())
            self._served |= self._connected & {shard_id}
            self._erasures = None
        now = discord.utils.utcnow()
        # A process that has just started looks often, for what the one before it leaves behind.
        wake_at = now + min(LONGEST_SLEEP, max(HEARTBEAT / 6, now - self._started_at))
        if not self._served:
            return wake_at
        shards = self.shards(self._served)
        upcoming = await self._store.upcoming(shards, self._working, AT_ONCE + 1)
        if len(upcoming) > AT_ONCE:  # a deadline may be next
            upcoming[-1] = upcoming[-1]._replace(on_clock=True)
        ahead = (timer for timer in upcoming if timer.due_at > now)
        wake_at = min(
            [wake_at, *(_watch(at, now) if on_clock else at for _, at, on_clock in ahead)]
        )
        # Only a missed heartbeat is downtime: trouble with one game must not stop every clock.
        await self._store.beat(shards, now, wake_at)
        for key, due_at, _ in upcoming:
            if due_at <= now and len(self._working) < AT_ONCE:
                self._working[key] = asyncio.create_task(self._wake(key), name=f"timer {key}")
        return min([wake_at, *await self._erase_removed(shards, now)])

    async def _erase_removed(self, shards: Shards, now: datetime) -> list[datetime]:
        """Erase the servers whose time has come, and return when the others' will."""
        try:
            if self._erasures is None:
                self._erasures = await self._store.removed_guilds(shards)
            erasures = self._erasures
            for guild_id, erase_at in list(erasures.items()):
                if erase_at <= now:
                    erasures[guild_id] = now + WATCH  # the next try, should this one fail
                    if self._client.get_guild(guild_id):  # a process with another token noted it
                        await self._store.cancel_removal(guild_id)
                    else:
                        log.info("Erasing server %d, which removed the bot", guild_id)
                        await self._store.erase_guild(guild_id)
                    del erasures[guild_id]
        except DatabaseDown as error:
            log.error("A server that removed the bot is not erased yet: %s", error)
        return list((self._erasures or {}).values())

    async def _wake(self, key: str) -> None:
        try:
            await self._keeper.wake(key)
        except DatabaseDown as error:
            log.error("Game %s: its timer is waiting: %s", key, error)
            await self._set_aside(key, HEARTBEAT)
        except Exception as error:
            log.error(
                "Game %s is stuck: %s", key, error, exc_info=not isinstance(error, Unreadable)
            )
            await self._set_aside(key, WATCH)
        finally:
            del self._working[key]
            self.poke()

    async def _set_aside(self, key: str, pause: timedelta) -> None:
        """One bad game must stop no other, nor fill the log."""
        try:
            await self._store.postpone(key, discord.utils.utcnow() + pause)
        except DatabaseDown:
            self.poke()
            await asyncio.sleep(RETRY.total_seconds())


def _watch(deadline: datetime, now: datetime) -> datetime:
    """When to wake next on the way to a deadline."""
    if deadline - now > IN_SIGHT:
        return deadline - IN_SIGHT
    return min(deadline, now + WATCH, max(now + HEARTBEAT, deadline - NEAR))
