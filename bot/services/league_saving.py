"""Saving leagues, so that the database settles every race."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from weakref import WeakValueDictionary

from bot.engine.errors import Refusal
from bot.leagues import work
from bot.services.tables import Args
from bot.storage.database import Conflict, Database
from bot.storage.league_models import League
from bot.storage.league_store import LeagueStore
from bot.text import phrase

_TRIES = 50

Rule = Callable[[League, datetime, *Args], object]


class SavedLeagues(LeagueStore):
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        super().__init__(database)
        self._now = now
        # A crowd that joins at once would otherwise all lose to one, over and over.
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def existing(self, key: str) -> League:
        if league := await self.get(key):
            return league
        raise Refusal(phrase("That league is no longer here. `/league new` opens another."))

    async def commit(self, league: League) -> None:
        """Set a changed league's timer and save it. Raises Conflict."""
        work.schedule(league, self._now())
        await self.save(league)

    async def apply(self, league: League, rule: Rule[*Args], *args: *Args) -> League:
        """Apply a rule and save. Whoever loses a race is judged again on what the winner left."""
        async with self._queues.setdefault(league.key, asyncio.Lock()):
            for _ in range(_TRIES):
                rule(league, self._now(), *args)
                try:
                    await self.commit(league)
                except Conflict:
                    league = await self.existing(league.key)
                else:
                    return league
        raise Refusal(phrase("A lot is happening in this league at once. Please try again."))
