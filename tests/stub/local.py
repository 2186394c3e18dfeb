"""The real bot against the stub, in the test's own process: quick, and its clock can jump."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import discord
from discord.gateway import DiscordWebSocket

from bot.app import create_bot
from bot.config import Settings
from bot.tables.service import Tables
from tests.chance import CHANCE
from tests.stub.stub import Stub

PATIENCE = 30
START = datetime(2026, 1, 1, 12, tzinfo=UTC)
"""Where the clock starts, whatever the time of day."""


async def until(find, what):
    """The first true value of `find()`."""
    for _ in range(PATIENCE * 100):
        if found := find():
            return found
        await asyncio.sleep(0.01)
    raise TimeoutError(f"Waited {PATIENCE} s for {what}.")


def said(interaction):
    return "\n".join(reply.content for reply in interaction.private_replies)


def screen(channel):
    """The newest message with buttons."""
    return next((message for message in reversed(channel.messages) if message.controls), None)


def mover(channel):
    content = screen(channel).content
    return next(who for who in channel.world.users.values() if who.mention in content)


async def under_more(stub, user, where, label):
    """Press More, and then a button of its answer."""
    return stub.press(
        user, await stub.press(user, where, "More").private_reply(within=PATIENCE), label
    )


class LocalBot:
    """`run` and `press` return once the bot has done all that it does in answer."""

    def __init__(self, stub, database_url):
        self.stub = stub
        self.database_url = database_url
        self.client = None
        self._ahead = timedelta()
        self._connection = None

    @property
    def services(self):
        return self.client.services

    @property
    def is_working(self):
        """On any timer."""
        return any(task.get_name().startswith("timer ") for task in asyncio.all_tasks())

    def now(self):
        return self.stub.world.now() + self._ahead

    async def start(self):
        self.client = create_bot(
            Settings(database_url=self.database_url, discord_api_base=self.stub.api_base),
            chance=CHANCE,
        )
        self.client._connection.guild_ready_timeout = 0.05
        await self.client.login(self.stub.new_token())
        self._connection = asyncio.create_task(self.client.connect())
        await until(lambda: self.services.downtime.served, "the bot to serve its timers")

    async def stop(self):
        await self.client.close()
        if self._connection:
            self._connection.cancel()
            await asyncio.gather(self._connection, return_exceptions=True)

    async def restart(self):
        await self.stop()
        await self.start()

    def jump(self, **span):
        """Move the bot's clock on. To the bot, that is as if its process had been frozen."""
        self._ahead += timedelta(**span)

    async def catch_up(self):
        """Have the scheduler look at its timers, and wait until no game's is due."""
        shards = self.services.downtime.shards({0})
        self.services.alarm.poke()
        async with asyncio.timeout(PATIENCE):
            while True:
                await asyncio.sleep(0.01)
                timers = await self.services[Tables].upcoming(shards, (), 1)
                if not self.is_working and all(timer.due_at > self.now() for timer in timers):
                    return

    async def done(self, interaction):
        await interaction.acknowledged()
        await until(lambda: not self.services.in_hand, f"the answer to {interaction}")
        return interaction

    async def run(self, user, channel, line, /, **options):
        return await self.done(self.stub.run(user, channel, line, **options))

    async def press(self, user, where, label, **options):
        return await self.done(self.stub.press(user, where, label, **options))

    async def more(self, user, where, label):
        menu = (await self.press(user, where, "More")).private_replies[0]
        return await self.press(user, menu, label)

    async def offered(self, user, where):
        return (await self.press(user, where, "More")).private_replies[0].buttons

    async def from_games(self, user, channel, label):
        listing = (await self.run(user, channel, "/bunny games")).private_replies[0]
        return await self.press(user, listing, label)

    async def start_game(self, channel, host, *others, game="drops", **options):
        await self.run(host, channel, f"/{game} new", **options)
        for user in others:
            await self.press(user, channel, "Join")
        await self.press(host, channel, "Start")

    async def move(self, channel):
        """One press by the player to move."""
        board = screen(channel)
        label = next(x for x in ("Row 1", "Roll", "Pull for me") if x in board.buttons)
        return await self.press(mover(channel), board, label)

    async def play_daily(self, user, channel):
        """Today's deal, to its result."""
        (board,) = (await self.run(user, channel, "/drops daily")).private_replies
        while "Share" not in board.buttons:
            edits = board.edits
            await self.press(user, board, "Row 1")
            assert board.edits == edits + 1
        return board

    async def table(self, channel):
        return await self.services[Tables].active_in(channel.id)


@asynccontextmanager
async def open_local_bot(database_url, monkeypatch, **options):
    """Not started yet. The stub is lenient about time, since tests share their machine."""
    # The bot sets these for its whole process, so have them put back afterwards.
    for owner, name in (
        (discord.http.Route, "BASE"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (DiscordWebSocket, "log_receive"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    monkeypatch.setattr("bot.chat.rate_limits.REQUESTS_A_SECOND", 1_000)
    lenient = {"ack_window": PATIENCE, "channel_rate": None, "global_rate": None}
    async with Stub(start=START, **lenient, **options) as stub:
        bot = LocalBot(stub, database_url)
        monkeypatch.setattr(discord.utils, "utcnow", bot.now)
        try:
            yield bot
        finally:
            if bot.client:
                await bot.stop()
