"""Finding and changing leagues. Their timers then do whatever a change calls for."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from weakref import WeakValueDictionary

from bot.chat.model import Member
from bot.chat.services import Feature, Services
from bot.engine.errors import Refusal
from bot.leagues.doctor import examine_leagues
from bot.leagues.messages import bold_name
from bot.leagues.model import OPEN, League, Stage
from bot.leagues.rules import season, sign_up, standings, terms
from bot.leagues.runner import LeagueRunner
from bot.leagues.store import LeagueStore, Rule
from bot.runtime import outbox
from bot.runtime.saving import Args
from bot.runtime.scheduler import TimerSource
from bot.storage.database import Conflict, Database
from bot.tables.labels import FORGOTTEN
from bot.tables.leaderboards import Ratings
from bot.tables.model import Presence
from bot.tables.rules import seating
from bot.tables.runner import TableRunner
from bot.tables.service import Rule as TableRule
from bot.tables.service import Tables
from bot.tables.store import Organiser
from bot.tables.table import Table
from bot.text import phrase, plural

log = logging.getLogger(__name__)

MOST_ON_A_SERVER = 10
"""Open leagues. Ten full ones take about as many threads as Discord allows a server."""


class Leagues(LeagueStore, Feature, Organiser):
    def __init__(self, services: Services) -> None:
        super().__init__(services.database, services.now)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tables = services[Tables]
        self._table_runner = services[TableRunner]
        self._ratings = services[Ratings]
        self._alarm = services.alarm
        self._chance = services.dealers[season.GAME].chance
        self._runner = LeagueRunner(self, services)
        self._tables.organiser = self
        self.timers = TimerSource("League", self, self._runner.work_on)

    examine = staticmethod(examine_leagues)

    @staticmethod
    async def after_restore(database: Database, now: Callable[[], datetime]) -> int:
        def show_again(league: League, now: datetime) -> None:
            outbox.drop(league, *league.never_twice)  # the lost run has posted them
            if league.stage in OPEN:  # its message may tell of results, or of an end, that are lost
                sign_up.show(league)

        leagues = LeagueStore(database, now)
        for key in await leagues.keys_in_progress():
            try:
                await leagues.apply(await leagues.existing(key), show_again)
            except (Refusal, ValueError, LookupError):
                log.warning("League %s is unreadable, and was left as it is.", key)
        return 0

    terms_of = staticmethod(terms.terms_of)

    async def has_stake(self, table: Table, user_id: int) -> bool:
        league = await self.existing(table.league) if table.league else None
        return league is not None and sign_up.entrant_of(league, user_id) is not None

    async def note_return(self, table: Table, user_id: int) -> None:
        if league := await self._night_of(table):
            await self.change(league, sign_up.come_back, user_id)

    async def note_removal(self, table: Table, user_id: int, moderator: Member) -> None:
        """A night has one game at a time for each, so to be sent from it is to be sent home."""
        if league := await self._night_of(table):
            with suppress(Refusal):  # it is over, or they are out already
                await self.change(league, season.remove, user_id, moderator, True)

    async def _night_of(self, table: Table) -> League | None:
        league = await self.get(table.league) if table.league else None
        return league if league and league.is_night else None

    async def require_thread_free(self, parent_id: int, thread_id: int) -> None:
        """A game night needs its threads again in the next round."""
        league = await self.newest_in(parent_id)
        is_on = league and league.is_night and league.stage is Stage.PLAYING
        if league and is_on and any(each.thread_id == thread_id for each in league.fixtures):
            raise Refusal(phrase("This thread belongs to a game night until that is over."))

    async def open(self, league: League) -> None:
        await self._require_free(league.channel_id)
        if len(await self.open_on(league.guild_id)) >= MOST_ON_A_SERVER:
            raise Refusal(
                plural(
                    "This server has {n} league or game night going on, the limit.",
                    "This server has {n} leagues and game nights going on, the limit.",
                    MOST_ON_A_SERVER,
                )
            )
        try:
            await self.commit(league)
        except Conflict:
            await self._require_free(league.channel_id)
            raise Refusal(
                phrase("A later one has been played. `/league standings` shows the newest.")
            ) from None
        self._alarm.poke()

    async def _require_free(self, channel_id: int) -> None:
        if (holder := await self.newest_in(channel_id)) and holder.stage in OPEN:
            # Translators: {league} is the name of a league or of a game night.
            taken = phrase(
                "This channel already has {league}: `/league standings` shows it.",
                league=bold_name(holder),
            )
            raise Refusal(taken)

    async def apply(self, league: League, rule: Rule[*Args], *args: *Args) -> League:
        """In turn, since a crowd that joins at once would otherwise all lose to one, many times."""
        async with self._queues.setdefault(league.key, asyncio.Lock()):
            return await super().apply(league, rule, *args)

    async def change(self, league: League, rule: Rule[*Args], *args: *Args) -> League:
        """Raises the rule's Refusal."""
        league = await self.apply(league, rule, *args)
        self._alarm.expect(league.due_at)
        return league

    async def tables_of(self, league: League, user_id: int) -> list[Table]:
        """A member's unfinished games in it, also those that they have left."""
        theirs = await self._tables.involving(user_id)
        return [table for table in theirs if table.league == league.key]

    async def playing_at(self, league: League, user_id: int) -> Table | None:
        """One at which they sit, and not the computer for them."""
        theirs = await self.tables_of(league, user_id)
        return next((each for each in theirs if user_id in each.accounts(Presence.HERE)), None)

    async def _at_their_tables(
        self, league: League, user_id: int, rule: TableRule[*Args], *args: *Args
    ) -> None:
        keys = [table.key for table in await self.tables_of(league, user_id)]
        await self._table_runner.change_each(keys, rule, *args)

    async def leave(self, league: League, user_id: int) -> None:
        """At a game night, the computer takes their seat at once."""
        await self.change(league, sign_up.leave, user_id)
        await self._at_their_tables(league, user_id, seating.depart, user_id)

    async def remove(self, league: League, user_id: int, by: Member, moderates: bool) -> None:
        """They play on in a rated game against whoever removes them, who would gain otherwise."""
        await self.change(league, season.remove, user_id, by, moderates)
        await self._at_their_tables(league, user_id, seating.remove, user_id, by)

    async def start(self, league: League, user_id: int, moderates: bool, language: str) -> League:
        before = await self.get(league.follows) if league.follows else None
        ladder = standings.ladder(before) if before else []
        board = await self._ratings.leaderboard(league.guild_id, season.GAME)
        rated: dict[int | None, int] = {each.user_id: each.rating for each in board}
        return await self.change(
            league, sign_up.start, user_id, moderates, language, ladder, rated, self._chance
        )

    async def forget(self, user_id: int) -> bool:
        keys = await self.keys_naming(user_id)
        for key in keys:
            try:
                if league := await self.get(key):
                    await self.change(league, season.forget, user_id)
            except ValueError:  # `doctor` reports a damaged league, which must not keep a name
                await self.erase_name(key, user_id, str(FORGOTTEN))
        return bool(keys)

    async def block(self, guild_id: int, user_id: int, by: Member) -> None:
        for key in await self._still_shown(guild_id, user_id):
            league = await self.change(await self.existing(key), season.withdraw, user_id)
            await self._at_their_tables(league, user_id, season.unseat, user_id)

    async def unblock(self, guild_id: int, member: Member) -> None:
        """The standings name them again."""
        for key in await self._still_shown(guild_id, member.id):
            await self.change(await self.existing(key), lambda league, now: sign_up.show(league))

    async def _still_shown(self, guild_id: int, user_id: int) -> set[str]:
        """The leagues that name a member, if they are the newest in their channels."""
        newest = await self.newest_by_channel(guild_id)
        return {*await self.keys_naming(user_id)} & {*newest.values()}
