"""Finding and saving tables, so that the database settles every race."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime
from weakref import WeakValueDictionary

from bot.engine.errors import Refusal
from bot.runtime.saving import Args, Saved
from bot.storage.database import Conflict, Database
from bot.tables.model import ACTIVE, UNFINISHED
from bot.tables.rules import timers
from bot.tables.store import TableStore
from bot.tables.table import Table
from bot.text import phrase, plural

log = logging.getLogger(__name__)

MAX_ACTIVE_GAMES = 100
"""For one person, over all servers."""

Rule = Callable[[Table, datetime, *Args], object]


class ChannelBusy(Refusal):
    def __init__(self, holder: Table) -> None:
        super().__init__(
            phrase(
                "This channel already has a game of {title}: `/bunny board` shows it.",
                title=holder.title,
            )
        )
        self.holder = holder


class Tables(Saved[Table], TableStore):
    """Cogs use only the look-ups. They change a table through `TableRunner`."""

    gone = phrase("That game is no longer here. `/bunny help` shows how to start one.")

    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        super().__init__(database, now)
        self.moves_saved = 0
        self._pairing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def turn_to_pair(self, guild_id: int) -> asyncio.Lock:
        return self._pairing.setdefault(guild_id, asyncio.Lock())

    async def require_free(self, channel_id: int, but: str | None = None) -> None:
        if (holder := await self.active_in(channel_id)) and holder.key != but:
            raise ChannelBusy(holder)

    async def has_room(self, user_id: int) -> bool:
        return await self.count_seats(user_id, ACTIVE) < MAX_ACTIVE_GAMES

    async def require_room_for(self, user_id: int) -> None:
        if not await self.has_room(user_id):
            raise Refusal(
                plural(
                    "You are in {n} game, the limit. `/bunny games` lists them.",
                    "You are in {n} games, the limit. `/bunny games` lists them.",
                    MAX_ACTIVE_GAMES,
                )
            )

    async def open(self, table: Table) -> Table:
        """Store a new table, or return the one that has its origin. Raises ChannelBusy."""
        try:
            await self.commit(table)
        except Conflict:
            if table.origin and (first := await self.by_origin(table.origin)):
                return first
            await self.require_free(table.channel_id)
            raise Refusal(
                phrase("Another game came and went here just now. Please try again.")
            ) from None
        return table

    def set_timer(self, table: Table, now: datetime) -> None:
        timers.schedule(table, now, self.process)

    async def commit(self, table: Table) -> None:
        now, before = self.now(), table.as_loaded
        self.set_timer(table, now)
        has_ended = before.get("status") in UNFINISHED and table.status not in UNFINISHED
        also = self.organiser.on_ending(table, now) if has_ended else ()
        await self.save(table, [(statement, {}) for statement in also])
        if table.moves != before.get("moves", ()):
            self.moves_saved += 1
            log.info("Game %s, move %d: %s", table.key, len(table.moves), table.moves[-1])

    async def _after_losing(self, unsaved: Table) -> Table:
        if unsaved.held_channel not in (None, unsaved.as_loaded["holds_channel"]):
            await self.require_free(unsaved.channel_id, but=unsaved.key)
        return await self.existing(unsaved.key)
