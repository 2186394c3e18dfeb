"""What every feature is built on, and the steps through which the core calls a feature."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Sequence
from datetime import datetime
from random import Random
from typing import Any, Protocol, TypeVar

import discord
from prometheus_client import Metric

from bot.chat.acknowledgement import Acknowledgement, Link
from bot.chat.api import DiscordApi
from bot.chat.gateway import ClientGateway
from bot.chat.limits import AdmissionLimit, Allowances
from bot.chat.model import Member
from bot.chat.rate_limits import RequestLimit
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.games import GAMES, Dealer
from bot.runtime.downtime import Downtime
from bot.runtime.erasure import Erasure, RemovalStore
from bot.runtime.findings import Finding
from bot.runtime.metrics import Metrics
from bot.runtime.scheduler import Scheduler, TimerSource
from bot.runtime.workers import Workers
from bot.storage.copies import Copies
from bot.storage.database import Database
from bot.storage.outages import OutageStore
from bot.text import phrase

Part = TypeVar("Part")

_FORGETTING_PASSES = 5


class Feature:
    """The core takes each step on every feature, and so names none. Override those that apply."""

    timers: TimerSource | None = None

    def __init__(self, services: "Services") -> None:
        """The features that come before it in `bot.app.FEATURES` are in `services` already."""

    async def forget(self, user_id: int) -> bool:
        """Remove a person from all that is stored, and say whether they were there."""
        return False

    async def rename(self, guild_id: int, member: Member) -> None:
        """A member goes by a new name on this server. An empty name is to be hidden."""

    async def block(self, guild_id: int, user_id: int, by: Member) -> None:
        """Take a member out of play on this server."""

    async def unblock(self, guild_id: int, member: Member) -> None:
        await self.rename(guild_id, member)

    async def note_away(self, user_id: int, until: datetime) -> None:
        """A person's holiday now ends at this time."""

    async def server_removed(self, guild_id: int) -> None:
        """The bot can no longer post there."""

    async def server_back(self, guild_id: int) -> None:
        """It has added the bot again."""

    def count_moves(self) -> int:
        """Those that this process has saved."""
        return 0

    async def figures(self) -> list[Metric]:
        """What else `/metrics` shows, from the database."""
        return []

    @staticmethod
    async def examine(address: str) -> list[Finding]:
        """For `bunnybot doctor`. It must change nothing."""
        return []

    @staticmethod
    async def after_restore(database: Database, now: Callable[[], datetime]) -> int:
        """Put right what Discord shows, as the lost run has posted on. Returns the boards owed."""
        return 0


class Choices(Protocol):
    """What people and servers have chosen, where the core needs it for every request."""

    async def language_of(self, user_id: int) -> str | None: ...

    async def language_on(self, guild_id: int) -> str | None: ...

    async def is_blocked(self, guild_id: int, user_id: int) -> bool: ...


class Services:
    """`services[Kind]` is a feature, or another part that a feature has added."""

    choices: Choices
    grace: float = 8
    """Seconds that a stopping process gives the answers in hand."""

    def __init__(
        self,
        client: discord.Client,
        settings: Settings,
        features: Iterable[type[Feature]],
        chance: Random,
    ) -> None:
        self.now = now = discord.utils.utcnow
        self.metrics = Metrics()
        self.gateway = gateway = ClientGateway(client, self.metrics, now)
        self.settings = settings
        self.dealers = {
            name: Dealer(game.components_for(settings), chance) for name, game in GAMES.items()
        }
        self.link = Link(self.metrics)
        self.workers = Workers()
        self.alarm = alarm = gateway.alarm
        self.admission = AdmissionLimit()
        self.allowances = Allowances()
        self.database = database = Database(settings.database_url, before_write=self._claim)
        share = len(settings.shard_ids or ()) / (settings.shard_count or 1) or 1
        self.request_limit = RequestLimit(share)
        self.api = DiscordApi(client, self.request_limit, self._claim)

        self._parts: dict[type, Any] = {}
        self.features: Sequence[Feature] = [self.add(kind(self)) for kind in features]

        self.erasure = Erasure(RemovalStore(database), self.features, gateway, alarm, now)
        self.outages = OutageStore(database)
        self.downtime = Downtime(gateway, self.outages, alarm, now)
        self.copies = copies = Copies(database, now)
        sources = [each.timers for each in self.features if each.timers]
        sources += [self.erasure.timers, TimerSource("Upgrade copy", copies, copies.wake)]
        self.scheduler = Scheduler(sources, self.downtime, alarm, now)

        self.in_hand: dict[asyncio.Task[Any], Acknowledgement] = {}
        """The tasks that are answering a command or press."""
        self._background: set[asyncio.Task[None]] = set()
        self.closing = False
        self._unscrubbed: set[int] = set()

    def add(self, part: Part) -> Part:
        self._parts[type(part)] = part
        return part

    def __getitem__(self, kind: type[Part]) -> Part:
        part: Part = self._parts[kind]
        return part

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """For what nothing may wait for, and a restart may lose."""
        self._background.add(task := asyncio.create_task(work))
        task.add_done_callback(self._background.discard)

    async def _claim(self) -> None:
        """Two processes can hear one request, and only one of them may change anything for it."""
        if (task := asyncio.current_task()) in self.in_hand:
            await self.in_hand[task].claim()

    async def forget(self, user_id: int) -> None:
        """Look again until nothing is found: a rival's last move or rematch may write them back."""
        for _ in range(_FORGETTING_PASSES):
            if not any([await feature.forget(user_id) for feature in reversed(self.features)]):
                break
            self._unscrubbed.add(user_id)
        else:
            raise Refusal(
                phrase("Some of your games were busy, so I am not done. Please press again.")
            )
        if user_id in self._unscrubbed:  # it is slow, so never for nothing
            await self.database.scrub()
            self._unscrubbed.discard(user_id)

    async def rename(self, guild_id: int, member: Member) -> None:
        for feature in self.features:
            await feature.rename(guild_id, member)

    async def close(self) -> None:
        """Whatever is cut short here is in the outbox, for the next process."""
        self.closing = True
        if self.in_hand:
            await asyncio.wait(list(self.in_hand), timeout=self.grace)
        for task in (unfinished := [*self.in_hand, *self._background]):
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self.scheduler.stop()
        await self.workers.close()
        await self.database.close()
