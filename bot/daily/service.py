"""The daily deal: opening and closing days, and playing them. It is a source of timers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from random import Random
from weakref import WeakValueDictionary

from bot.chat.model import Member
from bot.chat.services import Feature, Services
from bot.daily import rules
from bot.daily.doctor import examine_daily
from bot.daily.model import DailyHistory, Day, Play, Scorecard, Standings
from bot.daily.posting import DayPosts, Send
from bot.daily.store import DayStore, PlayStore
from bot.engine.drops.position import DropsView
from bot.engine.errors import Refusal
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level
from bot.runtime import outbox
from bot.runtime.scheduler import Background, TimerSource
from bot.settings.store import ServerStore
from bot.storage.database import Conflict, Database
from bot.storage.outages import OutageStore
from bot.text import phrase
from bot.text.markup import timestamp

_TRIES = 20


class Daily(Feature):
    def __init__(self, services: Services) -> None:
        database = services.database
        self._now = now = services.now
        background = Background(services.request_limit.make_way, rules.WATCH)
        self.days = DayStore(database, now)
        self.plays = PlayStore(database)
        self.posts = DayPosts(self.days, self.plays, services.api, services.workers)
        self._outages = OutageStore(database)
        self._servers = services[ServerStore]
        self._dealer = services.dealers[rules.GAME]
        self._workers = services.workers
        self._alarm = services.alarm
        self.moves_saved = 0
        self.timers = TimerSource("Daily deal", self.days, self.wake, background)
        self._par_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def count_moves(self) -> int:
        return self.moves_saved

    examine = staticmethod(examine_daily)

    @staticmethod
    async def after_restore(database: Database, now: Callable[[], datetime]) -> int:
        """Whatever a day owed by now, the lost run has posted."""
        store, servers = DayStore(database, now), ServerStore(database)
        for day in await store.with_timers():
            day.outages += await OutageStore(database).unnoted_outage(day.guild_id, now())
            zone = (await servers.settings(day.guild_id)).time_zone
            following = rules.catch_up(day, now(), zone)
            day.outbox = []
            with suppress(Conflict):  # a bot is running already
                await store.commit(day, following)
        return 0

    async def rename(self, guild_id: int, member: Member) -> None:
        await self.plays.rename(guild_id, member)

    async def today(self, guild_id: int) -> Day | None:
        """The open day, or None on a server where nobody has ever asked to play."""
        for _ in range(_TRIES):
            day = await self.days.newest(guild_id)
            if day is None or rules.is_open(day, self._now()):
                return day
            with suppress(Conflict):
                return await self._catch_up(day)
        raise Refusal(DayStore.busy)

    async def unfinished(self, guild_id: int, user_id: int) -> Day | None:
        """Today, if this member has begun their try at it and not finished."""
        day = await self.days.newest(guild_id)
        if day is None or not rules.is_open(day, self._now()):
            return None
        play = await self.plays.get(day, user_id)
        return day if play and play.score is None else None

    async def begin(self, guild_id: int, member: Member) -> tuple[Day, Play]:
        """The open day and the member's one try at it, as far as it has come."""
        day = await self._dealt_today(guild_id)
        if play := await self.plays.get(day, member.id):
            return day, play
        if await self.plays.has_used_try(day, member.id):
            raise Refusal(
                phrase(
                    "You have had today's try. The next deal comes {when}.",
                    when=timestamp(day.closes_at),
                )
            )
        play = Play(guild_id, day.number, member.id)
        await self.plays.begin(play, member.name, member.username)
        return day, play

    async def move(self, day: Day, play: Play, line: str) -> Play | None:
        """With the computer's reply. None if another press came first, or it is too late."""
        now = self._now()
        if not rules.takes_moves(day, play, now):
            return None
        position = await self._workers.boards.run(
            lambda: rules.take(day, rules.position_after(day, play.moves), line)
        )
        after = replace(play, moves=position.moves)
        if outcome := position.view.outcome():
            streak = await self.plays.streak_before(day, play.user_id)
            after = replace(after, streak=streak + 1, finished_at=now)
            scored = replace(after, score=outcome.scores[0], won=1 not in outcome.winners)
            # Once the day has closed its deal is public, so the try keeps only its streak.
            if rules.is_open(day, now) and await self.plays.advance(day, play, scored):
                self.moves_saved += 1
                return scored
        saved = await self.plays.advance(day, play, after)
        self.moves_saved += saved
        return after if saved else None

    async def result(self, day: Day, play: Play) -> Scorecard | None:
        """None for a try without a score."""
        return await self.plays.scorecard(day, play, await self.par(day))

    async def standings(self, day: Day) -> Standings:
        return await self.plays.standings(day, await self.par(day))

    async def history(self, guild_id: int, user_id: int, most: int, own: bool) -> DailyHistory:
        """Only the member reads what the server could not."""
        if (today := await self.today(guild_id)) is None:
            return DailyHistory()
        return await self.plays.history(today, user_id, most, None if own else rules.TOP)

    async def share(self, day: Day, user_id: int, channel_id: int | None, send: Send) -> bool:
        """Post a member's result. True if that failed, and is left to the day's timer."""
        self._alarm.expect(self._now() + outbox.LEASE)
        day = await self.posts.share(day, user_id, channel_id, send)
        self._alarm.expect(day.due_at)
        return any(post.user_id == user_id for post in day.outbox)

    async def forget(self, user_id: int) -> bool:
        def unshare(day: Day, now: datetime) -> None:
            day.outbox = [post for post in day.outbox if post.user_id != user_id]

        for day in await self.days.owing_with(user_id):
            await self.days.apply(day, unshare)
        return await self.plays.forget(user_id)

    async def note_away(self, user_id: int, until: datetime) -> None:
        await self.plays.note_holiday(user_id, self._now(), until)

    async def wake(self, key: str) -> None:
        """One step. If that leaves more to do, the timer is due again at once."""
        day = await self.days.get(key)
        if day is None or day.due_at is None or day.due_at > self._now():
            return
        with suppress(Conflict):
            if not rules.is_open(day, self._now()) and not day.closed:
                await self._catch_up(day)
            if rules.needs_par(day):
                await self.par(day)
            elif day.outbox and outbox.has_lapsed(day, self._now()):
                await self.posts.post_next(day, await self._servers.settings(day.guild_id))
            elif day.due_at and day.due_at <= self._now():
                await self._catch_up(day)

    async def _dealt_today(self, guild_id: int) -> Day:
        for _ in range(_TRIES):
            day = await self.today(guild_id)
            if day and day.deal is not None:
                return day
            with suppress(Conflict):
                if day is None:
                    day = rules.first_day(guild_id, self._now(), await self._zone(guild_id))
                    await self.days.save(day)
                rules.deal(day, self._dealer)
                await self._catch_up(day)
        raise Refusal(DayStore.busy)

    async def _zone(self, guild_id: int) -> str:
        return (await self._servers.settings(guild_id)).time_zone

    async def _catch_up(self, day: Day) -> Day:
        """Let time pass for a day, save it, and return the newest since. Raises Conflict."""
        now = self._now()
        if not rules.is_open(day, now):
            # The bot may have come back only just now, with its outage not noted yet.
            day.outages += await self._outages.unnoted_outage(day.guild_id, now)
        following = rules.catch_up(day, now, await self._zone(day.guild_id))
        await self.days.commit(day, following)
        for each in (day, *following[-1:]):
            self._alarm.expect(each.due_at)
        return following[-1] if following else day

    async def par(self, day: Day) -> int:
        """Whoever needs it while it is being worked out waits for that."""
        if day.par is not None:
            return day.par
        async with self._par_locks.setdefault(day.key, asyncio.Lock()):
            stored = await self.days.get(day.key)
            if stored and stored.par is not None:
                return stored.par
            par = await rules.work_out_par(day, self._think)
            await self.days.set_par(day.key, par)
            return par

    async def _think(self, view: DropsView, guesses: Random) -> str:
        # A move at a time, so that other games' computers get their turns in between.
        return await self._workers.thinking.run(choose_line, view, Level.HARD, guesses)
