"""What every soak test works with: the stub, the bot's processes, and a way into their database."""

import asyncio
import os
import re
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.schema import heartbeats
from bot.tables.schema import games
from tests.postgres import KINDS
from tests.stub import BotProcess, Stub
from tests.stub.process import SERVE

FULL = os.environ.get("SOAK") == "full"
SEED = os.environ.get("SOAK_SEED", "1")
PATIENCE = 90
"""Seconds for anything that must happen by itself: several leases, on a busy machine."""
LIVE_TURN, FIRST_REMINDER = timedelta(minutes=5), timedelta(hours=36)
HURRIED = (sys.executable, "-P", str(Path(__file__).with_name("hurried.py")), "serve")


def sized(short, full):
    return full if FULL else short


def short_form_on(kind):
    """To save time, the short form runs some tests on one database only."""
    kinds = KINDS if FULL else [kind if kind in KINDS else "sqlite"]
    return pytest.mark.parametrize("database_url", kinds, indirect=True)


async def eventually(find, what, within=PATIENCE):
    """The first true value of `find()`."""
    for _ in range(int(within / 0.02)):
        if found := find():
            return found
        await asyncio.sleep(0.02)
    raise TimeoutError(f"Waited {within} s for {what}.")


async def together(jobs, at_once=12):
    """Like `gather`, but a few at a time, and one failure ends the others."""
    room, tasks = asyncio.Semaphore(at_once), []
    async with asyncio.TaskGroup() as group:
        for job in jobs:
            tasks.append(group.create_task(job))
            tasks[-1].add_done_callback(lambda _: room.release())
            await room.acquire()
    return [task.result() for task in tasks]


class Rig:
    def __init__(self, stub, database_url, test):
        self.stub = stub
        self.database_url = database_url
        self.database = Database(database_url)
        self.guilds = [stub.add_guild(), stub.add_guild()]  # on shards 0 and 1, if there are two
        self.bots = []
        self.loses_presses = False
        self.chance = Random(f"{SEED} {test.originalname}")
        self._test = test

    async def start(self, **options):
        options = {"command": sized(HURRIED, SERVE), "database_url": self.database_url} | options
        self.bots.append(bot := BotProcess(self.stub, **options))
        await bot.start()
        return bot

    def count(self, what, number):
        self._test.user_properties.append((what, number))

    def errors(self):
        return [
            line for bot in self.bots for line in re.findall(r".* ERROR .*|Traceback.*", bot.log)
        ]

    async def stop(self):
        """Each process finishes the answers that it has in hand."""
        assert set(await together(bot.stop() for bot in self.bots if bot.running)) == {0}

    async def row(self, match, key=None):
        return (await self.database.read(sa.select(games).filter_by(key=key or match.key)))[0]

    async def time_left(self, match):
        return (await self.row(match)).due_at - datetime.now(UTC)

    async def store(self, match, **values):
        update = games.update().where(games.c.key == match.key)
        await self.database.write(update.values(version=games.c.version + 1, **values))

    async def at_rest(self, match, key=None):
        """Wait until the game owes its channel nothing."""
        owed = sa.select(games.c.outbox).filter_by(key=key or match.key)
        await self._until(owed, lambda rows: rows[0].outbox == [])

    async def set_clocks(self, matches, span, seconds):
        """Make each turn reach the age of `span` in so many seconds, and return when that is."""
        await together(self.at_rest(match) for match in matches)
        await self.timers_served()
        now = datetime.now(UTC)
        moments = [now + timedelta(seconds=wait) for wait in seconds]
        for match, due in zip(matches, moments, strict=True):
            await self.store(
                match, clock_since=due - span, clock_used=timedelta(), outages=(), due_at=due
            )
        self.wake_schedulers()
        return moments

    async def timers_served(self):
        """Wait for a fresh heartbeat, since a bot gives clocks the time before its first."""
        shards = {shard for bot in self.bots if bot.running for shard in bot.shard_ids or [0]}
        fresh = sa.select(heartbeats.c.shard_id).where(heartbeats.c.seen_at > datetime.now(UTC))
        self.wake_schedulers()
        await self._until(fresh, lambda rows: shards <= {row.shard_id for row in rows})

    async def _until(self, query, fits):
        async with asyncio.timeout(PATIENCE):
            while not fits(await self.database.read(query)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    def wake_schedulers(self):
        """A bot reads its timers afresh when a server removes it, so one does on each shard."""
        for _ in self.guilds:
            self.stub.add_guild().remove_bot()


@asynccontextmanager
async def open_rig(database_url, test):
    # A game would take a minute at five posts in five seconds, so only one test keeps that limit.
    async with Stub(seed=SEED, channel_rate=None) as stub, AsyncExitStack() as stack:
        rig = Rig(stub, database_url, test)
        stack.push_async_callback(rig.database.close)
        try:
            yield rig
        finally:
            for bot in rig.bots:
                stack.push_async_callback(bot.close)
                trouble = re.sub(r".* INFO .*\n", "", bot.log)
                print(trouble[-6_000:])  # pytest shows this if the test has failed
