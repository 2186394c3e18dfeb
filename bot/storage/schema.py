"""The database's tables. A change here needs a migration in `alembic/versions`."""

import re
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from bot.storage.models import Outages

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

games = sa.Table(
    "games",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
    sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
    # Set while the game is active, so the database itself allows one to a channel.
    sa.Column("holds_channel", sa.BigInteger, unique=True),
    sa.Column("host_id", sa.BigInteger),
    sa.Column("mode", sa.Text),
    sa.Column("pace", sa.Text, nullable=False),
    sa.Column("hints", sa.Boolean, nullable=False),
    sa.Column("rated", sa.Boolean, nullable=False),
    sa.Column("rematch_of", sa.Text),
    sa.Column("host_told", sa.Boolean, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("moved_at", Instant, nullable=False),
    sa.Column("clock_since", Instant, nullable=False),
    sa.Column("clock_used", Span, nullable=False),
    sa.Column("outages", Stretches, nullable=False),
    sa.Column("due_at", Instant, index=True),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("told_from", sa.Integer, nullable=False),
    sa.Column("told_until", sa.Integer, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("lease_holder", sa.Text),
    sa.Column("lease_until", Instant, index=True),
    sa.Column("obstacle", sa.Text),
    sa.Column("outbox", sa.Text, nullable=False),
    sa.Column("waiting", sa.Text, nullable=False),
    sa.Column("news", sa.Text, nullable=False),
    sa.Column("moves", sa.Text, nullable=False),
    sa.Column("salt", sa.Text),
    sa.Column("deal", sa.LargeBinary),
    sa.Column("components", sa.LargeBinary),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("game_key", sa.ForeignKey(games.c.key, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("user_id", sa.BigInteger, index=True),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("guest", sa.Boolean, nullable=False),
    sa.Column("level", sa.Text, nullable=False),
    sa.Column("presence", sa.Text, nullable=False),
    sa.Column("missed", sa.Integer, nullable=False),
    sa.Column("offered_to", sa.BigInteger, index=True),
    sa.Column("place", sa.Integer),
    sa.Column("score", sa.Integer),
    sa.Column("won", sa.Boolean),
)

people = sa.Table(
    "people",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("confirm", sa.Boolean, nullable=False),
    sa.Column("time_zone", sa.Text, nullable=False),
    sa.Column("quiet_from", sa.Integer),
    sa.Column("quiet_until", sa.Integer),
    sa.Column("reminders", sa.Boolean, nullable=False),
    sa.Column("by_dm", sa.Boolean, nullable=False),
    sa.Column("away_until", Instant),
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
