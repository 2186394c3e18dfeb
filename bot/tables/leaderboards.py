"""Reading a server's results, and working out its ratings away from the event loop."""

from datetime import datetime
from typing import NamedTuple

from bot.engine.protocol import Rules
from bot.games import GAMES
from bot.runtime.workers import Workers
from bot.tables.model import UNFINISHED, RatedPlace
from bot.tables.rules import ratings
from bot.tables.rules.ratings import Change, Rank, Track
from bot.tables.store import TableStore
from bot.tables.table import Table

_QUICK = 200
"""So few results take no longer than a board, and are not worth starting a process for."""
_SERVERS_REMEMBERED = 128
_RESULTS_REMEMBERED = 2_000
_GAMES_COMPARED = 5
"""More than one, since two games that end together may be saved in either order."""


class _Worked(NamedTuple):
    newest_games: list[str]
    tracks: dict[int, Track]
    room: int
    """How many more games can be added before the oldest stop counting."""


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
        self._told: dict[str, dict[int, Change]] = {}
        """By game, as a result may be shown again after later ones."""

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
        worked, people = await self._recall(guild_id, game)
        if worked and worked.newest_games == newest:
            return ratings.ranks(worked.tracks, people), worked.tracks
        placings, room = await self._counting(guild_id, game)
        tracks = await self._workers.lookups.run(ratings.tracks, placings)
        self._remember(guild_id, game, _Worked(_newest_games(placings), tracks, room))
        people = {p.user_id: (p.name, p.username) for p in placings if p.user_id is not None}
        return ratings.ranks(tracks, people), tracks

    async def changes(self, table: Table) -> dict[int, Change]:
        """By account. Empty unless the table has ended, and is rated."""
        if not table.rated or table.status in UNFINISHED:
            return {}
        if table.key not in self._told:
            self._told[table.key] = await self._changes(table)
            if len(self._told) > _RESULTS_REMEMBERED:
                del self._told[next(iter(self._told))]
        return self._told[table.key]

    async def _changes(self, table: Table) -> dict[int, Change]:
        place, until = (table.guild_id, table.game), table.moved_at
        latest = await self._tables.rated_places(*place, _GAMES_COMPARED, until)
        newest = _newest_games(ratings.ending_with(latest, table.key))
        worked, _ = await self._recall(*place)
        if worked and worked.room and newest[:-1] == worked.newest_games[1 - _GAMES_COMPARED :]:
            its_own = [placing for placing in latest if placing.game_key == table.key]
            tracks = ratings.tracks(its_own, so_far=worked.tracks)
            worked = _Worked(newest, tracks, worked.room - 1)
        elif worked is None or worked.newest_games != newest:
            placings, room = await self._counting(*place, until)
            placings = ratings.ending_with(placings, table.key)
            worker = self._workers.boards if len(placings) <= _QUICK else self._workers.thinking
            tracks = await worker.run(ratings.tracks, placings)
            worked = _Worked(_newest_games(placings), tracks, room)
        self._remember(*place, worked)
        return ratings.last_changes(worked.tracks, table.key)

    async def _counting(
        self, guild_id: int, game: str, until: datetime | None = None
    ) -> tuple[list[RatedPlace], int]:
        """The results that count, and the room that is left among them."""
        room = -await self._tables.count_rated(guild_id, game, until) % ratings.DROPPED_AT_ONCE
        most = ratings.MAX_GAMES - room
        return await self._tables.rated_places(guild_id, game, most, until), room

    async def _recall(
        self, guild_id: int, game: str
    ) -> tuple[_Worked | None, dict[int, tuple[str, str]]]:
        """With its players' names. Nothing if one of them has been forgotten since."""
        if worked := self._worked.get((guild_id, game)):
            rows = [(track.last_game, who) for who, track in worked.tracks.items()]
            names = await self._tables.names_in({key for key, _ in rows})
            if names.keys() >= set(rows):
                return worked, {who: names[key, who] for key, who in rows}
        return None, {}

    def _remember(self, guild_id: int, game: str, worked: _Worked) -> None:
        self._worked.pop((guild_id, game), None)
        self._worked[guild_id, game] = worked
        if len(self._worked) > _SERVERS_REMEMBERED:
            del self._worked[next(iter(self._worked))]
