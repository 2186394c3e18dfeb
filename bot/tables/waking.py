"""Tables as a source of timers: expiry, deadlines, reminders, and posts to try again."""

from collections.abc import Collection
from datetime import datetime

from bot.chat.api import DiscordApi
from bot.storage.timer_store import Shards, Timer, TimerStore
from bot.tables.model import Status
from bot.tables.rules import clock, lifecycle, lobby, seating, timers, turns
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from bot.tables.table import Table


class TableTimers:
    name = "Game"

    def __init__(
        self, store: TimerStore, tables: Tables, runner: TableRunner, api: DiscordApi
    ) -> None:
        self._store = store
        self._tables = tables
        self._runner = runner
        self._api = api

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        return await self._tables.upcoming(shards, skip, most)

    async def postpone(self, key: str, until: datetime) -> None:
        await self._tables.postpone(key, until)

    async def wake(self, key: str) -> None:
        await self._runner.wait_for(key)
        table, now = await self._tables.get(key), self._tables.now()
        if table is None or table.due_at is None or table.due_at > now:
            return
        if timers.is_to_be_deleted(table, now):
            await self._tables.delete(table)
            return
        await self._let_time_act(table, now)
        await self._runner.change_if_first(table)

    async def _let_time_act(self, table: Table, now: datetime) -> None:
        if timers.has_expired(table, now):
            timers.expire(table, now)
        elif not table.has_timers:
            return
        elif await self._is_out_of_patience(table, now):
            turns.play_out(table, now)
        elif table.obstacle is not None:
            if await self._api.obstacle_in(table.channel_id) is None:
                lifecycle.try_again(table, now)
        elif table.status is Status.LOBBY:
            lobby.tell_host(table, now)
        elif table.has_work or not timers.waits_for_person(table):
            return
        elif obstacle := await self._api.obstacle_in(table.channel_id):
            lifecycle.strand(table, now, obstacle, table.channel_id)
        elif (who := table.mover.user_id) and await self._api.has_left(table.guild_id, who):
            seating.depart(table, now, who)
        elif not timers.is_out_of_time(table, now):
            timers.remind(table, now)
        elif await self._api.is_down(table.channel_id):
            # We cannot tell since when, so the turn begins again with the next board.
            clock.restart(table, now)
            lifecycle.repost(table, now)
        else:
            await self._runner.play_computer(table)

    async def _is_out_of_patience(self, table: Table, now: datetime) -> bool:
        if given_up_at := timers.given_up_at(table):
            return given_up_at <= now
        if table.terms.patience is None or table.status is not Status.PLAYING:
            return False
        if table.failures > 1 and await self._api.is_down(table.channel_id):
            table.failures = 1  # every table waits for Discord, so these tries do not count
        return table.failures >= timers.MOST_FAILURES
