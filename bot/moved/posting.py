"""`Courier`, `Delivery`, `Keeper` and the first `Scheduler`, made of their successors."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

import discord

from bot.chat.gateway import ClientGateway
from bot.chat.posting.api import DiscordApi
from bot.chat.posting.channel import ChannelPoster
from bot.chat.posting.failures import FAILURES
from bot.chat.posting.request_limit import RequestLimit
from bot.chat.posting.writer import MessageWriter
from bot.chat.requests.request import discord_language
from bot.chat.wiring import Services
from bot.services import scheduler
from bot.services.alarm import Alarm
from bot.services.downtime import Downtime
from bot.services.erasure import Erasure
from bot.services.metrics import Metrics
from bot.services.ratings import Ratings
from bot.services.runner import Cause, TableRunner
from bot.services.table_timers import TableTimers
from bot.services.tables import Tables
from bot.services.workers import Workers
from bot.storage.models import Obstacle, Venue
from bot.storage.people_store import PeopleStore
from bot.storage.removal_store import RemovalStore
from bot.storage.timer_store import Shards, TimerStore
from bot.tables.old_boards import Outdated
from bot.tables.table import Table


class Courier(DiscordApi):
    def __init__(self, client: discord.Client, pacer: RequestLimit) -> None:
        super().__init__(client, pacer)


async def obstacle_for(self: DiscordApi, table: Table) -> Obstacle | None:
    return await self.obstacle_in(table.channel_id)


async def retire(
    self: DiscordApi, channel_id: int, message_id: int, via: discord.Interaction | None
) -> None:
    with suppress(*FAILURES):
        await self.edit(channel_id, message_id, via, view=None)


@dataclass
class Errand:
    via: discord.Interaction | None = None
    outdated: list[tuple[int, int]] = field(default_factory=list)


@dataclass
class _Via(Cause):
    interaction: discord.Interaction

    async def language(self) -> str:
        return discord_language(self.interaction)


class _Listener(Alarm):
    """Passes on each timer that a runner sets, where there is no scheduler to wake."""

    def __init__(self, listen: Callable[[datetime | None], None]) -> None:
        self._listen = listen

    def expect(self, due_at: datetime | None) -> None:
        self._listen(due_at)

    def poke(self) -> None:
        self._listen(discord.utils.utcnow())


class Delivery:
    def __init__(
        self, tables: Tables, people: PeopleStore, courier: DiscordApi, workers: Workers
    ) -> None:
        writer = MessageWriter(Ratings(people, workers), workers, tables.now)
        poster = ChannelPoster(courier, writer, people, Metrics(), tables.now)
        self._posters = {Venue.CHANNEL: poster}
        self._runner = TableRunner(tables, self._posters, workers, _Listener(lambda due_at: None))

    async def deliver(self, table: Table, errand: Errand) -> Table:
        by = _Via(errand.via) if errand.via else None
        outdated: dict[int, Outdated] = {}
        table = await self._runner._post(table, table.outbox[0], by, outdated)
        errand.outdated += ((old.channel_id, old.message_id) for old in outdated.values())
        return table


class Keeper:
    def __init__(
        self, tables: Tables, courier: DiscordApi, delivery: Delivery, workers: Workers
    ) -> None:
        self.expect: Callable[[datetime | None], None] = lambda due_at: None
        alarm = _Listener(lambda due_at: self.expect(due_at))
        self._tables = tables
        self._runner = TableRunner(tables, delivery._posters, workers, alarm)
        self._timers = TableTimers(TimerStore(tables._database), tables, self._runner, courier)

    @classmethod
    def of(cls, services: Services) -> Self:
        """Working through the bot's own runner, so that a table's posts stay in order."""
        keeper = cls.__new__(cls)
        keeper.expect = services.alarm.expect
        keeper._tables, keeper._runner = services.tables, services.runner
        keeper._timers = TableTimers(
            services.timers, services.tables, services.runner, services.api
        )
        return keeper

    async def attend(self, table: Table, via: discord.Interaction | None = None) -> Table:
        return await self._runner.follow_up(table, _Via(via) if via else None)

    async def wake(self, key: str) -> None:
        await self._timers.wake(key)


class Scheduler(scheduler.Scheduler):
    def __init__(self, client: discord.Client, store: TimerStore, keeper: Keeper) -> None:
        now, gateway = discord.utils.utcnow, ClientGateway(client)
        alarm, removals = Alarm(gateway, now), RemovalStore(store._database)
        erasure = Erasure(removals, keeper._tables, keeper._runner, gateway, alarm)
        super().__init__(
            [keeper._timers, erasure], Downtime(gateway, store, alarm, now), alarm, now
        )
        keeper.expect = alarm.expect


def shards(self: scheduler.Scheduler, ids: set[int]) -> Shards:
    return self._downtime.shards(ids)


def shard_up(self: scheduler.Scheduler, shard_id: int) -> None:
    self._downtime.shard_up(shard_id)


async def shard_down(self: scheduler.Scheduler, shard_id: int) -> None:
    await self._downtime.shard_down(shard_id)


def expect(self: scheduler.Scheduler, due_at: datetime | None) -> None:
    self._alarm.expect(due_at)


def poke(self: scheduler.Scheduler) -> None:
    self._alarm.poke()
