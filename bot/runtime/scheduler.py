"""The one task that sleeps until the earliest timer of any source, and then wakes its owner."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol

from bot.engine.errors import Refusal
from bot.runtime.alarm import WATCH, Alarm
from bot.runtime.downtime import Downtime
from bot.storage.database import DatabaseDown
from bot.storage.versioned import Shards, Timer

log = logging.getLogger(__name__)

AT_ONCE = 16
"""Timers of one source that are worked on together. A slow one soon stops counting."""
MOST_AT_ONCE = 400
_PAUSE = timedelta(seconds=30)


class TimerStore(Protocol):
    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        """The earliest timers on these shards."""

    async def postpone(self, key: str, until: datetime) -> None:
        """Move a timer whose work has failed."""


class Background(NamedTuple):
    """For a source whose timers come in crowds, and for which no player is waiting."""

    make_way: Callable[[], Awaitable[None]]
    """Awaited before each timer of a crowd."""
    watch: timedelta
    """While it has any timer, the heartbeat comes at least this often."""


class TimerSource(NamedTuple):
    name: str
    """What one of its keys is, for the log."""
    store: TimerStore
    wake: Callable[[str], Awaitable[None]]
    """Does what is due, and moves or clears the timer. Another process may have come first."""
    background: Background | None = None


class Scheduler:
    slow = timedelta(seconds=1)

    def __init__(
        self,
        sources: Sequence[TimerSource],
        downtime: Downtime,
        alarm: Alarm,
        now: Callable[[], datetime],
    ) -> None:
        self._downtime = downtime
        self._alarm = alarm
        self._now = now
        self._working: dict[TimerSource, dict[str, asyncio.Task[None]]] = {s: {} for s in sources}
        self._began: dict[asyncio.Task[None], datetime] = {}
        self._task: asyncio.Task[None] | None = None
        self._wake_at = now()
        self._failing = False

    @property
    def is_alive(self) -> bool:
        running = self._task is not None and not self._task.done()
        return running and not self._failing and self._now() < self._wake_at + 2 * _PAUSE

    def start(self) -> None:
        self._wake_at = self._now()
        self._downtime.start()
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
        try:
            self._wake_at, self._failing = await self._look(), False
        except Exception as error:
            log.error("Timers are waiting: %s", error, exc_info=not isinstance(error, DatabaseDown))
            self._downtime.assume_missed()
            self._alarm.forget_pokes()
            self._wake_at, self._failing = self._now() + self._downtime.retry, True

    async def _look(self) -> datetime:
        """Start what is due, and return when to look next."""
        downtime = self._downtime
        # Read once: should the process freeze from here on, the next round finds that it overslept.
        now = self._now()
        downtime.note_waking(self._wake_at, now)
        if await downtime.give_back():
            now = self._now()  # that has made timers due
        served = set(downtime.served)
        upcoming = await self._upcoming()
        every = [timer for timers in upcoming.values() for timer in timers]
        await downtime.listen(every, now)
        if downtime.served != served or downtime.recovered:
            self._alarm.poke()
            return now
        watches = [each.background.watch for each in upcoming if each.background and upcoming[each]]
        look_at = await downtime.beat(every, watches, now)
        for source, timers in upcoming.items():
            if not self._start(source, [timer.key for timer in timers if timer.due_at <= now]):
                look_at = min(look_at, now + self.slow)
        return look_at

    async def _upcoming(self) -> dict[TimerSource, list[Timer]]:
        shards, upcoming = self._downtime.shards(self._downtime.served), {}
        for source, working in self._working.items() if shards.ids else ():
            timers = upcoming[source] = await source.store.upcoming(
                shards, list(working), AT_ONCE + 1
            )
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
        working, background = self._working[source], source.background
        try:
            if background and len(working) > 1:
                await background.make_way()
            self._began[working[key]] = self._now()
            await source.wake(key)
        except DatabaseDown as error:
            log.error("%s %s: its timer is waiting: %s", source.name, key, error)
            await self._set_aside(source, key, _PAUSE)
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
            await source.store.postpone(key, self._now() + pause)
        except DatabaseDown:
            self._alarm.poke()
            await asyncio.sleep(self._downtime.retry.total_seconds())
