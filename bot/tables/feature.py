"""Tables as a feature: their parts wired together, and the steps that the core takes on them."""

import logging
from collections.abc import Callable
from datetime import datetime

from bot.chat.model import Member
from bot.chat.services import Feature, Services
from bot.engine.errors import Refusal
from bot.runtime.outbox import Obstacle
from bot.settings.model import Preferences
from bot.settings.service import Chosen
from bot.storage import health
from bot.storage.database import Database, connect
from bot.storage.timer_store import TimerStore
from bot.tables.doctor import examine_games
from bot.tables.labels import FORGOTTEN
from bot.tables.leaderboards import Ratings
from bot.tables.model import ACTIVE, Status
from bot.tables.posting import Poster
from bot.tables.rules import clock, lifecycle, seating
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tables.waking import TableTimers
from bot.text import phrase

log = logging.getLogger(__name__)


class TablePlay(Feature):
    def __init__(self, services: Services) -> None:
        database, workers = services.database, services.workers
        self._tables = tables = services.add(Tables(database, services.now))
        services.add(Ratings(tables, workers))
        self._poster = services.add(Poster(services))
        self._runner = services.add(TableRunner(tables, self._poster, workers, services.alarm))
        self.timers = TableTimers(TimerStore(database), tables, self._runner, services.api)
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
        if await self._tables.keys_naming(user_id):
            raise Refusal(
                phrase("Some of your games were busy, so I am not done. Please press again.")
            )
        return had_results or bool(keys)

    async def rename(self, guild_id: int, member: Member) -> None:
        await self._tables.rename(
            member.id, guild_id, member.name or str(FORGOTTEN), member.username
        )

    async def block(self, guild_id: int, user_id: int, by: Member) -> None:
        theirs = [
            *await self._tables.unfinished_of(user_id),
            *await self._tables.inviting(user_id),
            *await self._tables.gardens_of(user_id),
        ]
        keys = [table.key for table in theirs if table.guild_id == guild_id]
        await self._runner.change_each(keys, seating.send_away, user_id, by)

    async def server_removed(self, guild_id: int) -> None:
        def strand(table: Table, now: datetime) -> None:
            lifecycle.strand(table, now, Obstacle.REMOVED, table.channel_id)

        await self._runner.change_each((await self._tables.active_on(guild_id)).values(), strand)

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

    examine = staticmethod(examine_games)

    @staticmethod
    async def after_restore(database: Database, now: Callable[[], datetime]) -> int:
        tables, owed = Tables(database, now), 0
        async with connect(database.engine) as connection:
            keys = await health.open_keys(connection)
        for key in keys:
            try:
                table = await tables.existing(key)
                if table.status in ACTIVE and table.obstacle is None and table.has_timers:
                    await tables.apply(table, _show_again)
                    owed += 1
            except (Refusal, ValueError, LookupError):
                log.warning("Game %s is unreadable, and was left as it is.", key)
        return owed


def _show_again(table: Table, now: datetime) -> None:
    if table.status is Status.PLAYING:
        clock.restart(table, now)  # the mover believes that this turn was played
    lifecycle.repost(table, now)
