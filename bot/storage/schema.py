"""What every feature's schema is made of: column types, shared columns, and the metadata.

A table tells the core about itself through `info`:

- `precious`: what its rows are called, if `restore` must never write over them.
- `play`: true if a backup that holds its rows must never be replaced by one that has none.
- `timing`: a `Timing`, if it has the `versioned_columns`.
"""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.storage.model import Outages, Post

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class Span(sa.TypeDecorator[timedelta]):
    """Whole microseconds, so that both databases can do sums with times."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: timedelta | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else value // _TICK

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> timedelta | None:
        return None if value is None else value * _TICK


class Instant(sa.TypeDecorator[datetime]):
    """Microseconds since 1970 in UTC: SQLite's own datetimes drop the offset."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else (value - EPOCH) // _TICK

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else EPOCH + value * _TICK


class Stretches(sa.TypeDecorator[Outages]):
    """Pairs of instants as text, `start-end `, so that one update can add a pair to every game."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Outages | None, dialect: sa.Dialect) -> str:
        return "".join(f"{(a - EPOCH) // _TICK}-{(b - EPOCH) // _TICK} " for a, b in value or ())

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Outages:
        pairs = re.findall(r"([0-9]{1,17})-([0-9]{1,17}) ", str(value))
        return tuple((EPOCH + int(a) * _TICK, EPOCH + int(b) * _TICK) for a, b in pairs)


class Choice(sa.TypeDecorator[StrEnum]):
    """An enum as plain text, so that a new member needs no migration."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> StrEnum | None:
        return None if value is None else self.kind(value)


class Moves(sa.TypeDecorator[tuple[str, ...]]):
    """With commas between them. A move's own comma is escaped as in a URL."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: tuple[str, ...] | None, dialect: sa.Dialect) -> str:
        return ",".join(move.replace("%", "%25").replace(",", "%2C") for move in value or ())

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> tuple[str, ...]:
        moves = filter(None, str(value or "").split(","))
        return tuple(map(unquote, moves) if "%" in str(value) else moves)


class Json(sa.TypeDecorator[Any]):
    """What is damaged reads as None, so that play can go on without it, unless it is `vital`."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, kind: Any, *, vital: bool = False) -> None:
        super().__init__()
        self.kind, self.vital = kind, vital
        self._adapter: TypeAdapter[Any] = TypeAdapter(kind)

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str:
        return self._adapter.dump_json(value).decode()

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        try:
            return self._adapter.validate_json(value)
        except ValueError:
            if self.vital:
                raise
            return None


def versioned_columns() -> list[sa.Column[Any]]:
    """For the fields of `Versioned`. Each table has its own `key`, `guild_id` and `outages`."""
    return [
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("due_at", Instant, index=True),
        sa.Column("outbox", Json(list[Post]), nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("retry_at", Instant),
        sa.Column("lease_holder", sa.Text),
        sa.Column("lease_until", Instant),
    ]


class Timing(NamedTuple):
    """What time, and the bot's downtime, mean to the rows of one table."""

    running: sa.ColumnElement[bool]
    """The rows that an outage costs time."""
    timed: sa.ColumnElement[bool] = sa.false()
    """Those with a deadline. If their timer is near, even a brief outage wakes them."""
    on_clock: sa.ColumnElement[bool] | None = None
    """Those whose time limit is running now."""
    moves_dates: bool = False
    """Whether a row must be woken to put off its dates by an outage."""
    rewound: Callable[[datetime], Mapping[str, object]] = lambda now: {}
    """What else to set on finding that the machine's clock was ahead."""
    owing: sa.ColumnElement[bool] | None = None
    """The rows whose posts are being tried, unless those are all that have a timer."""
    pause: str = "retry_at"
    """The column in which a failed post waits."""


metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


@cache
def whole_schema() -> sa.MetaData:
    """With the tables of every feature's `schema.py`, whichever this process has imported."""
    for file in sorted(Path(__file__).parents[1].glob("*/schema.py")):
        import_module(f"bot.{file.parent.name}.schema")
    return metadata


def marked(mark: str) -> dict[sa.Table, Any]:
    """The tables that have this in their `info`, with its value."""
    return {table: table.info[mark] for table in whole_schema().sorted_tables if mark in table.info}


removals = sa.Table(
    "removals",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("erase_at", Instant, nullable=False, index=True),
    sa.Column("due_at", Instant, index=True),
)

application = sa.Table(
    "application", metadata, sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False)
)

upgrade_copies = sa.Table(
    "upgrade_copies",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    # Of the file when it was first seen. None if it had been used as a database by then.
    sa.Column("digest", sa.Text),
    sa.Column("delete_at", Instant, nullable=False),
)

heartbeats = sa.Table(
    "heartbeats",
    metadata,
    sa.Column("shard_count", sa.Integer, primary_key=True),
    sa.Column("shard_id", sa.Integer, primary_key=True),
    sa.Column("seen_at", Instant, nullable=False),
    sa.Column("expected_at", Instant, nullable=False),
)
