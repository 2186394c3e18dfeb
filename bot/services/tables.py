"""Finding and saving tables, so that the database settles every race."""

import logging
import secrets
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVarTuple

import sqlalchemy as sa

from bot.engine.errors import Refusal
from bot.storage.database import Conflict, Database
from bot.storage.models import ACTIVE, UNFINISHED, Owing
from bot.storage.table_store import TableStore
from bot.tables import timers
from bot.tables.table import Table
from bot.text import phrase, plural

log = logging.getLogger(__name__)

MAX_ACTIVE_GAMES = 100
"""For one person, over all servers."""
_TRIES = 20

Args = TypeVarTuple("Args")
Rule = Callable[[Table, datetime, *Args], object]

OnEnding = Callable[[Table, datetime], sa.Executable | None]
"""What else to write in the transaction in which a table ends."""


class ChannelBusy(Refusal):
    def __init__(self, holder: Table) -> None:
        super().__init__(
            phrase(
                "This channel already has a game of {title}: `/{game} board` shows it.",
                title=holder.title,
                game=holder.game,
            )
        )
        self.holder = holder


class Tables(TableStore[Table]):
    """Cogs use only the look-ups. They change a table through `TableRunner`."""

    def __init__(
        self, database: Database, now: Callable[[], datetime], on_ending: Sequence[OnEnding] = ()
    ) -> None:
        super().__init__(database, Table)
        self.now = now
        self.process = secrets.token_hex(4)
        self.moves_saved = 0
        self._on_ending = on_ending

    async def existing(self, key: str) -> Table:
        if table := await self.get(key):
            return table
        raise Refusal(phrase("That game is no longer here. `/bunny help` shows how to start one."))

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

    async def commit(self, table: Table) -> None:
        """Set a changed table's timer and save it. Raises Conflict."""
        now, before = self.now(), table.as_loaded
        timers.schedule(table, now, self.process)
        has_ended = before.get("status") in UNFINISHED and table.status not in UNFINISHED
        also = [listener(table, now) for listener in self._on_ending if has_ended]
        await self.save(table, [statement for statement in also if statement is not None])
        if table.as_loaded["moves"] != before.get("moves", ""):
            self.moves_saved += 1
            log.info("Game %s, move %d: %s", table.key, len(table.moves), table.moves[-1])

    async def apply(self, table: Table, rule: Rule[*Args], *args: *Args) -> Table:
        """Apply a rule and save. Whoever loses a race is judged again on what the winner left."""
        for _ in range(_TRIES):
            held = table.as_loaded["holds_channel"]
            rule(table, self.now(), *args)
            try:
                await self.commit(table)
            except Conflict:
                if table.held_channel not in (None, held):
                    await self.require_free(table.channel_id, but=table.key)
                table = await self.existing(table.key)
            else:
                return table
        raise Refusal(phrase("A lot is happening at this table at once. Please try again."))

    def holds_lease(self, table: Owing) -> bool:
        return table.lease_holder == self.process
