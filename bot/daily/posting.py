"""Posting what a day owes: its summary, and the results that members share."""

from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256

from bot.chat.api import DiscordApi
from bot.chat.message import Message
from bot.daily import rules
from bot.daily.messages import share_message
from bot.daily.model import Day, DayPost, Play, Summary, Week
from bot.daily.standings_messages import summary_message
from bot.daily.store import DayStore, PlayStore
from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.runtime.outbox import Failed, Sent
from bot.runtime.workers import Workers
from bot.settings.model import ServerSettings
from bot.storage.model import Post
from bot.text import phrase

ON_ITS_WAY = phrase("It is on its way.")
SHARED_ALREADY = phrase("You have shared this result already.")

Send = Callable[[Post], Awaitable[Sent | Failed]]
"""Makes one try at a post."""


class DayPosts:
    def __init__(self, days: DayStore, plays: PlayStore, api: DiscordApi, workers: Workers) -> None:
        self._days = days
        self._plays = plays
        self._api = api
        self._workers = workers

    async def post_next(self, day: Day, server: ServerSettings) -> None:
        """Raises Conflict if another process came first. A post with no message is dropped."""
        post = day.outbox[0]
        match DayPost(post.kind):
            case DayPost.SUMMARY:
                channel_id, write = server.summary_channel_id or day.shared_in, self._write_summary
            case DayPost.SHARE:
                channel_id, write = post.channel_id, self._write_share
        if channel_id and (message := await write(day, server)):
            send = partial(self._api.post, f"Daily deal {day.key}", channel_id, message)
            await self._days.post_next(day, partial(self._try, day, post, send))
        else:
            await self._days.post_next(day, None)

    async def _write_summary(self, day: Day, server: ServerSettings) -> Message | None:
        if not server.summaries or (summary := await self.summary(day, server)) is None:
            return None
        undrawn = summary_message(summary, server.language)
        return undrawn.with_picture(await self._workers.summaries.run(undrawn.draw))

    async def _write_share(self, day: Day, server: ServerSettings) -> Message | None:
        """For a result that its member's own press could not post."""
        member = await self._plays.known_as(day.guild_id, day.outbox[0].user_id or 0)
        if member is None or not member.name or day.par is None:
            return None
        play = await self._plays.get(day, member.id)
        card = await self._plays.scorecard(day, play, day.par) if play and not play.shared else None
        if not (play and card):
            return None
        return share_message(day, member, card, await self.squares(day, play), server.language)

    async def squares(self, day: Day, play: Play) -> str:
        return await self._workers.lookups.run(rules.squares, rules.own_turns(day, play.moves))

    async def summary(self, day: Day, server: ServerSettings) -> Summary | None:
        """Of a closed day, if anybody has a place in it."""
        if day.par is None or not (standings := await self._plays.standings(day, day.par)).players:
            return None
        zone = server.time_zone
        week, earlier = await self._week(day, zone, rules.ends_a_week(day.closes_at, zone)), None
        last = await self._days.played_before(day, and_shared=not server.summary_channel_id)
        if last and rules.is_uncrowned(last, day, zone):
            earlier = await self._week(last, zone, is_over=True)
        return Summary(standings, rules.server_streak(day), week, earlier)

    async def _week(self, day: Day, zone: str, is_over: bool) -> Week:
        """The one that this day is in."""
        monday, closes = rules.monday_of(day.closes_at, zone), self._days.closing_times(day, most=7)
        so_far = sum(rules.monday_of(each, zone) == monday for each in await closes)
        first, last = day.number - so_far + 1, day.number
        if is_over:
            last += 6 - rules.noon_of(day.closes_at, zone).weekday()
        return Week(monday, await self._plays.best_between(day, first, last), is_over)

    async def share(self, day: Day, user_id: int, channel_id: int | None, send: Send) -> Day:
        """Owe a member's result, and make the first try at it."""
        # Always the same, so that pressing again is only another try.
        nonce = sha256(f"{day.salt}:share:{user_id}".encode()).hexdigest()[:20]
        post = Post(DayPost.SHARE, nonce, user_id=user_id, channel_id=channel_id)

        async def owe(fresh: Day) -> None:
            if (play := await self._plays.get(fresh, user_id)) is None or play.shared:
                raise Refusal(SHARED_ALREADY)
            if any(owed.nonce == nonce for owed in fresh.outbox):
                raise Refusal(ON_ITS_WAY)
            outbox.add(fresh, post)
            outbox.take_lease(fresh, self._days.now(), self._days.process)

        day = await self._days.apply_slowly(day, owe)
        return await self._days.deliver(day, post, partial(self._try, day, post, send))

    async def _try(self, day: Day, post: Post, send: Send) -> Sent | Failed:
        receipt = await send(post)
        if post.user_id and isinstance(receipt, Sent):
            await self._plays.note_shared(day, post.user_id, post.channel_id)
        if post.user_id and post.channel_id is None and isinstance(receipt, Failed):
            return Failed(passing=False)  # only another press can try again
        return receipt
