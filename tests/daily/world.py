"""The daily deal without Discord, with a clock and a channel that a test controls."""

from datetime import timedelta
from itertools import cycle
from unittest.mock import AsyncMock, MagicMock

from bot.chat.model import Member
from bot.daily.service import Daily
from bot.engine.drops.lines import LINES
from bot.runtime.outbox import Sent
from bot.runtime.workers import Workers
from bot.settings.store import ServerStore
from bot.storage.outages import OutageStore
from bot.storage.versioned import Shards
from tests.chance import dealer_of
from tests.days import NEW_YEAR, hours

ANN, BO, CY = Member(1001, "Ann", "ann"), Member(1002, "Bo", "bo"), Member(1003, "Cy", "cy")
SHARD = Shards(1, frozenset({0}))


async def streak(world, member=ANN):
    return (await world.play(member)).streak


async def at_midnight_after_a_game(world):
    await world.set_up(summary_channel_id=9)
    day, _ = await world.begin(ANN, turns=8)
    await world.wait(hours=11)
    world.now += hours(1)
    return day


class Channel:
    def __init__(self, world):
        self.world = world
        self.tries = []
        self.summaries = []
        self.channel_ids = []
        self.troubles = []
        """What comes of the next posts: a receipt, or an error raised once the post is made."""

    async def post(self, owner, channel_id, message, post):
        self.tries.append(post.nonce)
        trouble = self.troubles.pop(0) if self.troubles else None
        if trouble is None or isinstance(trouble, Exception):
            day = await self.world.daily.days.get(message.controls.key)
            server = await self.world.servers.settings(day.guild_id)
            self.summaries.append(await self.world.daily.posts.summary(day, server))
            self.channel_ids.append(channel_id)
        if isinstance(trouble, Exception):
            raise trouble
        return trouble or Sent()


class World:
    guild_id = 5 << 22

    def __init__(self, database):
        self.database, self.servers = database, ServerStore(database)
        self.workers, self.channel = Workers(), Channel(self)
        self.workers.summaries = MagicMock(run=AsyncMock(return_value=b""))  # nobody looks at it
        self.now = NEW_YEAR + timedelta(hours=12)
        self.daily = self.process()

    def process(self):
        services = MagicMock(database=self.database, workers=self.workers, now=lambda: self.now)
        services.dealers = {"drops": dealer_of()}
        services.__getitem__.side_effect = {ServerStore: self.servers}.get
        services.api = self.channel
        return Daily(services)

    async def set_up(self, **settings):
        await self.servers.update(self.guild_id, **settings)

    async def timers(self):
        return await self.daily.days.upcoming(SHARD, (), 10)

    async def wait(self, **span):
        """Each timer rings on time."""
        end = self.now + timedelta(**span)
        while (timers := await self.timers()) and timers[0].due_at <= end:
            self.now = max(self.now, timers[0].due_at)
            await self.daily.wake(timers[0].key)
        self.now = end

    async def beat(self, next_in=timedelta()):
        """The scheduler's heartbeat. If the next one is late, the bot was down since this one."""
        await OutageStore(self.database).beat(SHARD, self.now, expected_at=self.now + next_in)

    async def go_down(self, first_thing=None, **span):
        """`first_thing` is awaited as the bot comes back, before it has noted its outage."""
        await self.beat()
        self.now += timedelta(**span)
        if first_thing:
            await first_thing()
        await OutageStore(self.database).give_back_downtime(1, 0, self.now)
        await self.beat(next_in=timedelta(days=365))  # stands for all the heartbeats to come
        self.daily = self.process()
        await self.wait()

    async def begin(self, member, turns=0, lines=LINES, guild_id=guild_id):
        day, play = await self.daily.begin(guild_id, member)
        for line, _ in zip(cycle(lines), range(turns)):
            play = await self.daily.move(day, play, line)
        return day, play

    async def play(self, member, lines=LINES, guild_id=guild_id):
        return await self.daily.result(*await self.begin(member, 8, lines, guild_id))
