"""The one way to change a table: apply a rule, save, set the timer, and follow up."""

import asyncio
import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol
from weakref import WeakValueDictionary

from bot.chat.model import Venue
from bot.engine.errors import Refusal
from bot.opponents.levels import Level
from bot.runtime import outbox
from bot.runtime.alarm import Alarm
from bot.runtime.outbox import Failed, Sent
from bot.runtime.workers import Workers
from bot.storage.database import Conflict, DatabaseDown
from bot.storage.model import Post
from bot.tables.model import UNFINISHED, PostKind
from bot.tables.rules import old_boards, receipts, turns
from bot.tables.rules.lifecycle import repost
from bot.tables.rules.old_boards import Outdated
from bot.tables.service import Args, Rule, Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Cause:
    """The command or press behind a change. Some venues can post only in answer to one."""

    table: Table | None = None
    """The table that it is about, as last seen. Any trouble with posting shows on it."""
    changed: bool = False
    posted: bool = False
    """Whether it has led to a post, or to a try at one."""
    last_press: int | None = None
    """The table's, after its own change. If that differs later, someone else has moved since."""


class Poster(Protocol):
    """Shows tables in one venue. `Any` stands for the kind of cause that it can answer."""

    async def post(self, table: Table, post: Post, by: Any) -> Sent | Failed: ...

    async def retire(self, channel_id: int, message_id: int, by: Any) -> None:
        """Take the buttons off an old message. They are harmless if this fails."""


class Shrinker(Protocol):
    async def shrink(self, table: Table, old: Outdated, by: Any) -> bool:
        """False if the message is only to lose its buttons."""


class TableRunner:
    def __init__(
        self,
        tables: Tables,
        posters: Mapping[Venue, Poster],
        workers: Workers,
        alarm: Alarm,
        shrinker: Shrinker | None = None,
    ) -> None:
        self._tables = tables
        self._posters = posters
        self._workers = workers
        self._alarm = alarm
        self._shrinker = shrinker
        # Only to keep one table's posts in order. The database settles races.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._newest: WeakValueDictionary[str, Cause] = WeakValueDictionary()

    async def change(
        self, table: Table, rule: Rule[*Args], *args: *Args, by: Cause | None = None
    ) -> Table:
        """Raises the rule's Refusal. Once the change is saved, nothing can fail any more."""
        return await self.follow_up(await self._tables.apply(table, rule, *args), by)

    async def open(self, table: Table, by: Cause | None = None) -> Table:
        """The same for a new table. Raises ChannelBusy."""
        stored = await self._tables.open(table)
        if stored.league:  # read back, to get its players' quiet hours before anyone is notified
            stored = await self._tables.existing(stored.key)
        return await self.follow_up(stored, by)

    async def replace(self, old: Table | None, new: Table, by: Cause) -> Table:
        """Deal a private game in place of the last. If another request came first, show that."""
        if old:
            await self._tables.delete(old)
        if (table := await self._tables.open(new)) is new:
            return await self.follow_up(new, by)
        return await self.change(table, repost, by=by)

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

        return await self.follow_up(await self._tables.apply_slowly(table, change))

    async def change_if_first(self, table: Table) -> None:
        """Save what a timer did. If a press or another process came first, that carries on."""
        with suppress(Conflict):
            await self._tables.commit(table)
            await self.follow_up(table)

    async def follow_up(self, table: Table, by: Cause | None = None) -> Table:
        """Play the computer's turns and post what is owed. What is left is still on the timer."""
        outdated: dict[int, Outdated] = {}
        owed = table.outbox[-1:]
        if by:
            by.last_press, self._newest[table.key] = table.last_press, by
        try:
            lock = self._locks.setdefault(table.key, asyncio.Lock())
            overtaken = lock.locked()
            async with lock:
                if overtaken:
                    table = await self._tables.existing(table.key)
                while self._has_work_for(table, by):
                    table = await self._next_step(table, by, outdated)
                if owed and by and not by.posted and table.venue is Venue.PRIVATE:
                    # Another request has shown it, but in a message of its own.
                    table = await self._post(table, owed[0], by, outdated)
        except Exception as error:
            log.error(
                "Game %s, move %d: saved, but not posted yet: %s",
                *(table.key, len(table.moves), error),
                exc_info=not isinstance(error, DatabaseDown),
            )
            self._alarm.expect(self._tables.now() + outbox.LEASE)
        self._alarm.expect(table.due_at)
        if table.league and table.held_channel is None:
            self._alarm.poke()  # its ending has made the league due
        if by:
            by.table, by.changed = table, True
        for old in outdated.values():
            await self.retire(table, old, by)
        return table

    async def retire(self, table: Table, old: Outdated, by: Cause | None) -> None:
        """Shrink an old board, or else take its buttons off."""
        if not (self._shrinker and await self._shrinker.shrink(table, old, by)):
            await self._posters[table.venue].retire(old.channel_id, old.message_id, by)

    def _has_work_for(self, table: Table, by: Cause | None) -> bool:
        if by and by.last_press != table.last_press and self._newest.get(table.key, by) is not by:
            return False  # the press that moved since is waiting, and can shrink its own board
        return self._tables.holds_lease(table) and (by is not None or table.has_timers)

    def is_busy(self, key: str) -> bool:
        return key in self._locks and self._locks[key].locked()

    async def wait_for(self, key: str) -> None:
        """Until this process has posted what it is posting for a table."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            pass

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

    async def _next_step(
        self, table: Table, by: Cause | None, outdated: dict[int, Outdated]
    ) -> Table:
        # The seal goes out before the first move; a board waits for the computer's turns.
        if outbox.owes(table, PostKind.SEAL) or not table.computer_to_move:
            return await self._post(table, table.outbox[0], by, outdated)
        await self.play_computer(table)
        try:
            await self._tables.commit(table)
        except Conflict:
            return await self._tables.existing(table.key)
        return table

    async def _post(
        self, table: Table, post: Post, by: Cause | None, outdated: dict[int, Outdated]
    ) -> Table:
        channel_id, showed = table.channel_id, None

        async def send() -> Sent | Failed:
            nonlocal showed
            receipt = await self._posters[table.venue].post(table, post, by)
            if by:
                by.posted = True
            is_board = post.kind in (PostKind.BOARD, PostKind.REFRESH)
            if is_board and isinstance(receipt, Sent) and receipt.message_id:
                showed = receipts.showing(table, receipt.message_id, receipt.notified)
            return receipt

        def note(table: Table, now: datetime, post: Post, receipt: Sent | Failed) -> None:
            if isinstance(receipt, Failed):
                receipts.failed(table, now, post, receipt, channel_id, by is not None)
            elif showed is None:
                receipts.told(table, now, post, receipt.message_id)
            elif older := old_boards.shown(table, now, post, showed):
                outdated[older.message_id] = older

        return await self._tables.deliver(table, post, send, note)
