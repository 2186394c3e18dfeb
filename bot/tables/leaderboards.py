"""Reading a server's results, and working out its ratings away from the event loop."""

from typing import NamedTuple

from bot.engine.protocol import Rules
from bot.games import GAMES
from bot.runtime.workers import Queue, Worker, Workers
from bot.tables.model import UNFINISHED, RatedPlace
from bot.tables.rules import ratings
from bot.tables.rules.ratings import Change, Rank, Track
from bot.tables.store import TableStore
from bot.tables.table import Table

_QUICK = 200
"""So few results take no longer than a board, and are not worth starting a process for."""
_SERVERS_REMEMBERED = 128
_GAMES_COMPARED = 5
"""More than one, since two games that end together may be saved in either order."""


class _Worked(NamedTuple):
    newest_games: list[str]
    tracks: dict[int, Track]


def _newest_games(placings: list[RatedPlace]) -> list[str]:
    return list(dict.fromkeys(placing.game_key for placing in placings))[-_GAMES_COMPARED:]


def rated_games() -> list[Rules]:
    return [game.rules for game in GAMES.values() if game.skill]


class Ratings:
    """What was worked out last is used again, for as long as the database still agrees with it."""

    def __init__(self, tables: TableStore, workers: Workers) -> None:
        self._tables = tables
        self._workers = workers
        self._worked: dict[tuple[int, str], _Worked] = {}

    async def main_game(self, guild_id: int) -> Rules:
        """The one whose leaderboard a server sees: the first that has ratings there."""
        for game in rated_games():
            if await self._tables.rated_places(guild_id, game.name, 1):
                return game
        return rated_games()[0]

    async def leaderboard(self, guild_id: int, game: str) -> list[Rank]:
        return (await self.with_tracks(guild_id, game))[0]

    async def with_tracks(self, guild_id: int, game: str) -> tuple[list[Rank], dict[int, Track]]:
        """The leaderboard, and how each account came to its rating."""
        newest = _newest_games(await self._tables.rated_places(guild_id, game, _GAMES_COMPARED))
        if (worked := self._worked.get((guild_id, game))) and worked.newest_games == newest:
            rows = [(track.last_game, who) for who, track in worked.tracks.items()]
            names = await self._tables.names_in({key for key, _ in rows})
            if names.keys() >= set(rows):  # else somebody has been forgotten since
                people = {who: names[key, who] for key, who in rows}
                return ratings.ranks(worked.tracks, people), worked.tracks
        placings = await self._tables.rated_places(guild_id, game, ratings.MAX_GAMES)
        tracks = await self._work_out(guild_id, game, placings, self._workers.lookups)
        people = {p.user_id: (p.name, p.username) for p in placings if p.user_id is not None}
        return ratings.ranks(tracks, people), tracks

    async def changes(self, table: Table) -> dict[int, Change]:
        """By account. Empty unless the table has ended, and is rated."""
        if not table.rated or table.status in UNFINISHED:
            return {}
        placings = await self._tables.rated_places(
            table.guild_id, table.game, ratings.MAX_GAMES, until=table.moved_at
        )
        placings = ratings.ending_with(placings, table.key)
        worker = self._workers.boards if len(placings) <= _QUICK else self._workers.thinking
        tracks = await self._work_out(table.guild_id, table.game, placings, worker)
        return ratings.last_changes(tracks, table.key)

    async def _work_out(
        self, guild_id: int, game: str, placings: list[RatedPlace], worker: Worker | Queue
    ) -> dict[int, Track]:
        tracks = await worker.run(ratings.tracks, placings)
        self._worked.pop((guild_id, game), None)
        self._worked[guild_id, game] = _Worked(_newest_games(placings), tracks)
        if len(self._worked) > _SERVERS_REMEMBERED:
            del self._worked[next(iter(self._worked))]
        return tracks
