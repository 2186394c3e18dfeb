"""Opening and changing tables, so that the database settles every race."""

import logging
import secrets
from collections.abc import Callable
from datetime import datetime
from typing import Concatenate, ParamSpec

from bot.engine.errors import Refusal
from bot.storage.database import Conflict, Database
from bot.storage.models import ACTIVE
from bot.storage.table_store import TableStore
from bot.tables import timers
from bot.tables.table import Table

log = logging.getLogger(__name__)

MAX_ACTIVE_GAMES = 100
"""For one person, over all servers."""
_TRIES = 20

P = ParamSpec("P")
Rule = Callable[Concatenate[Table, datetime, P], object]


class ChannelBusy(Refusal):
    def __init__(self, holder: Table) -> None:
        super().__init__(
            f"This channel already has a game of {holder.title}: `/{holder.game} board` shows it."
        )
        self.holder = holder


class Tables(TableStore[Table]):
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        super().__init__(database, Table)
        self.now = now
        self.process = secrets.token_hex(4)

    async def existing(self, key: str) -> Table:
        if table := await self.get(key):
            return table
        raise Refusal("That game is no longer here. `/bunny help` shows how to start one.")

    async def require_free(self, channel_id: int, but: str | None = None) -> None:
        if (holder := await self.active_in(channel_id)) and holder.key != but:
            raise ChannelBusy(holder)

    async def require_room_for(self, user_id: int) -> None:
        if await self.count_seats(user_id, ACTIVE) >= MAX_ACTIVE_GAMES:
            raise Refusal(
                f"You are in {MAX_ACTIVE_GAMES} games, the limit. `/bunny games` lists them."
            )

    async def open(self, table: Table) -> Table:
        """Store a new table. Raises ChannelBusy."""
        try:
            await self.commit(table)
        except Conflict:
            await self.require_free(table.channel_id)
            raise Refusal("Another game came and went here just now. Please try again.") from None
        return table

    async def commit(self, table: Table) -> None:
        """Set a changed table's timer and save it. Raises Conflict."""
        timers.schedule(table, self.now(), self.process)
        moved = ",".join(table.moves) != table.as_loaded.get("moves", "")
        await self.save(table)
        if moved:
            log.info("Game %s, move %d: %s", table.key, len(table.moves), table.moves[-1])

    async def change(self, table: Table, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> Table:
        """Apply a rule and save. Whoever loses a race is judged again on what the winner left."""
        for _ in range(_TRIES):
            held = table.as_loaded["holds_channel"]
            rule(table, self.now(), *args, **kwargs)
            try:
                await self.commit(table)
            except Conflict:
                if table.status in ACTIVE and table.channel_id != held:
                    await self.require_free(table.channel_id, but=table.key)
                table = await self.existing(table.key)
            else:
                return table
        raise Refusal("A lot is happening at this table at once. Please try again.")

    def holds_lease(self, table: Table) -> bool:
        return table.lease_holder == self.process
