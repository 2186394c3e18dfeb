"""The parts that commands and presses work with, wired together. Each needs only those above it."""

import asyncio
from typing import Any

import discord

from bot.chat.gateway import ClientGateway
from bot.chat.posting.answers import Link
from bot.chat.posting.api import DiscordApi
from bot.chat.posting.channel import ChannelPoster
from bot.chat.posting.daily import DailyPoster
from bot.chat.posting.leagues import LeaguePoster
from bot.chat.posting.old_boards import OldBoards
from bot.chat.posting.private import PrivatePoster
from bot.chat.posting.replies import ReplyPoster
from bot.chat.posting.request_limit import RequestLimit
from bot.chat.posting.writer import MessageWriter
from bot.chat.requests.limits import AdmissionLimit, Allowances
from bot.config import Settings
from bot.daily import days
from bot.games import GAMES
from bot.services.alarm import Alarm
from bot.services.daily import Daily
from bot.services.downtime import Downtime
from bot.services.erasure import Erasure
from bot.services.forgetting import Forgetting
from bot.services.leagues import Leagues
from bot.services.metrics import Metrics
from bot.services.profiles import Profiles
from bot.services.ratings import Ratings
from bot.services.runner import Poster, TableRunner
from bot.services.scheduler import Background, Scheduler, TimerSource
from bot.services.table_timers import TableTimers
from bot.services.tables import Tables
from bot.services.workers import Workers
from bot.storage import league_store
from bot.storage.database import Database
from bot.storage.models import Venue
from bot.storage.people_store import PeopleStore
from bot.storage.removal_store import RemovalStore
from bot.storage.server_store import ServerStore
from bot.storage.timer_store import TimerStore

GRACE = 8
"""Seconds that a stopping process gives the answers in hand."""


class Services:
    def __init__(self, client: discord.Client, settings: Settings) -> None:
        now, gateway = discord.utils.utcnow, ClientGateway(client)
        self.settings = settings
        self.components = {name: game.components_for(settings) for name, game in GAMES.items()}
        """What each game is dealt from, unless a group brings its own."""
        self.metrics = Metrics()
        self.link = Link(self.metrics)
        self.workers = workers = Workers()
        self.alarm = alarm = Alarm(gateway, now)
        self.admission = AdmissionLimit()
        self.allowances = Allowances()

        self.database = database = Database(settings.database_url)
        self.tables = tables = Tables(database, now, on_ending=[league_store.making_due])
        self.people = people = PeopleStore(database)
        self.servers = servers = ServerStore(database, gateway.language_of)
        self.timers = TimerStore(database)
        self.ratings = Ratings(people, workers)

        share = len(settings.shard_ids or ()) / (settings.shard_count or 1) or 1
        self.api = api = DiscordApi(client, limit := RequestLimit(share))
        writer = MessageWriter(self.ratings, workers, now)
        posters: dict[Venue, Poster] = {
            Venue.CHANNEL: ChannelPoster(api, writer, people, self.metrics, now),
            Venue.REPLIES: ReplyPoster(api, writer, self.metrics),
            Venue.PRIVATE: PrivatePoster(api, writer, self.metrics),
        }
        self.runner = runner = TableRunner(tables, posters, workers, alarm, OldBoards(api))

        self.daily = Daily(
            database, servers, self.components, DailyPoster(api, workers), workers, alarm, now
        )
        self.leagues = Leagues(
            database,
            tables,
            runner,
            self.ratings,
            self.components,
            LeaguePoster(api, workers),
            alarm,
        )
        self.profiles = Profiles(database, self.daily, self.leagues)
        self.erasure = Erasure(RemovalStore(database), tables, runner, gateway, alarm)
        elsewhere = [self.daily.forget, self.leagues.forget]
        self.forgetting = Forgetting(database, tables, people, runner, elsewhere)
        table_timers = TableTimers(self.timers, tables, runner, api)
        sources: list[TimerSource] = [table_timers, self.erasure, self.daily, self.leagues]
        self.downtime = Downtime(gateway, self.timers, alarm, now)
        midnight = Background(limit.make_way, days.WATCH)
        self.scheduler = Scheduler(sources, self.downtime, alarm, now, {self.daily: midnight})

        self.in_hand: set[asyncio.Task[Any]] = set()
        self.closing = False

    async def close(self) -> None:
        """Whatever is cut short here is in the outbox, for the next process."""
        self.closing = True
        if self.in_hand:
            await asyncio.wait(self.in_hand, timeout=GRACE)
        for task in self.in_hand:
            task.cancel()
        await asyncio.gather(*self.in_hand, return_exceptions=True)
        await self.scheduler.stop()
        self.workers.close()
        await self.database.close()
