"""The one way to change a table: apply a rule, save, set the timer, and follow up."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import NamedTuple

from bot.chat.model import Venue
from bot.chat.request import Request
from bot.engine.errors import Refusal
from bot.opponents.levels import Level
from bot.runtime import outbox
from bot.runtime.alarm import Alarm
from bot.runtime.outbox import Failed, Sent
from bot.runtime.saving import Args
from bot.runtime.workers import Workers
from bot.storage.database import Conflict, DatabaseDown
from bot.storage.model import Post
from bot.tables.model import UNFINISHED, PostKind
from bot.tables.posting import BOARDS, Poster
from bot.tables.rules import receipts, turns
from bot.tables.rules.receipts import Outdated
from bot.tables.service import Rule, Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    table: Table
    posted: bool
    """Whether there was a post, or a try at one."""


class TableRunner:
    def __init__(self, tables: Tables, poster: Poster, workers: Workers, alarm: Alarm) -> None:
        self._tables = tables
        self._poster = poster
        self._workers = workers
        self._alarm = alarm
        # Only to keep one table's posts in order. The database settles races.
        self._queues: dict[str, tuple[asyncio.Lock, list[Request | None]]] = {}

    async def change(self, table: Table, rule: Rule[*Args], *args: *Args) -> Table:
        """Raises the rule's Refusal. Once the change is saved, nothing can fail any more."""
        return (await self.follow_up(await self._tables.apply(table, rule, *args))).table

    async def open(self, table: Table) -> Table:
        """The same for a new table. Raises ChannelBusy."""
        stored = await self._tables.open(table)
        # Read back, to get its players' quiet hours before anyone is notified.
        return (await self.follow_up(await self._tables.existing(stored.key))).table

    async def change_each(self, keys: Iterable[str], rule: Rule[*Args], *args: *Args) -> None:
        """All are saved before any is posted, and one that refuses holds up no other."""
        changed = []
        for key in keys:
            try:
                table = await self._tables.existing(key)
                changed.append(await self._tables.apply(table, rule, *args))
                self._alarm.expect(changed[-1].due_at)
            except Refusal as error:
                log.warning("Game %s was left as it is: %s", key, error)
        for table in changed:
            await self.follow_up(table)

    async def finish(self, table: Table, rule: Rule[()]) -> Table:
        """`change` for a rule that is slow, as it plays the game out."""

        async def change(fresh: Table) -> None:
            if fresh.status in UNFINISHED:  # or else a player's last move came first
                await asyncio.to_thread(rule, fresh, self._tables.now())

        return (await self.follow_up(await self._tables.apply_slowly(table, change))).table

    async def change_if_first(self, table: Table) -> None:
        """Save what a timer did. If a press or another process came first, that carries on."""
        with suppress(Conflict):
            await self._tables.commit(table)
            await self.follow_up(table)

    async def follow_up(self, table: Table, by: Request | None = None) -> Outcome:
        """Play the computer's turns and post what is owed. What is left is still on the timer.

        Some venues can post only in answer to the request behind the change.
        """
        outdated: dict[int, Outdated] = {}
        owed, posted, is_first = table.outbox[-1:], False, not self.is_busy(table.key)
        try:
            async with self._turn(table.key, by):
                table = table if is_first else await self._tables.existing(table.key)
                while self._has_work_for(table, by):
                    # The seal goes out before the first move; a board waits for the computer.
                    if table.computer_to_move and not outbox.owes(table, PostKind.SEAL):
                        table = await self._save_computers_turn(table)
                    else:
                        posted = True
                        table = await self._post(table, table.outbox[0], by, outdated)
                if owed and by and not posted and table.venue is Venue.PRIVATE:
                    # Another request has shown it, but in a message of its own.
                    posted = True
                    table = await self._post(table, owed[0], by, outdated)
        except Exception as error:
            log.error(
                "Game %s, move %d: saved, but not posted yet: %s",
                *(table.key, len(table.moves), error),
                exc_info=not isinstance(error, DatabaseDown),
            )
            self._alarm.expect(self._tables.now() + outbox.LEASE)
        self._alarm.expect(table.due_at)
        if table.terms.is_awaited and table.held_channel is None:
            self._alarm.poke()  # its ending has made its organiser due
        for old in outdated.values():
            await self._poster.retire(table, old, by)
        return Outcome(table, posted)

    def is_busy(self, key: str) -> bool:
        return key in self._queues

    async def wait_for(self, key: str) -> None:
        """Until this process has posted what it is posting for a table."""
        async with self._turn(key, None):
            pass

    @asynccontextmanager
    async def _turn(self, key: str, by: Request | None) -> AsyncIterator[None]:
        """Queue up at a table. Only the first in its queue may post."""
        lock, queue = self._queues.setdefault(key, (asyncio.Lock(), []))
        queue.append(by)
        try:
            async with lock:
                yield
        finally:
            queue.remove(by)
            if not queue:
                del self._queues[key]

    def _has_work_for(self, table: Table, by: Request | None) -> bool:
        if by is None:
            return self._tables.holds_lease(table) and table.has_timers
        # The press that made the last move posts its own board, as it can shrink the pressed one.
        _, (_, *waiting) = self._queues[table.key]
        is_overtaken = any(each and each.interaction.id == table.last_press for each in waiting)
        return self._tables.holds_lease(table) and not is_overtaken

    async def play_computer(self, table: Table) -> None:
        """The turn of the seat to move, in memory only."""
        if turns.takes_thought(table):
            # Only the view goes to the other process, which then needs little memory.
            choose, chance = table.kind.choose, table.chance()
            moves: Sequence[str] = [
                await self._workers.thinking.run(choose, table.view, Level.HARD, chance)
            ]
        else:
            moves = await self._workers.boards.run(turns.choose_turn, table)
        turns.play_for_seat(table, self._tables.now(), moves)

    async def _save_computers_turn(self, table: Table) -> Table:
        await self.play_computer(table)
        try:
            await self._tables.commit(table)
        except Conflict:
            return await self._tables.existing(table.key)
        return table

    async def _post(
        self, table: Table, post: Post, by: Request | None, outdated: dict[int, Outdated]
    ) -> Table:
        channel_id, showed = table.channel_id, None

        async def send() -> Sent | Failed:
            nonlocal showed
            receipt = await self._poster.post(table, post, by)
            if post.kind in BOARDS and isinstance(receipt, Sent) and receipt.message_id:
                showed = receipts.showing(table, receipt.message_id, receipt.notified)
            return receipt

        def note(table: Table, now: datetime, post: Post, receipt: Sent | Failed) -> None:
            if isinstance(receipt, Failed):
                receipts.failed(table, now, post, receipt, channel_id, by is not None)
            elif showed is None:
                receipts.told(table, now, post, receipt.message_id)
            elif older := receipts.shown(table, now, post, showed):
                outdated[older.message_id] = older

        return await self._tables.deliver(table, post, send, note)
