"""Saving leagues, so that the database settles every race."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from weakref import WeakValueDictionary

from bot.leagues import work
from bot.services.saving import Args, Saved
from bot.storage.database import Database
from bot.storage.league_models import League
from bot.storage.league_store import LeagueStore
from bot.text import phrase

Rule = Callable[[League, datetime, *Args], object]


class SavedLeagues(LeagueStore, Saved[League]):
    gone = phrase("That league is no longer here. `/league new` opens another.")
    busy = phrase("A lot is happening in this league at once. Please try again.")

    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        LeagueStore.__init__(self, database)
        Saved.__init__(self, now)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def commit(self, league: League) -> None:
        work.schedule(league, self.now())
        await self.save(league)

    async def apply(self, league: League, rule: Rule[*Args], *args: *Args) -> League:
        """In turn, since a crowd that joins at once would otherwise all lose to one, many times."""
        async with self._queues.setdefault(league.key, asyncio.Lock()):
            return await super().apply(league, rule, *args)
