"""What a profile is made from: a person's results at tables."""

from typing import Any

import sqlalchemy as sa

from bot.games import GAMES
from bot.profiles.model import Finish, Tally, Totals
from bot.storage.database import Database
from bot.tables.results import LAST, LEVELS
from bot.tables.schema import results


def _tally(against: sa.ColumnElement[Any]) -> list[sa.ColumnElement[int]]:
    """Giving up is a loss, even against someone who gave up too."""
    own = results.c.place
    drawn = (own == against) & (own != LAST)
    return [
        sa.func.count().filter(each) for each in (own < against, (own >= against) & ~drawn, drawn)
    ]


def _of(guild_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (results.c.guild_id == guild_id) & (results.c.user_id == user_id)


class ProfileStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def against_computers(self, guild_id: int, user_id: int, game: str) -> dict[str, Tally]:
        """By level. Of several computers of one level, the best counts."""
        places = [results.c[level] for level in LEVELS]
        query = sa.select(*(count for place in places for count in _tally(place))).where(
            _of(guild_id, user_id), results.c.game == game, sa.func.coalesce(*places).is_not(None)
        )
        (counts,) = await self._database.read(query)
        return {level: Tally(*counts[3 * n : 3 * n + 3]) for n, level in enumerate(LEVELS)}

    async def between(self, guild_id: int, user_id: int, other_id: int) -> Tally:
        """The first one's tally, over the games in which the two competed."""
        other = results.alias()
        together = (
            (results.c.game == name) & results.c.mode.is_not_distinct_from(mode)
            for name, game in GAMES.items()
            for mode in game.rules.modes or [None]
            if game.rules.is_cooperative(mode)
        )
        query = (
            sa.select(*_tally(other.c.place))
            .join_from(results, other, other.c.game_key == results.c.game_key)
            .where(_of(guild_id, user_id), other.c.user_id == other_id)
            .where(~sa.or_(sa.false(), *together))
        )
        return Tally(*(await self._database.read(query))[0])

    async def finished(self, user_id: int, most: int) -> list[Finish]:
        """Their latest games on any server, the newest first."""
        query = sa.select(*results.c["game_key", "place", "won"]).filter_by(user_id=user_id)
        rows = await self._database.read(query.order_by(results.c.ended_at.desc()).limit(most))
        return [Finish(key, None if place == LAST else place, won) for key, place, won in rows]

    async def totals(self, guild_id: int, user_id: int) -> list[Totals]:
        """A game that one left counts, but what the seat did afterwards does not."""
        count = sa.func.count()
        figures = count, count.filter(results.c.won), sa.func.max(results.c.score)
        query = (
            sa.select(*results.c["game", "mode"], *figures, count.filter(results.c.place == LAST))
            .where(_of(guild_id, user_id))
            .group_by(results.c.game, results.c.mode)
            .order_by(results.c.game, results.c.mode.desc())
        )
        return [Totals(*row) for row in await self._database.read(query)]
