"""Saving leagues, so that the database settles every race."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from weakref import WeakValueDictionary

from bot.leagues.history import LeagueHistory
from bot.leagues.model import League
from bot.leagues.rules import season, work
from bot.leagues.store import LeagueStore
from bot.runtime.saving import Args, Saved
from bot.settings.store import ServerStore
from bot.storage.database import Database
from bot.text import phrase

Rule = Callable[[League, datetime, *Args], object]


class SavedLeagues(LeagueStore, Saved[League]):
    gone = phrase("That league is no longer here. `/league standings` shows the newest.")
    busy = phrase("A lot is happening in this league at once. Please try again.")

    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        super().__init__(database, now)
        self.history = LeagueHistory(database)
        self._servers = ServerStore(database)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def for_showing(self, league: League) -> League:
        """A copy without the names of blocked members."""
        accounts = [*(each.user_id for each in league.entrants), league.ended_by_id]
        blocked = await self._servers.blocked_among(league.guild_id, filter(None, accounts))
        return season.without_names(league, blocked)

    def set_timer(self, league: League, now: datetime) -> None:
        work.schedule(league, now)

    async def apply(self, league: League, rule: Rule[*Args], *args: *Args) -> League:
        """In turn, since a crowd that joins at once would otherwise all lose to one, many times."""
        async with self._queues.setdefault(league.key, asyncio.Lock()):
            return await super().apply(league, rule, *args)
