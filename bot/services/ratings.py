"""Reading a server's results, and working out its ratings away from the event loop."""

from bot.services.workers import Worker, Workers
from bot.storage.models import UNFINISHED, RatedPlace
from bot.storage.people_store import PeopleStore
from bot.tables import ratings
from bot.tables.ratings import Change, Rank
from bot.tables.table import Table

_QUICK = 200
"""So few results take no longer than a board, and are not worth starting a process for."""


class Ratings:
    def __init__(self, people: PeopleStore, workers: Workers) -> None:
        self._people = people
        self._workers = workers

    async def leaderboard(self, guild_id: int, game: str) -> list[Rank]:
        placings = await self._people.rated_places(guild_id, game, ratings.MAX_GAMES)
        return await self._workers.lookups.run(ratings.ranking, placings)

    async def changes(self, table: Table) -> dict[int, Change]:
        """By account. Empty unless the table has ended, and is rated."""
        if not table.rated or table.status in UNFINISHED:
            return {}
        placings = await self._people.rated_places(
            table.guild_id, table.game, ratings.MAX_GAMES, until=table.moved_at
        )
        return await self._worker_for(placings).run(ratings.changes, placings, table.key)

    def _worker_for(self, placings: list[RatedPlace]) -> Worker:
        return self._workers.boards if len(placings) <= _QUICK else self._workers.thinking
