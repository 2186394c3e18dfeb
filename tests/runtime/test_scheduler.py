"""The scheduler by itself, with timers that live in memory."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from bot.runtime import scheduler
from bot.runtime.alarm import Alarm
from bot.runtime.downtime import Downtime
from bot.storage.database import Database
from bot.storage.outages import OutageStore
from bot.storage.versioned import Timer
from tests.empty import make_empty


def now():
    return datetime.now(UTC)


class Gateway:
    shard_count = 1
    doubts_api = False

    def __init__(self):
        self._interrupted = asyncio.Event()
        self.interrupt = self._interrupted.set

    async def api_responds(self, within):
        return True

    async def answers(self, shard_id, within):
        return True

    async def sleep(self, seconds):
        with suppress(TimeoutError):
            await asyncio.wait_for(self._interrupted.wait(), seconds)
        self._interrupted.clear()


class Timers:
    """All are due, in the order of their keys. Work on one hangs or fails if its key says so."""

    def __init__(self):
        self.due = {}
        self.woken = []
        self.last_done = asyncio.Event()

    async def upcoming(self, shards, skip, most):
        timers = (Timer(key, at, on_clock=True) for key, at in self.due.items() if key not in skip)
        return sorted(timers, key=lambda timer: timer.due_at)[:most]

    async def wake(self, key):
        self.woken.append(key)
        if key.startswith("hangs"):
            await asyncio.Event().wait()
        if key.startswith("fails"):
            raise ValueError(key)
        del self.due[key]
        self.last_done.set()

    async def postpone(self, key, until):
        self.due[key] = until


@pytest.mark.parametrize("trouble", ["hangs", "fails"])
async def test_many_timers_in_trouble_hold_up_no_other(sqlite_url, trouble):
    database, gateway, timers = Database(sqlite_url), Gateway(), Timers()
    await make_empty(sqlite_url)
    alarm = Alarm(gateway.sleep, gateway.interrupt, now)
    downtime = Downtime(gateway, OutageStore(database), alarm, now)
    running = scheduler.Scheduler(
        [scheduler.TimerSource("Timer", timers, timers.wake)], downtime, alarm, now
    )
    running.slow = timedelta(seconds=0.01)
    keys = [*(f"{trouble} {n}" for n in range(3 * scheduler.AT_ONCE)), "well"]
    timers.due = dict.fromkeys(keys, now())
    downtime.shard_up(0)
    running.start()
    try:
        await asyncio.wait_for(timers.last_done.wait(), 30)
    finally:
        await running.stop()
        await database.close()
    assert timers.woken == keys
