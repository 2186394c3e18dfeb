"""Looking back over a server's leagues: their champions, their seasons and their threads."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.leagues.model import Stage, Title
from bot.leagues.schema import league_entrants as entrants
from bot.leagues.schema import leagues
from bot.storage.database import Database
from bot.tables.schema import games

_OLDEST_FIRST = (leagues.c.created_at, leagues.c.season)
_HELD = leagues.c.stage != Stage.CANCELLED


class LeagueHistory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _titles(self, *fitting: sa.ColumnElement[bool]) -> list[Title]:
        query = (
            sa.select(leagues.c.name, leagues.c.season, leagues.c.rounds > 0)
            .add_columns(entrants.c.user_id, entrants.c.name)
            .join_from(entrants, leagues)
            .where(entrants.c.champion, *fitting)
            .order_by(*(column.desc() for column in _OLDEST_FIRST), entrants.c.number)
        )
        return [Title(*row) for row in await self._database.read(query)]

    async def titles(self, guild_id: int, user_id: int) -> list[Title]:
        """A member's, the newest first."""
        return await self._titles(entrants.c.user_id == user_id, leagues.c.guild_id == guild_id)

    async def champions(self, keys: Collection[str]) -> list[Title]:
        """Of these seasons, the newest first."""
        return await self._titles(leagues.c.key.in_(keys))

    async def seasons(self, channel_id: int, key: str) -> list[str]:
        """The keys of all the seasons of one league, from its first."""
        query = sa.select(leagues.c.key, leagues.c.follows).filter_by(channel_id=channel_id)
        follows = {row.key: row.follows for row in await self._database.read(query.where(_HELD))}
        followed_by = {earlier: later for later, earlier in follows.items()}
        keys = [key]
        while earlier := follows.get(keys[0]):
            keys.insert(0, earlier)
        while later := followed_by.get(keys[-1]):
            keys.append(later)
        return keys

    async def newest_by_channel(self, guild_id: int) -> dict[int, str]:
        """The key of each channel's newest league."""
        query = sa.select(leagues.c.channel_id, leagues.c.key).filter_by(guild_id=guild_id)
        rows = await self._database.read(query.where(_HELD).order_by(*_OLDEST_FIRST))
        return {row.channel_id: row.key for row in rows}

    async def played_in(self, thread_id: int) -> list[str | None]:
        """The league of each game that a thread has held, or None for an ordinary game."""
        query = sa.select(games.c.league).filter_by(channel_id=thread_id)
        return [row.league for row in await self._database.read(query)]
