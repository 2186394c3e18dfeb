"""The column types and the metadata that all tables share."""

import re
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from bot.storage.model import Outages

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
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
        return None if value is None else (value - _EPOCH) // _TICK

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _TICK


class Stretches(sa.TypeDecorator[Outages]):
    """Pairs of instants as text, `start-end `, so that one update can add a pair to every game."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Outages | None, dialect: sa.Dialect) -> str:
        return "".join(f"{(a - _EPOCH) // _TICK}-{(b - _EPOCH) // _TICK} " for a, b in value or ())

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Outages:
        pairs = re.findall(r"([0-9]{1,17})-([0-9]{1,17}) ", str(value))
        return tuple((_EPOCH + int(a) * _TICK, _EPOCH + int(b) * _TICK) for a, b in pairs)


metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


removals = sa.Table(
    "removals",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("erase_at", Instant, nullable=False, index=True),
)

heartbeats = sa.Table(
    "heartbeats",
    metadata,
    sa.Column("shard_count", sa.Integer, primary_key=True),
    sa.Column("shard_id", sa.Integer, primary_key=True),
    sa.Column("seen_at", Instant, nullable=False),
    sa.Column("expected_at", Instant, nullable=False),
)
