"""Saving days, and posting what they owe: a closed day's summary, and members' shared results."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import partial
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

ON_ITS_WAY = phrase("It is on its way.")

Send = Callable[[str], Awaitable[Sent | Failed]]
"""Makes one try at a post, under the given nonce."""


class SummaryPoster(Protocol):
    """`Any` stands for its kind of message."""

    async def write(self, summary: Summary, language: str) -> Any: ...

    def write_share(self, day: Day, member: Member, result: Result, language: str) -> Any: ...

    async def post(self, day: Day, channel_id: int, message: Any) -> Sent | Failed:
        """The first in the day's outbox."""


class SavedDays(DayStore, Saved[Day]):
    gone = phrase("That game is no longer here. `/drops daily` shows today's deal.")
    busy = phrase("Many people are asking for that right now. Try again in a minute.")

    def set_timer(self, day: Day, now: datetime) -> None:
        days.set_timer(day, now)

    async def commit(self, day: Day, following: Sequence[Day] = ()) -> None:
        for each in (day, *following):
            self.set_timer(each, self.now())
        await (self.save_closed(day, following) if following else self.save(day))


class Summaries:
    def __init__(self, saved: SavedDays, plays: PlayStore, poster: SummaryPoster) -> None:
        self._days = saved
        self._plays = plays
        self._poster = poster

    async def post(self, standings: Standings, server: ServerSettings) -> None:
        """For a day whose lease has lapsed. Raises Conflict if another process came first."""
        day, channel_id = standings.day, server.summary_channel_id
        if channel_id is None or not standings.players:
            await self._days.post_next(day, None)
            return
        week = await self._week(day, server.time_zone)
        summary = Summary(standings, days.server_streak(day), week)
        await self._post_next(day, channel_id, await self._poster.write(summary, server.language))

    async def _week(self, day: Day, zone: str) -> Week:
        is_over = weeks.ends_a_week(day.closes_at, zone)
        week = Week(await self._leaders(day, zone, is_over))
        week.is_over = is_over
        last = await self._days.played_before(day)
        if last and weeks.monday_of(last.closes_at, zone) < weeks.monday_of(day.closes_at, zone):
            is_crowned = weeks.ends_a_week(last.closes_at, zone)
            week.earlier = [] if is_crowned else await self._leaders(last, zone, is_over=True)
        return week

    async def _leaders(self, day: Day, zone: str, is_over: bool) -> list[Entry]:
        """Of this day's week, up to this day. A day that is yet to come is not missing."""
        monday, closes = weeks.monday_of(day.closes_at, zone), self._days.closing_times(day, WEEK)
        so_far = sum(weeks.monday_of(each, zone) == monday for each in await closes)
        counted = weeks.DAYS_COUNTED if is_over else min(so_far, weeks.DAYS_COUNTED)
        return await self._plays.best_since(day, day.number - so_far + 1, TOP, counted, weeks.WORST)

    async def post_share(self, day: Day, result: Result | None, language: str) -> None:
        """The same for a result that its member's own press could not post."""
        post = day.outbox[0]
        named = await self._plays.name_of(day.guild_id, post.user_id or 0)
        if not (result and named and named[0] and post.user_id and post.channel_id):
            await self._days.post_next(day, None)
            return
        message = self._poster.write_share(day, Member(post.user_id, *named), result, language)
        await self._post_next(day, post.channel_id, message)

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
        return await self._days.deliver(day, post, partial(self._try, day, post, send))

    async def _post_next(self, day: Day, channel_id: int, message: Any) -> None:
        send = partial(self._poster.post, day, channel_id, message)
        await self._days.post_next(day, partial(self._try, day, day.outbox[0], lambda _: send()))

    async def _try(self, day: Day, post: Post, send: Send) -> Sent | Failed:
        receipt = await send(post.nonce)
        if post.user_id and isinstance(receipt, Sent):
            await self._plays.set_shared(day, post.user_id, True)
        if post.user_id and post.channel_id is None and isinstance(receipt, Failed):
            return Failed(passing=False)  # only another press can try again
        return receipt
