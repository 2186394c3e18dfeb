"""What tables, days and leagues share in storage: one row codec and one versioned save."""

import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from types import UnionType
from typing import Any, Generic, TypeVar, get_args, get_type_hints

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.storage.database import Conflict, Database
from bot.storage.model import Versioned
from bot.storage.timer_store import Shards, Timer, earliest, postponing

log = logging.getLogger(__name__)

Row = dict[str, Any]
Statements = list[tuple[sa.Executable, Row]]
V = TypeVar("V", bound=Versioned)


class Codec:
    """A dataclass as a row, and back. A field is stored if `table` has a column of its name.

    A text column holds a string, an enum, moves with commas between them, or else JSON.
    Damaged JSON is reset, so that play can go on without it, unless it is `vital`.
    """

    def __init__(self, table: sa.Table, kind: type, vital: Collection[str] = ()) -> None:
        hints = get_type_hints(kind)
        self.table, self._vital = table, vital
        self.columns = tuple(column.name for column in table.c if column.name in hints)
        self._enums: dict[str, type[StrEnum]] = {}
        self._json: dict[str, TypeAdapter[Any]] = {}
        for name in self.columns:
            hint = hints[name]
            bare = get_args(hint)[0] if isinstance(hint, UnionType) else hint
            if isinstance(bare, type) and issubclass(bare, StrEnum):
                self._enums[name] = bare
            elif isinstance(table.c[name].type, sa.Text) and bare is not str and name != "moves":
                self._json[name] = TypeAdapter(hint)

    def row(self, thing: Any) -> Row:
        row = {name: getattr(thing, name) for name in self.columns}
        for name, adapter in self._json.items():
            row[name] = adapter.dump_json(row[name]).decode()
        if "moves" in row:
            row["moves"] = ",".join(row["moves"])
        if "holds_channel" in self.table.c:
            row["holds_channel"] = thing.held_channel
        return row

    def fields(self, stored: Mapping[str, Any]) -> Row:
        values = {name: stored[name] for name in self.columns}
        for name, enum in self._enums.items():
            values[name] = None if values[name] is None else enum(values[name])
        if "moves" in values:
            values["moves"] = tuple(filter(None, str(values["moves"]).split(",")))
        for name, adapter in self._json.items():
            try:
                values[name] = adapter.validate_json(values[name])
            except ValueError:
                if name in self._vital:
                    raise
                where = (self.table.name, stored.get("key"), name)
                log.warning("In %s, %s: its %s is damaged and was reset", *where)
                del values[name]
        return values


class VersionedStore(Generic[V]):
    """`people` is the column by which the rows of seats or entrants point to their owner."""

    def __init__(
        self, database: Database, codec: Codec, people: sa.Column[str] | None = None
    ) -> None:
        self._database, self._codec, self._people = database, codec, people
        self._table = table = codec.table
        self._update = table.update().where(
            table.c.key == sa.bindparam("wanted"), table.c.version == sa.bindparam("read_version")
        )

    async def _save(
        self, thing: V, people: Sequence[Row] = (), together_with: Statements | None = None
    ) -> None:
        """Write what differs from what was read. Raises Conflict if another save came first."""
        before, row = thing.as_loaded, self._codec.row(thing) | {"version": thing.version + 1}
        changes = {name: value for name, value in row.items() if before.get(name, ...) != value}
        guarded = changes | {"wanted": thing.key, "read_version": thing.version}
        owner = self._people if list(people) != before.get("people", []) else None

        def write(connection: sa.Connection) -> bool:
            if not before:
                connection.execute(self._table.insert(), row)
            elif not connection.execute(self._update, guarded).rowcount:
                return False
            if owner is not None:
                connection.execute(owner.table.delete().where(owner == thing.key))
                if people:
                    connection.execute(owner.table.insert(), people)
            for statement, values in together_with or ():
                connection.execute(statement, values)
            return True

        if not await self._database.run(write, atomic=owner is not None or bool(together_with)):
            raise Conflict
        thing.version += 1
        thing.as_loaded = row | {"people": list(people)}

    async def _delete(self, thing: V) -> None:
        await self._database.write(self._table.delete().filter_by(key=thing.key))

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        query = earliest(self._table, shards, skip, most)
        return [Timer(key, at, on_clock=False) for key, at in await self._database.read(query)]

    async def postpone(self, key: str, until: datetime) -> None:
        await self._database.write(postponing(self._table, key, until))
