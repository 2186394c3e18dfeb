"""The one way to change a table, a day or a league, and to post what it owes."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Generic, TypeVarTuple

from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.runtime.outbox import Failed, Sent, Unanswered
from bot.storage.database import Conflict
from bot.storage.model import Owing, Post
from bot.storage.versioned import V
from bot.text import Text

log = logging.getLogger(__name__)

_TRIES = 50

Args = TypeVarTuple("Args")


class Saved(ABC, Generic[V]):
    """The database settles every race, so this holds between processes too."""

    gone: Text
    busy: Text
    """The refusals for one that is deleted, and for losing race after race."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self.now = now
        self.process = secrets.token_hex(4)

    @abstractmethod
    async def get(self, key: str) -> V | None: ...

    @abstractmethod
    async def commit(self, changed: V, /) -> None:
        """Set its timer and save it. Raises Conflict."""

    async def existing(self, key: str) -> V:
        if found := await self.get(key):
            return found
        raise Refusal(self.gone)

    async def apply(
        self, table: V, rule: Callable[[V, datetime, *Args], object], *args: *Args
    ) -> V:
        """Apply a rule and save. Whoever loses a race is judged again on what the winner left."""

        async def change(fresh: V) -> None:
            rule(fresh, self.now(), *args)

        return await self.apply_slowly(table, change)

    async def apply_slowly(self, thing: V, change: Callable[[V], Awaitable[object]]) -> V:
        """The same for a change that must read or think first, and so does that again too."""
        for _ in range(_TRIES):
            await change(thing)
            try:
                await self.commit(thing)
            except Conflict:
                thing = await self._after_losing(thing)
            else:
                return thing
        raise Refusal(self.busy)

    async def _after_losing(self, unsaved: V) -> V:
        return await self.existing(unsaved.key)

    def holds_lease(self, table: Owing) -> bool:
        return table.lease_holder == self.process

    async def deliver(
        self,
        thing: V,
        post: Post,
        send: Callable[[], Awaitable[Sent | Failed]],
        note: Callable[[V, datetime, Post, Sent | Failed], object],
    ) -> V:
        """Make one try at a post, and save how it went. `note` settles it, or sets its retry."""
        began = self.now()
        receipt: Sent | Failed = Sent()
        if outbox.would_double(thing, began, post):
            log.warning("%s: its %s may be out already, so it is dropped", thing.key, post.kind)
        else:
            receipt = await send()

        def noting(fresh: V, now: datetime) -> None:
            if isinstance(receipt, Unanswered):
                outbox.doubt(fresh, post, began)
            note(fresh, now, post, receipt)

        return await self.apply(thing, noting)
