"""Finding and saving leagues. A save succeeds only against the version that was read."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.leagues.model import OPEN, Entrant, League, Stage
from bot.leagues.schema import league_entrants as entrants
from bot.leagues.schema import leagues
from bot.storage.versioned import Values, VersionedStore, from_row, values_of
from bot.tables.table import Table


def making_due(table: Table, now: datetime) -> sa.Executable:
    """For the transaction in which a table ends, so that no crash can lose its result."""
    update = leagues.update().where(leagues.c.key == table.league)
    return update.values(unscored=True, due_at=now, version=leagues.c.version + 1)


class LeagueStore(VersionedStore[League]):
    kind, table, people = League, leagues, entrants.c.league_key

    @classmethod
    def row(cls, league: League) -> Values:
        return values_of(league, leagues) | {"holds_channel": league.held_channel}

    @classmethod
    def people_rows(cls, league: League) -> list[Values]:
        numbered = enumerate(league.entrants)
        return [{"league_key": league.key, "number": n, **vars(each)} for n, each in numbered]

    async def _load(self, query: sa.Executable, **values: Any) -> list[League]:
        found = await super()._load(query, **values)
        for league in found:
            # Read second: should they be newer than the league's row, saving it will conflict.
            theirs = entrants.select().filter_by(league_key=league.key).order_by(entrants.c.number)
            rows = await self._database.read(theirs)
            league.entrants = [from_row(Entrant, entrants, row._mapping) for row in rows]
            self.as_stored(league)
        return found

    async def newest_in(self, channel_id: int) -> League | None:
        """One that is open is newer than any other in its channel."""
        held = leagues.select().filter_by(channel_id=channel_id)
        query = held.where(leagues.c.stage != Stage.CANCELLED).order_by(
            leagues.c.holds_channel.is_(None), leagues.c.created_at.desc(), leagues.c.season.desc()
        )
        return await self._first(query.limit(1))

    async def open_on(self, guild_id: int) -> list[str]:
        return await self.keys(leagues.c.guild_id == guild_id, leagues.c.stage.in_(OPEN))

    async def keys_in_progress(self) -> list[str]:
        """Every league that is open, or has work left."""
        return await self.keys(leagues.c.stage.in_(OPEN) | leagues.c.due_at.is_not(None))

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
