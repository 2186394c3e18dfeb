"""The daily deal: opening and closing days, and playing them. It is a source of timers."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from random import Random
from weakref import WeakValueDictionary

from bot.daily import days, game
from bot.daily.results import TOP, Result, Standings
from bot.engine.drops.position import DropsView
from bot.engine.errors import Refusal
from bot.engine.protocol import Components
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level
from bot.services.alarm import Alarm
from bot.services.daily_summaries import Summaries, SummaryPoster
from bot.services.workers import Workers
from bot.storage.daily_models import Day, Play
from bot.storage.daily_play_store import PlayStore
from bot.storage.daily_store import DayStore
from bot.storage.database import Conflict, Database
from bot.storage.server_store import ServerStore
from bot.storage.timer_store import Shards, Timer
from bot.tables import outbox
from bot.tables.table import Member
from bot.text import phrase
from bot.text.markup import timestamp

_TRIES = 20


class Daily:
    name = "Daily deal"

    def __init__(
        self,
        database: Database,
        servers: ServerStore,
        components: Mapping[str, Components],
        poster: SummaryPoster,
        workers: Workers,
        alarm: Alarm,
        now: Callable[[], datetime],
    ) -> None:
        self.days = DayStore(database)
        self.plays = PlayStore(database)
        self._summaries = Summaries(self.days, self.plays, poster, now)
        self._servers = servers
        self._cards = components[game.GAME]
        self._workers = workers
        self._alarm = alarm
        self._now = now
        self._up_since = now()
        self._par_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def today(self, guild_id: int) -> Day | None:
        """The open day, or None on a server where nobody has ever asked to play."""
        for _ in range(_TRIES):
            day = await self.days.newest(guild_id)
            if day is None or days.is_open(day, self._now()):
                return day
            with suppress(Conflict):
                return await self._catch_up(day)
        raise _busy()

    async def unfinished(self, guild_id: int, user_id: int) -> Day | None:
        """Today, if this member has begun its deal and not finished."""
        day = await self.days.newest(guild_id)
        play = day and days.is_open(day, self._now()) and await self.plays.get(day, user_id)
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
        """With the computer's reply. None if another press came first, or the day has closed."""
        position = await self._workers.boards.run(
            lambda: game.take(day, game.position_after(day, play.moves), line)
        )
        after = replace(play, moves=position.moves, score=game.final_score(position.view))
        if after.score is not None:
            streak = await self.plays.streak_before(day, play.user_id) + 1
            after = replace(after, streak=streak, finished_at=self._now())
        return after if await self.plays.advance(day, play, after) else None

    async def result(self, day: Day, play: Play) -> Result | None:
        """None before the last move."""
        if play.score is None:
            return None
        par = await self._par(day)
        return Result(play.score, par, await self.plays.place_of(day, play.score), play.streak)

    async def standings(self, day: Day) -> Standings:
        assert day.closed, "an open day shows nobody another's result"
        par = await self._par(day)
        return Standings(day, par, await self.plays.count(day), await self.plays.best(day, TOP))

    async def forget(self, user_id: int) -> bool:
        return await self.plays.forget(user_id)

    async def note_away(self, user_id: int, now: datetime, until: datetime) -> None:
        """Holidays with no room for a day between them are kept as one."""
        await self.plays.note_holiday(user_id, now, until, joining=days.SHORTEST)

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        return await self.days.upcoming(shards, skip, most)

    async def postpone(self, key: str, until: datetime) -> None:
        await self.days.postpone(key, until)

    async def wake(self, key: str) -> None:
        """One step. If that leaves more to do, the timer is due again at once."""
        day = await self.days.get(key)
        if day is None or day.due_at is None or day.due_at > self._now():
            return
        with suppress(Conflict):
            if not day.closed:
                await self._catch_up(day)
            if days.needs_par(day):
                await self._par(day)
            elif day.outbox and outbox.has_lapsed(day, self._now()):
                server = await self._servers.settings(day.guild_id)
                await self._summaries.post(await self.standings(day), server)
            elif day.closed:
                await self._save(day)

    async def _dealt_today(self, guild_id: int) -> Day:
        for _ in range(_TRIES):
            day = await self.today(guild_id)
            if day and day.deal is not None:
                return day
            with suppress(Conflict):
                if day is None:
                    day = days.first_day(guild_id, self._now(), await self._zone(guild_id))
                    await self.days.add(day)
                game.deal(day, self._cards)
                await self._catch_up(day)  # its timer then works out par, while the member plays
        raise _busy()

    async def _zone(self, guild_id: int) -> str:
        return (await self._servers.settings(guild_id)).time_zone

    async def _catch_up(self, day: Day) -> Day:
        """Save a server's newest day, and return the one that is open now. Raises Conflict."""
        zone = await self._zone(day.guild_id)
        following = days.catch_up(day, self._now(), zone, self._up_since)
        await self._save(day, following)
        return following[-1] if following else day

    async def _save(self, day: Day, following: Sequence[Day] = ()) -> None:
        for each in (day, *following):
            days.set_timer(each, self._now())
        await self.days.save(day, following)
        for each in (day, *following[-1:]):
            self._alarm.expect(each.due_at)

    async def _par(self, day: Day) -> int:
        """Whoever needs it while it is being worked out waits for that."""
        if day.par is not None:
            return day.par
        async with self._par_locks.setdefault(day.key, asyncio.Lock()):
            stored = await self.days.get(day.key)
            if stored and stored.par is not None:
                return stored.par
            par = await game.work_out_par(day, self._think)
            await self.days.set_par(day.key, par)
            return par

    async def _think(self, view: DropsView, guesses: Random) -> str:
        # A move at a time, so that other games' computers get their turns in between.
        return await self._workers.thinking.run(choose_line, view, Level.HARD, guesses)


def _busy() -> Refusal:
    return Refusal(phrase("Many people are asking for that right now. Try again in a minute."))
