"""Servers' settings, blocks and removals, and the heartbeats of their shards."""

import sqlalchemy as sa

from bot.storage.schema.base import Instant, metadata

servers = sa.Table(
    "servers",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("summary_channel_id", sa.BigInteger),
    sa.Column("time_zone", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("pace", sa.Text, nullable=False),
    sa.Column("threads", sa.Boolean, nullable=False),
    sa.Column("decks", sa.Boolean, nullable=False),
    sa.Column("welcomed", sa.Boolean, nullable=False),
    sa.Column("language_chosen", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("old_boards", sa.Text, nullable=False, server_default="shrink"),
)

blocks = sa.Table(
    "blocks",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    # A hash and not an id, so that `forget-me` need not lift a block.
    sa.Column("member_hash", sa.Text, primary_key=True),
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
