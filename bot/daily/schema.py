"""The daily deal: each server's days, its members' plays, and what keeps a streak."""

import sqlalchemy as sa

from bot.storage.schema import Instant, Moves, Stretches, Timing, metadata, versioned_columns

days = sa.Table(
    "daily_days",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("key", sa.Text, nullable=False, index=True, unique=True),
    *versioned_columns(),
    sa.Column("opens_at", Instant, nullable=False),
    sa.Column("closes_at", Instant, nullable=False),
    sa.Column("closed", sa.Boolean, nullable=False),
    sa.Column("excused", sa.Boolean, nullable=False),
    sa.Column("played", sa.Boolean, nullable=False),
    sa.Column("streak_before", sa.Integer, nullable=False),
    sa.Column("idle_before", sa.Integer, nullable=False),
    sa.Column("deal", sa.LargeBinary),
    sa.Column("salt", sa.Text),
    sa.Column("par", sa.Integer),
    sa.Column("shared_in", sa.BigInteger),
    sa.Column("outages", Stretches, nullable=False, server_default=sa.text("''")),
)
days.info["timing"] = Timing(running=~days.c.closed)

plays = sa.Table(
    "daily_plays",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("moves", Moves, nullable=False),
    sa.Column("score", sa.Integer),
    sa.Column("won", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("streak", sa.Integer, nullable=False),
    sa.Column("finished_at", Instant),
    sa.Column("shared", sa.Boolean, nullable=False),
    sa.Index("ix_daily_plays_score", "guild_id", "number", "score"),
    sa.Index("ix_daily_plays_user_id", "user_id", "guild_id", "number"),
    info={"precious": "games of the daily deal", "play": True},
)

names = sa.Table(
    "daily_names",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("username", sa.Text, nullable=False),
)

# A hash in place of a forgotten member's play, until the day closes: forgetting is no second try.
used_tries = sa.Table(
    "daily_used_tries",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("member_hash", sa.Text, primary_key=True),
)

holidays = sa.Table(
    "daily_holidays",
    metadata,
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("since", Instant, primary_key=True, autoincrement=False),
    sa.Column("until", Instant, nullable=False),
)
