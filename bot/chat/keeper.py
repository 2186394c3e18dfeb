"""Doing what a table is waiting for: its timer, its computer's turns, its posts."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from weakref import WeakValueDictionary

import discord

from bot.chat.courier import Courier
from bot.chat.delivery import Delivery, Errand
from bot.services.workers import Workers
from bot.storage.database import Conflict, DatabaseDown
from bot.storage.models import PostKind, Status
from bot.tables import lifecycle, lobby, outbox, seating, timers, turns
from bot.tables.service import Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)


class Keeper:
    def __init__(
        self, tables: Tables, courier: Courier, delivery: Delivery, workers: Workers
    ) -> None:
        self._tables = tables
        self._courier = courier
        self._delivery = delivery
        self._workers = workers
        # Only to keep one table's posts in order. The database settles races.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.expect: Callable[[datetime | None], None] = lambda due_at: None
        """Told of every timer that is set."""

    async def attend(self, table: Table, via: discord.Interaction | None = None) -> Table:
        """Follow up a saved change. It cannot fail: what is left undone is still on the timer."""
        errand = Errand(via)
        try:
            lock = self._locks.setdefault(table.key, asyncio.Lock())
            overtaken = lock.locked()
            async with lock:
                if overtaken:
                    table = await self._tables.existing(table.key)
                table = await self._work(table, errand)
        except Exception as error:
            log.error(
                "Game %s, move %d: saved, but not posted yet: %s",
                *(table.key, len(table.moves), error),
                exc_info=not isinstance(error, DatabaseDown),
            )
            self.expect(self._tables.now() + outbox.LEASE)
        self.expect(table.due_at)
        await self._retire(errand)
        return table

    async def wake(self, key: str) -> None:
        """The table's timer is due."""
        errand = Errand()
        async with self._locks.setdefault(key, asyncio.Lock()):
            table = await self._tables.get(key)
            now = self._tables.now()
            if table is None or table.due_at is None or table.due_at > now:
                return
            if table.status is Status.ENDED and timers.has_expired(table, now):
                await self._tables.delete(table)
                return
            await self._let_time_act(table, now)
            with suppress(Conflict):  # a press or another process came first, and carries on
                await self._tables.commit(table)
                await self._work(table, errand)
        await self._retire(errand)

    async def _let_time_act(self, table: Table, now: datetime) -> None:
        if timers.has_expired(table, now):
            timers.expire(table, now)
        elif table.status is Status.LOBBY:
            lobby.tell_host(table, now)
        elif outbox.has_work(table) or not timers.waits_for_person(table):
            return
        elif obstacle := await self._courier.obstacle_for(table):
            lifecycle.strand(table, now, obstacle, table.channel_id)
        elif (who := table.mover.user_id) and await self._courier.has_left(table.guild_id, who):
            seating.depart(table, now, who)
        elif timers.is_out_of_time(table, now):
            await self._play(table)
        else:
            timers.remind(table, now)

    async def _play(self, table: Table) -> None:
        lane = self._workers.thinking if turns.takes_thought(table) else self._workers.boards
        moves = await lane.run(turns.choose_turn, table)
        turns.play_for_seat(table, self._tables.now(), moves)

    async def _work(self, table: Table, errand: Errand) -> Table:
        while self._tables.holds_lease(table):
            # The seal goes out before the first move; a board waits for the computer's turns.
            sealing = bool(table.outbox) and table.outbox[0].kind is PostKind.SEAL
            if sealing or not table.computer_to_move:
                table = await self._delivery.deliver(table, errand)
                continue
            await self._play(table)
            try:
                await self._tables.commit(table)
            except Conflict:
                table = await self._tables.existing(table.key)
        return table

    async def _retire(self, errand: Errand) -> None:
        for channel_id, message_id in dict.fromkeys(errand.outdated):
            await self._courier.retire(channel_id, message_id, errand.via)
