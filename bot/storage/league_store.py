"""Finding and saving leagues. A save succeeds only against the version that was read."""

from collections.abc import Collection
from dataclasses import fields
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.storage.database import Conflict, Database
from bot.storage.league_models import OPEN, Entrant, Fixture, Holdup, League, Stage
from bot.storage.models import Post, StoredTable
from bot.storage.schema.leagues import league_entrants as entrants
from bot.storage.schema.leagues import leagues
from bot.storage.timer_store import Shards, Timer, earliest, postponing

_COLUMNS = tuple(column.name for column in leagues.c if column is not leagues.c.holds_channel)
_ENTRANT_COLUMNS = tuple(field.name for field in fields(Entrant))
_AS_JSON: dict[str, TypeAdapter[Any]] = {
    "fixtures": TypeAdapter(list[Fixture]),
    "holdups_told": TypeAdapter(set[Holdup]),
    "outbox": TypeAdapter(list[Post]),
}


def making_due(table: StoredTable, now: datetime) -> sa.Executable | None:
    """For the transaction in which a table ends, so that no crash can lose its result."""
    if table.league is None:
        return None
    update = leagues.update().where(leagues.c.key == table.league)
    return update.values(unscored=True, due_at=now, version=leagues.c.version + 1)


def _row(league: League) -> dict[str, object]:
    row = {name: getattr(league, name) for name in _COLUMNS}
    for name, adapter in _AS_JSON.items():
        row[name] = adapter.dump_json(row[name]).decode()
    return row | {"holds_channel": league.channel_id if league.stage in OPEN else None}


def _entrant_rows(league: League) -> list[dict[str, object]]:
    numbered = enumerate(league.entrants)
    return [{"league_key": league.key, "number": n, **vars(entrant)} for n, entrant in numbered]


class LeagueStore:
    def __init__(self, database: Database) -> None:
        self._database = database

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
        values = {name: stored[name] for name in _COLUMNS}
        values |= {name: adapter.validate_json(stored[name]) for name, adapter in _AS_JSON.items()}
        values["stage"] = Stage(values["stage"])
        values["holdup"] = values["holdup"] and Holdup(values["holdup"])
        league = League(**values)
        # Read second: should they be newer than the league's row, saving it will conflict.
        theirs = sa.select(*entrants.c[_ENTRANT_COLUMNS]).filter_by(league_key=league.key)
        rows = await self._database.read(theirs.order_by(entrants.c.number))
        league.entrants = [Entrant(*row) for row in rows]
        league.as_loaded = stored | {"entrants": _entrant_rows(league)}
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

    async def save(self, league: League) -> None:
        """Raises Conflict if it was changed meanwhile, or its channel or season is taken."""
        row, entered, before = _row(league), _entrant_rows(league), league.as_loaded
        row["version"] = league.version + 1
        changes = {name: value for name, value in row.items() if before.get(name, ...) != value}
        update = leagues.update().filter_by(key=league.key, version=league.version)
        async with self._database.transaction() as connection:
            if not before:
                await connection.execute(leagues.insert(), row)
            elif not (await connection.execute(update, changes)).rowcount:
                raise Conflict
            if entered != before.get("entrants"):
                await connection.execute(entrants.delete().filter_by(league_key=league.key))
                if entered:
                    await connection.execute(entrants.insert(), entered)
        league.version += 1
        league.as_loaded = row | {"entrants": entered}

    async def delete(self, league: League) -> None:
        await self._database.write(leagues.delete().filter_by(key=league.key))

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        query = earliest(leagues, shards, skip, most)
        return [Timer(key, at, on_clock=False) for key, at in await self._database.read(query)]

    async def postpone(self, key: str, until: datetime) -> None:
        await self._database.write(postponing(leagues, key, until))
