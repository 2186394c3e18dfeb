"""Games, seats, people, removals and heartbeats."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("holds_channel", sa.BigInteger),
        sa.Column("host_id", sa.BigInteger),
        sa.Column("mode", sa.Text),
        sa.Column("pace", sa.Text, nullable=False),
        sa.Column("hints", sa.Boolean, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("rematch_of", sa.Text),
        sa.Column("host_told", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("moved_at", sa.BigInteger, nullable=False),
        sa.Column("clock_since", sa.BigInteger, nullable=False),
        sa.Column("clock_used", sa.BigInteger, nullable=False),
        sa.Column("outages", sa.Text, nullable=False),
        sa.Column("due_at", sa.BigInteger, index=True),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("told_from", sa.Integer, nullable=False),
        sa.Column("told_until", sa.Integer, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("lease_holder", sa.Text),
        sa.Column("lease_until", sa.BigInteger, index=True),
        sa.Column("obstacle", sa.Text),
        sa.Column("outbox", sa.Text, nullable=False),
        sa.Column("waiting", sa.Text, nullable=False),
        sa.Column("news", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("salt", sa.Text),
        sa.Column("deal", sa.LargeBinary),
        sa.Column("components", sa.LargeBinary),
        sa.PrimaryKeyConstraint("key"),
        sa.UniqueConstraint("holds_channel"),
    )
    op.create_table(
        "seats",
        sa.Column("game_key", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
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
        sa.PrimaryKeyConstraint("game_key", "number"),
        sa.ForeignKeyConstraint(["game_key"], ["games.key"], ondelete="CASCADE"),
    )
    op.create_table(
        "people",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("confirm", sa.Boolean, nullable=False),
        sa.Column("time_zone", sa.Text, nullable=False),
        sa.Column("quiet_from", sa.Integer),
        sa.Column("quiet_until", sa.Integer),
        sa.Column("reminders", sa.Boolean, nullable=False),
        sa.Column("by_dm", sa.Boolean, nullable=False),
        sa.Column("away_until", sa.BigInteger),
    )
    op.create_table(
        "removals",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("erase_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "heartbeats",
        sa.Column("shard_count", sa.Integer, primary_key=True),
        sa.Column("shard_id", sa.Integer, primary_key=True),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.Column("expected_at", sa.BigInteger, nullable=False),
    )
