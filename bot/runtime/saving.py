"""The one way to change a table, a day or a league, and to post what it owes."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import TypeVarTuple

from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.runtime.outbox import Failed, Sent
from bot.storage.database import Conflict, Database
from bot.storage.model import Post
from bot.storage.versioned import V, VersionedStore
from bot.text import Text, phrase

log = logging.getLogger(__name__)

_TRIES = 50
_NOW = partial(datetime.now, UTC)

Args = TypeVarTuple("Args")
Send = Callable[[], Awaitable[Sent | Failed]]
"""Makes one try at a post."""


class Saved(VersionedStore[V], ABC):
    """The database settles every race, so this holds between processes too."""

    gone: Text
    busy = phrase("A lot is happening at once. Please try again.")
    """The refusals for one that is deleted, and for losing race after race."""

    def __init__(self, database: Database, now: Callable[[], datetime] = _NOW) -> None:
        super().__init__(database)
        self.now = now
        self.process = secrets.token_hex(4)

    @abstractmethod
    def set_timer(self, thing: V, now: datetime, /) -> None: ...

    async def commit(self, thing: V, /) -> None:
        """Raises Conflict."""
        self.set_timer(thing, self.now())
        await self.save(thing)

    async def existing(self, key: str) -> V:
        if found := await self.get(key):
            return found
        raise Refusal(self.gone)

    async def apply(
        self, thing: V, rule: Callable[[V, datetime, *Args], object], *args: *Args
    ) -> V:
        """Apply a rule and save. Whoever loses a race is judged again on what the winner left."""

        async def change(fresh: V) -> None:
            rule(fresh, self.now(), *args)

        return await self.apply_slowly(thing, change)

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

    def holds_lease(self, thing: V) -> bool:
        return thing.lease_holder == self.process

    async def post_next(self, thing: V, send: Send | None) -> V:
        """Take the lease and try the first owed post, or drop it if there is nothing to send.

        Write the message first, so that a lease left behind means a post that was on its way.
        Raises Conflict if another process came first.
        """
        post = thing.outbox[0]
        if send is None:
            return await self.apply(thing, outbox.note_try, post, Sent())
        outbox.take_lease(thing, self.now(), self.process)
        await self.commit(thing)
        return await self.deliver(thing, post, send)

    async def deliver(
        self,
        thing: V,
        post: Post,
        send: Send,
        note: Callable[[V, datetime, Post, Sent | Failed], object] = outbox.note_try,
    ) -> V:
        """Make one try at a post, and save how it went. `note` settles it, or sets its retry."""
        began = self.now()
        receipt: Sent | Failed = Sent()
        if outbox.would_double(thing, began, post):
            log.warning("%s: its %s may be out already, so it is dropped", thing.key, post.kind)
        else:
            receipt = await send()

        def noting(fresh: V, now: datetime) -> None:
            if isinstance(receipt, Failed) and receipt.unanswered:
                outbox.doubt(fresh, post, began)
            note(fresh, now, post, receipt)

        return await self.apply(thing, noting)
