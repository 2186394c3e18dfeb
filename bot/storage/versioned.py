"""Loading and saving anything `Versioned`, and finding its timers."""

import logging
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar, cast

import sqlalchemy as sa

from bot.storage.database import Conflict, Database
from bot.storage.model import Versioned
from bot.storage.schema import Json, marked

log = logging.getLogger(__name__)

Values = dict[str, Any]
"""By the name of their column."""
Statements = Sequence[tuple[sa.Executable, Values]]
T = TypeVar("T")
V = TypeVar("V", bound=Versioned)


class Shards(NamedTuple):
    total: int
    ids: frozenset[int]
    without: frozenset[int] = frozenset()
    """Servers that are left out."""

    def serve(self, guild_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        """Discord's own formula for a server's shard."""
        on_them = (guild_id // (1 << 22) % self.total).in_(sorted(self.ids))
        return on_them & guild_id.not_in(sorted(self.without)) if self.without else on_them


class Timer(NamedTuple):
    key: str
    due_at: datetime
    on_clock: bool = False
    """Whether a player's time limit is running."""


@cache
def _columns(kind: Any, table: sa.Table) -> dict[str, sa.Column[Any]]:
    return {each.name: table.c[each.name] for each in fields(kind) if each.name in table.c}


def values_of(thing: object, table: sa.Table) -> Values:
    """A field of a dataclass is stored if `table` has a column of its name."""
    kind: Any = type(thing)
    return {name: getattr(thing, name) for name in _columns(kind, table)}


def from_row(kind: type[T], table: sa.Table, row: Mapping[Any, Any]) -> T:
    """The row may hold other tables' columns too."""
    columns = _columns(cast(Hashable, kind), table)
    values = {name: row[column] for name, column in columns.items()}
    for name in _json_columns(table):
        if name in values and values[name] is None:
            where = (table.name, values.get("key"), name)
            log.warning("In %s, %s: its %s is damaged and was reset", *where)
            del values[name]
    return kind(**values)


@cache
def _json_columns(table: sa.Table) -> list[str]:
    return [column.name for column in table.c if isinstance(column.type, Json)]


@lru_cache(maxsize=16)  # building it takes longer than running it, at every look of the scheduler
def _earliest(table: sa.Table, shards: Shards, skip: frozenset[str], most: int) -> sa.Executable:
    on_clock = table.info["timing"].on_clock
    return (
        sa.select(table.c.key, table.c.due_at, sa.false() if on_clock is None else on_clock)
        .where(table.c.due_at.is_not(None), shards.serve(table.c.guild_id))
        .where(table.c.key.not_in(list(skip)))
        .order_by(table.c.due_at)
        .limit(most)
    )


async def owed_posts(database: Database) -> int:
    """Those on their way or waiting for another try. A stranded game's are neither."""
    queries = []
    for table, timing in marked("timing").items():
        owing = table.c.due_at.is_not(None) if timing.owing is None else timing.owing
        queries.append(sa.select(table.c.outbox).where(owing, table.c.outbox != []))
    return sum(len(row.outbox or ()) for row in await database.read(sa.union_all(*queries)))


class VersionedStore(Generic[V]):
    """Set `kind` and `table`. With rows of people in a second table, override what reads them."""

    kind: type[V]
    table: sa.Table
    people: sa.Column[str] | None = None
    """The column by which the rows of its seats or entrants point to it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        wanted = self.table.c.key == sa.bindparam("wanted")
        self._by_key = self.table.select().where(wanted)
        unchanged = self.table.c.version == sa.bindparam("read_version")
        self._update = self.table.update().where(wanted, unchanged)

    @classmethod
    def row(cls, thing: V) -> Values:
        return values_of(thing, cls.table)

    @classmethod
    def people_rows(cls, thing: V) -> list[Values]:
        return []

    @classmethod
    def as_stored(cls, thing: V) -> V:
        """Note that the database holds it as it is now."""
        thing.as_loaded = cls.row(thing) | {"people": cls.people_rows(thing)}
        return thing

    async def _load(self, query: sa.Executable, **values: Any) -> list[V]:
        rows = await self._database.read(query, values)
        return [self.as_stored(from_row(self.kind, self.table, row._mapping)) for row in rows]

    async def _first(self, query: sa.Executable, **values: Any) -> V | None:
        return next(iter(await self._load(query, **values)), None)

    async def get(self, key: str) -> V | None:
        return await self._first(self._by_key, wanted=key)

    async def keys(self, *fitting: sa.ColumnElement[bool]) -> list[str]:
        rows = await self._database.read(sa.select(self.table.c.key).where(*fitting))
        return sorted(row.key for row in rows)

    async def keys_in_progress(self) -> list[str]:
        """What `doctor` examines, and `restore` puts right."""
        return await self.keys(self.table.c.due_at.is_not(None))

    async def save(self, thing: V, together_with: Statements = ()) -> None:
        """Write what differs from what was read. Raises Conflict if another save came first."""
        before, row = thing.as_loaded, self.row(thing) | {"version": thing.version + 1}
        changes = {name: value for name, value in row.items() if before.get(name, ...) != value}
        # These are changed in place, so there is nothing to compare them with.
        changes |= {name: row[name] for name in _json_columns(self.table)}
        guarded = changes | {"wanted": thing.key, "read_version": thing.version}
        people = self.people_rows(thing)
        owner = self.people if people != before.get("people", []) else None

        def write(connection: sa.Connection) -> bool:
            if not before:
                connection.execute(self.table.insert(), row)
            elif not connection.execute(self._update, guarded).rowcount:
                return False
            if owner is not None:
                connection.execute(owner.table.delete().where(owner == thing.key))
                if people:
                    connection.execute(owner.table.insert(), people)
            for statement, values in together_with:
                connection.execute(statement, values)
            return True

        if not await self._database.run(write, atomic=owner is not None or bool(together_with)):
            raise Conflict
        thing.version += 1
        thing.as_loaded = row | {"people": people}

    async def delete(self, thing: V) -> None:
        await self._database.write(self.table.delete().filter_by(key=thing.key))

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        """The earliest timers on these shards."""
        query = _earliest(self.table, shards, frozenset(skip), most)
        return [Timer(*row) for row in await self._database.read(query)]

    async def postpone(self, key: str, until: datetime) -> None:
        update = self.table.update().filter_by(key=key)
        await self._database.write(update.values(due_at=until, version=self.table.c.version + 1))
