"""Tables as a feature: their parts wired together, and the steps that the core takes on them."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily

from bot.chat.api import DiscordApi
from bot.chat.model import Member
from bot.chat.services import Feature, Services
from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.runtime.outbox import Obstacle
from bot.runtime.scheduler import TimerSource
from bot.settings.model import Preferences
from bot.settings.service import Chosen
from bot.storage.database import Database
from bot.tables.doctor import examine_games
from bot.tables.labels import FORGOTTEN
from bot.tables.leaderboards import Ratings
from bot.tables.model import ACTIVE, Status
from bot.tables.posting import Poster
from bot.tables.rules import clock, endings, lifecycle, lobby, seating, timers
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)

_LATE = timedelta(seconds=20)
"""A deadline that we come to this late shows trouble that nothing else has noticed."""
FEW_GAMES, RECOUNT_EVERY = 2_000, 300
"""Counting reads every game, so more than a few are counted only once in this many seconds."""


class TableTimers:
    """Expiry, deadlines, reminders, and posts to try again."""

    def __init__(self, tables: Tables, runner: TableRunner, api: DiscordApi) -> None:
        self._tables = tables
        self._runner = runner
        self._api = api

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
        lifecycle.after_trouble(table, now)
        if timers.has_expired(table, now):
            timers.expire(table, now)
        elif not table.has_timers:
            return
        elif (given_up_at := timers.given_up_at(table)) and given_up_at <= now:
            endings.end_as_it_stands(table, now)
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
        elif (deadline := clock.deadline(table)) is None or deadline > now:
            timers.remind(table, now)
        elif now - deadline > _LATE or await self._api.is_down(table.channel_id):
            table.outages += ((deadline, now),)
        else:
            await self._runner.play_computer(table)


class TablePlay(Feature):
    def __init__(self, services: Services) -> None:
        database, workers = services.database, services.workers
        self._tables = tables = services.add(Tables(database, services.now))
        services.add(Ratings(tables, workers))
        self._poster = services.add(Poster(services))
        self._runner = services.add(TableRunner(tables, self._poster, workers, services.alarm))
        wake = TableTimers(tables, self._runner, services.api).wake
        self.timers = TimerSource("Game", tables, wake)
        self._games: dict[Status, int] = {}
        self._count_at = 0.0
        services[Chosen].on_change.append(self._follow_settings)

    async def _follow_settings(self, user_id: int, old: Preferences) -> None:
        theirs = await self._tables.unfinished_of(user_id)
        keys = [table.key for table in theirs if table.status is Status.PLAYING]
        await self._runner.change_each(keys, clock.follow_settings, user_id, old)

    async def forget(self, user_id: int) -> bool:
        # Closed games go at once, however many there are. Only the open ones need the rules.
        had_results = await self._tables.forget_results(user_id)
        keys = await self._tables.keys_naming(user_id)
        await self._runner.change_each(keys, seating.forget, user_id)
        return had_results or bool(keys)

    async def rename(self, guild_id: int, member: Member) -> None:
        name = member.name or str(FORGOTTEN)
        await self._tables.rename(member.id, guild_id, name, member.username)

    async def block(self, guild_id: int, user_id: int, by: Member) -> None:
        theirs = await self._tables.involving(user_id)
        keys = [table.key for table in theirs if table.guild_id == guild_id]
        await self._runner.change_each(keys, seating.depart, user_id, by)

    async def server_removed(self, guild_id: int) -> None:
        def strand(table: Table, now: datetime) -> None:
            lifecycle.strand(table, now, Obstacle.REMOVED, table.channel_id)

        await self._runner.change_each((await self._tables.active_on(guild_id)).values(), strand)

    async def server_back(self, guild_id: int) -> None:
        keys = (await self._tables.active_on(guild_id)).values()
        await self._runner.change_each(keys, lifecycle.bot_is_back)

    async def channel_changed(
        self, channel_id: int, obstacle: Obstacle | None, or_clears: Obstacle | None = None
    ) -> None:
        """Strand the channel's game, or, with no obstacle, bring back one that `or_clears` held."""
        table = await self._tables.active_in(channel_id)
        if table is None or not table.has_timers or obstacle is table.obstacle:
            return
        if obstacle is not None:
            await self._runner.change_each([table.key], lifecycle.strand, obstacle, channel_id)
            await self._poster.tell_stranded(table)
        elif table.obstacle is or_clears:
            await self._runner.change_each([table.key], lifecycle.repost)

    def count_moves(self) -> int:
        return self._tables.moves_saved

    async def figures(self) -> list[Metric]:
        if sum(self._games.values()) <= FEW_GAMES or time.monotonic() >= self._count_at:
            self._games = await self._tables.count_by_status()
            self._count_at = time.monotonic() + RECOUNT_EVERY
        games = GaugeMetricFamily("bunnybot_games", "Stored games", labels=["status"])
        for status, count in self._games.items():
            games.add_metric([status.value], count)
        return [games]

    examine = staticmethod(examine_games)

    @staticmethod
    async def after_restore(database: Database, now: Callable[[], datetime]) -> int:
        tables, owed = _RestoredTables(database, now), 0
        for key in await tables.keys_in_progress():
            try:
                table = await tables.existing(key)
                if table.status in ACTIVE and table.obstacle is None and table.has_timers:
                    await tables.apply(table, _show_again)
                    owed += 1
            except (Refusal, ValueError, LookupError):
                log.warning("Game %s is unreadable, and was left as it is.", key)
        return owed


class _RestoredTables(Tables):
    def set_timer(self, table: Table, now: datetime) -> None:
        """`restore` posts nothing, so it leaves no lease for the bot to wait out."""
        super().set_timer(table, now)
        outbox.release(table)
        table.due_at = now


def _show_again(table: Table, now: datetime) -> None:
    if table.status is Status.PLAYING:
        clock.restart(table, now)  # the mover believes that this turn was played
    lifecycle.repost(table, now)
