"""Finding and saving leagues. A save succeeds only against the version that was read."""

from datetime import datetime

import sqlalchemy as sa

from bot.leagues.model import OPEN, Entrant, League, Stage
from bot.leagues.schema import league_entrants as entrants
from bot.leagues.schema import leagues
from bot.storage.database import Database
from bot.storage.versioned import Codec, Row, VersionedStore
from bot.tables.table import Table

_LEAGUES = Codec(leagues, League, vital={"fixtures"})
_ENTRANTS = Codec(entrants, Entrant)


def making_due(table: Table, now: datetime) -> sa.Executable:
    """For the transaction in which a table ends, so that no crash can lose its result."""
    update = leagues.update().where(leagues.c.key == table.league)
    return update.values(unscored=True, due_at=now, version=leagues.c.version + 1)


def _entrant_rows(league: League) -> list[Row]:
    numbered = enumerate(league.entrants)
    return [{"league_key": league.key, "number": n, **_ENTRANTS.row(each)} for n, each in numbered]


class LeagueStore(VersionedStore[League]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, _LEAGUES, entrants.c.league_key)

    async def _load(self, *fitting: sa.ColumnElement[bool]) -> League | None:
        """The newest that fits. One that is open is newer than any other in its channel."""
        newest = (
            leagues.c.holds_channel.is_(None),
            leagues.c.created_at.desc(),
            leagues.c.season.desc(),
        )
        rows = await self._database.read(
            leagues.select().where(*fitting).order_by(*newest).limit(1)
        )
        if not rows:
            return None
        stored = rows[0]._asdict()
        league = League(**_LEAGUES.fields(stored))
        # Read second: should they be newer than the league's row, saving it will conflict.
        theirs = entrants.select().filter_by(league_key=league.key).order_by(entrants.c.number)
        rows = await self._database.read(theirs)
        league.entrants = [Entrant(**_ENTRANTS.fields(row._mapping)) for row in rows]
        league.as_loaded = stored | {"people": _entrant_rows(league)}
        return league

    async def get(self, key: str) -> League | None:
        return await self._load(leagues.c.key == key)

    async def newest_in(self, channel_id: int) -> League | None:
        return await self._load(
            leagues.c.channel_id == channel_id, leagues.c.stage != Stage.CANCELLED
        )

    async def _keys(self, *fitting: sa.ColumnElement[bool]) -> list[str]:
        rows = await self._database.read(sa.select(leagues.c.key).where(*fitting))
        return [row.key for row in rows]

    async def open_on(self, guild_id: int) -> list[str]:
        return await self._keys(leagues.c.guild_id == guild_id, leagues.c.stage.in_(OPEN))

    async def keys_in_progress(self) -> list[str]:
        """Every league that is open, or has work left."""
        return await self._keys(leagues.c.stage.in_(OPEN) | leagues.c.due_at.is_not(None))

    async def keys_naming(self, user_id: int) -> list[str]:
        named = sa.union(
            sa.select(entrants.c.league_key).filter_by(user_id=user_id),
            sa.select(leagues.c.key).filter_by(organiser_id=user_id),
            sa.select(leagues.c.key).filter_by(ended_by_id=user_id),
        )
        return [row[0] for row in await self._database.read(named)]

    async def erase_name(self, key: str, user_id: int, instead: str) -> None:
        """Without reading the league."""
        entered = entrants.update().filter_by(league_key=key, user_id=user_id)
        league = leagues.update().filter_by(key=key)
        for update in (
            entered.values(user_id=None, name=instead, username="", withdrawn=True),
            league.filter_by(organiser_id=user_id).values(organiser_id=None),
            league.filter_by(ended_by_id=user_id).values(ended_by_id=None, ended_by=instead),
        ):
            await self._database.write(update)

    async def save(self, league: League) -> None:
        """Raises Conflict if it was changed meanwhile, or its channel or season is taken."""
        await self._save(league, _entrant_rows(league))

    async def delete(self, league: League) -> None:
        await self._delete(league)
