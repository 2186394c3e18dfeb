"""What people have set for themselves."""

import sqlalchemy as sa

from bot.storage.schema import Instant, metadata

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
    sa.Column("language", sa.Text),
    sa.Column("challenges", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("told_of_language", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("animal", sa.Text),
    info={"precious": "players' settings"},
)


servers = sa.Table(
    "servers",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("summary_channel_id", sa.BigInteger),
    sa.Column("summaries", sa.Boolean, nullable=False, server_default=sa.true()),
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
    info={"precious": "blocks"},
)
