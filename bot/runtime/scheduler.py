"""The one task that sleeps until the earliest timer of any source, and then wakes its owner."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol

from bot.engine.errors import Refusal
from bot.runtime.alarm import HEARTBEAT, NEAR, WATCH, Alarm, next_look
from bot.runtime.downtime import Downtime
from bot.storage.database import DatabaseDown
from bot.storage.timer_store import Shards, Timer

log = logging.getLogger(__name__)

_PUT_BACK = timedelta(minutes=10)
"""A clock that goes back by this much was wrong, and so are the timers that it set."""
AT_ONCE = 16
"""Timers of one source that are worked on together. A slow one soon stops counting."""
MOST_AT_ONCE = 400


class TimerSource(Protocol):
    """Anything with timers in the database: tables, erasures, days, leagues."""

    @property
    def name(self) -> str:
        """What one of its keys is, for the log."""

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        """The earliest timers on these shards."""

    async def wake(self, key: str) -> None:
        """Do what is due, and move or clear the timer. Another process may have come first."""

    async def postpone(self, key: str, until: datetime) -> None:
        """Move a timer whose work has failed."""


class Background(NamedTuple):
    """For a source whose timers come in crowds, and for which no player is waiting."""

    make_way: Callable[[], Awaitable[None]]
    """Awaited before each timer of a crowd."""
    watch: timedelta
    """While it has any timer, the heartbeat comes at least this often."""


class Scheduler:
    retry = timedelta(seconds=3)
    overslept = timedelta(seconds=5)
    """Waking later than this means that the process stood still."""
    just_heard = timedelta(seconds=2)
    slow = timedelta(seconds=1)

    def __init__(
        self,
        sources: Sequence[TimerSource],
        downtime: Downtime,
        alarm: Alarm,
        now: Callable[[], datetime],
        background: Mapping[TimerSource, Background] | None = None,
    ) -> None:
        self._background = background or {}
        self._downtime = downtime
        self._alarm = alarm
        self._now = now
        self._working: dict[TimerSource, dict[str, asyncio.Task[None]]] = {s: {} for s in sources}
        self._began: dict[asyncio.Task[None], datetime] = {}
        self._task: asyncio.Task[None] | None = None
        self._started_at = self._looked_at = self._wake_at = now()
        self._failing = False

    @property
    def is_alive(self) -> bool:
        running = self._task is not None and not self._task.done()
        return running and not self._failing and self._now() < self._wake_at + 2 * HEARTBEAT

    async def next_due(self) -> datetime | None:
        """The earliest timer of any source on the served shards."""
        shards = self._downtime.shards(self._downtime.served)
        timers = [t for source in self._working for t in await source.upcoming(shards, (), 1)]
        return min((timer.due_at for timer in timers), default=None)

    def start(self) -> None:
        self._started_at = self._wake_at = self._now()
        self._alarm.poke()
        self._task = asyncio.create_task(self._run(), name="scheduler")

    async def stop(self) -> None:
        while tasks := self._unfinished():
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        await self._downtime.stop()

    def _unfinished(self) -> list[asyncio.Task[None]]:
        timers = (task for working in self._working.values() for task in working.values())
        return [task for task in (self._task, *timers) if task and not task.done()]

    async def _run(self) -> None:
        # Not `while True`: `wait_for` swallows a cancellation that comes with its result.
        while self._task and not self._task.cancelling():
            await self._round()

    async def _round(self) -> None:
        await self._alarm.sleep_until(self._wake_at)
        looked_at, self._looked_at = self._looked_at, self._now()
        if self._now() - self._wake_at > self.overslept or self._now() < looked_at - _PUT_BACK:
            self._downtime.assume_missed()
        try:
            self._wake_at, self._failing = await self._look(), False
        except Exception as error:
            log.error("Timers are waiting: %s", error, exc_info=not isinstance(error, DatabaseDown))
            self._downtime.assume_missed()
            self._alarm.forget_pokes()
            self._wake_at, self._failing = self._now() + self.retry, True

    async def _look(self) -> datetime:
        """Start what is due, and return when to look next."""
        downtime = self._downtime
        await downtime.give_back()
        # Read once: should the process freeze from here on, the next round finds that it overslept.
        now, served = self._now(), set(downtime.served)
        upcoming = await self._upcoming()
        deadlines = [t.due_at for timers in upcoming.values() for t in timers if t.on_clock]
        if deadlines and min(deadlines) <= now + NEAR:
            # No deadline is enforced, and no last minutes pass, without hearing Discord.
            is_close = min(deadlines) <= now + HEARTBEAT
            await downtime.listen(self.just_heard if is_close else HEARTBEAT / 2)
        if downtime.served != served:
            return self._now()
        # A process that has just started looks often, for what the one before it leaves behind.
        looks = [now + min(self._alarm.longest_sleep, max(HEARTBEAT / 6, now - self._started_at))]
        looks += [now + self.retry] if downtime.silent else []
        looks += [now + how.watch for each, how in self._background.items() if upcoming.get(each)]
        for timers in upcoming.values():
            ahead = (timer for timer in timers if timer.due_at > now)
            looks += (next_look(t.due_at, now) if t.on_clock else t.due_at for t in ahead)
        if served:
            # Only a missed heartbeat is downtime: trouble with one game must not stop every clock.
            await downtime.beat(now, expected_at=min(looks))
        for source, timers in upcoming.items():
            if not self._start(source, [timer.key for timer in timers if timer.due_at <= now]):
                looks.append(now + self.slow)
        return min(looks)

    async def _upcoming(self) -> dict[TimerSource, list[Timer]]:
        shards, upcoming = self._downtime.shards(self._downtime.served), {}
        for source, working in self._working.items() if shards.ids else ():
            timers = upcoming[source] = await source.upcoming(shards, list(working), AT_ONCE + 1)
            if len(timers) > AT_ONCE:  # a deadline may be next
                timers[-1] = timers[-1]._replace(on_clock=True)
        return upcoming

    def _start(self, source: TimerSource, keys: list[str]) -> bool:
        """Whether there was room for all. A post that hangs must not make other deadlines late."""
        working, now = self._working[source], self._now()
        brisk = sum(now - self._began.get(task, now) < self.slow for task in working.values())
        room = max(0, min(AT_ONCE - brisk, MOST_AT_ONCE - len(working)))
        for key in keys[:room]:
            working[key] = asyncio.create_task(self._wake(source, key), name=f"timer {key}")
        return len(keys) <= room

    async def _wake(self, source: TimerSource, key: str) -> None:
        working, background = self._working[source], self._background.get(source)
        try:
            if background and len(working) > 1:
                await background.make_way()
            self._began[working[key]] = self._now()
            await source.wake(key)
        except DatabaseDown as error:
            log.error("%s %s: its timer is waiting: %s", source.name, key, error)
            await self._set_aside(source, key, HEARTBEAT)
        except Exception as error:
            unforeseen = not isinstance(error, Refusal)
            log.error("%s %s is stuck: %s", source.name, key, error, exc_info=unforeseen)
            await self._set_aside(source, key, WATCH)
        finally:
            self._began.pop(working.pop(key), None)
            if not background or len(working) <= AT_ONCE // 4:  # one look then starts a batch
                self._alarm.poke()

    async def _set_aside(self, source: TimerSource, key: str, pause: timedelta) -> None:
        """One bad game must stop no other, nor fill the log."""
        try:
            await source.postpone(key, self._now() + pause)
        except DatabaseDown:
            self._alarm.poke()
            await asyncio.sleep(self.retry.total_seconds())
