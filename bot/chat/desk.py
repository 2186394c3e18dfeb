"""The parts that commands and presses work with, wired together."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any

import discord

from bot.chat.courier import Courier
from bot.chat.delivery import Delivery
from bot.chat.keeper import Keeper
from bot.chat.limits import Door, Pacer
from bot.chat.scheduler import Scheduler
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.engine.protocol import Components
from bot.games import GAMES
from bot.services.workers import Workers
from bot.storage.database import Database
from bot.storage.people_store import PeopleStore
from bot.storage.timer_store import TimerStore
from bot.tables.service import P, Rule, Tables

log = logging.getLogger(__name__)

GRACE = 8
"""Seconds that a stopping process gives the answers in hand."""


class Desk:
    def __init__(self, client: discord.Client, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database_url)
        self.tables = Tables(self.database, discord.utils.utcnow)
        self.people = PeopleStore(self.database)
        self.timers = TimerStore(self.database)
        self.workers = Workers()
        self.door = Door()
        share = len(settings.shard_ids or ()) / (settings.shard_count or 1) or 1
        self.courier = Courier(client, Pacer(share))
        delivery = Delivery(self.tables, self.people, self.courier, self.workers)
        self.keeper = Keeper(self.tables, self.courier, delivery, self.workers)
        self.scheduler = Scheduler(client, self.timers, self.keeper)
        self.components: dict[str, Components] = {
            name: game.components() for name, game in GAMES.items()
        }
        """What each game is dealt from, unless a group brings its own."""
        self.in_hand: set[asyncio.Task[Any]] = set()
        self.closing = False

    async def change_each(
        self, keys: Iterable[str], rule: Rule[P], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Apply a rule to several tables. One that refuses holds up no other."""
        changed = []
        for key in keys:
            try:
                table = await self.tables.existing(key)
                changed.append(await self.tables.change(table, rule, *args, **kwargs))
                self.scheduler.expect(changed[-1].due_at)
            except Refusal as error:
                log.warning("Game %s was left as it is: %s", key, error)
        for table in changed:
            await self.keeper.attend(table)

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
