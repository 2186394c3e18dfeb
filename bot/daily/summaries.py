"""Saving days, and posting what they owe: a closed day's summary, and members' shared results."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any, Protocol

from bot.chat.model import Member
from bot.daily import days, weeks
from bot.daily.day_store import DayStore
from bot.daily.model import Day, DayPost, Entry
from bot.daily.play_store import PlayStore
from bot.daily.results import TOP, WEEK, Result, Standings, Summary, Week
from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.runtime.outbox import Failed, Sent
from bot.runtime.saving import Saved
from bot.settings.model import ServerSettings
from bot.storage.model import Post
from bot.text import phrase

NONCE_LASTS = outbox.NONCE_LASTS
MOST_TRIES = 75
"""They take about a day."""
ON_ITS_WAY = phrase("It is on its way.")

Send = Callable[[str], Awaitable[Sent | Failed]]
"""Makes one try at a post, under the given nonce."""


class SummaryPoster(Protocol):
    """`Any` stands for its kind of message."""

    async def write(self, summary: Summary, language: str) -> Any: ...

    def write_share(self, day: Day, member: Member, result: Result, language: str) -> Any: ...

    async def post(self, day: Day, channel_id: int, message: Any) -> Sent | Failed:
        """The first in the day's outbox."""


class SavedDays(Saved[Day]):
    gone = phrase("That game is no longer here. `/drops daily` shows today's deal.")
    busy = phrase("Many people are asking for that right now. Try again in a minute.")

    def __init__(self, store: DayStore, now: Callable[[], datetime]) -> None:
        super().__init__(now)
        self._store = store

    async def get(self, key: str) -> Day | None:
        return await self._store.get(key)

    async def commit(self, day: Day, following: Sequence[Day] = ()) -> None:
        for each in (day, *following):
            days.set_timer(each, self.now())
        await self._store.save(day, following)


class Summaries:
    def __init__(
        self, store: DayStore, plays: PlayStore, poster: SummaryPoster, now: Callable[[], datetime]
    ) -> None:
        self._days = SavedDays(store, now)
        self._store = store
        self._plays = plays
        self._poster = poster

    async def post(self, standings: Standings, server: ServerSettings) -> None:
        """For a day whose lease has lapsed. Raises Conflict if another process came first."""
        day, channel_id = standings.day, server.summary_channel_id
        if channel_id is None or not standings.players:
            await self._drop_next(day)
            return
        week = await self._week(day, server.time_zone)
        summary = Summary(standings, days.server_streak(day), week)
        await self._post_next(day, channel_id, await self._poster.write(summary, server.language))

    async def _week(self, day: Day, zone: str) -> Week:
        is_over = weeks.ends_a_week(day.closes_at, zone)
        week = Week(await self._leaders(day, zone, is_over))
        week.is_over = is_over
        last = await self._store.played_before(day)
        if last and weeks.monday_of(last.closes_at, zone) < weeks.monday_of(day.closes_at, zone):
            is_crowned = weeks.ends_a_week(last.closes_at, zone)
            week.earlier = [] if is_crowned else await self._leaders(last, zone, is_over=True)
        return week

    async def _leaders(self, day: Day, zone: str, is_over: bool) -> list[Entry]:
        """Of this day's week, up to this day. A day that is yet to come is not missing."""
        monday, closes = weeks.monday_of(day.closes_at, zone), self._store.closing_times(day, WEEK)
        so_far = sum(weeks.monday_of(each, zone) == monday for each in await closes)
        counted = weeks.DAYS_COUNTED if is_over else min(so_far, weeks.DAYS_COUNTED)
        return await self._plays.best_since(day, day.number - so_far + 1, TOP, counted, weeks.WORST)

    async def post_share(self, day: Day, result: Result | None, language: str) -> None:
        """The same for a result that its member's own press could not post."""
        post = day.outbox[0]
        named = await self._plays.name_of(day.guild_id, post.user_id or 0)
        if not (result and named and named[0] and post.user_id and post.channel_id):
            await self._drop_next(day)
            return
        message = self._poster.write_share(day, Member(post.user_id, *named), result, language)
        await self._post_next(day, post.channel_id, message)

    async def _drop_next(self, day: Day) -> None:
        await self._days.apply(day, _note, day.outbox[0], Sent())

    async def share(self, day: Day, user_id: int, channel_id: int | None, send: Send) -> Day:
        """Owe a member's result, and make the first try at it."""
        # Always the same, so that pressing again is only another try.
        nonce = sha256(f"{day.salt}:share:{user_id}".encode()).hexdigest()[:20]
        post = Post(DayPost.SHARE, nonce, user_id=user_id, channel_id=channel_id)

        async def owe(fresh: Day) -> None:
            if (play := await self._plays.get(fresh, user_id)) is None or play.shared:
                raise Refusal(phrase("You have shared this result already."))
            if any(owed.nonce == nonce for owed in fresh.outbox):
                raise Refusal(ON_ITS_WAY)
            outbox.add(fresh, post)
            outbox.take_lease(fresh, self._days.now(), self._days.process)

        day = await self._days.apply_slowly(day, owe)
        return await self._deliver(day, post, lambda: send(nonce))

    async def _post_next(self, day: Day, channel_id: int, message: Any) -> None:
        # Only now, so that a lease left behind means a post that was on its way.
        outbox.take_lease(day, self._days.now(), self._days.process)
        await self._days.commit(day)
        await self._deliver(day, day.outbox[0], lambda: self._poster.post(day, channel_id, message))

    async def _deliver(
        self, day: Day, post: Post, send: Callable[[], Awaitable[Sent | Failed]]
    ) -> Day:
        async def sending() -> Sent | Failed:
            if isinstance(receipt := await send(), Sent) and post.user_id:
                await self._plays.set_shared(day, post.user_id, True)
            return receipt

        return await self._days.deliver(day, post, sending, _note)


def _note(day: Day, now: datetime, post: Post, receipt: Sent | Failed) -> None:
    may_wait = post.kind == DayPost.SUMMARY or post.channel_id is not None
    if isinstance(receipt, Failed) and receipt.passing and may_wait and day.failures < MOST_TRIES:
        outbox.retry_later(day, now, receipt.retry_after)
    else:
        outbox.settle(day, now, post)
        outbox.release(day)
