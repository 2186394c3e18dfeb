"""The daily deal."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "daily_days",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("opens_at", sa.BigInteger, nullable=False),
        sa.Column("closes_at", sa.BigInteger, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("excused", sa.Boolean, nullable=False),
        sa.Column("played", sa.Boolean, nullable=False),
        sa.Column("streak_before", sa.Integer, nullable=False),
        sa.Column("idle_before", sa.Integer, nullable=False),
        sa.Column("deal", sa.LargeBinary),
        sa.Column("salt", sa.Text),
        sa.Column("par", sa.Integer),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("outbox", sa.Text, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("lease_holder", sa.Text),
        sa.Column("lease_until", sa.BigInteger),
    )
    op.create_index("ix_daily_days_key", "daily_days", ["key"], unique=True)
    op.create_index("ix_daily_days_due_at", "daily_days", ["due_at"])
    op.create_table(
        "daily_plays",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("score", sa.Integer),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sa.Column("shared", sa.Boolean, nullable=False),
    )
    op.create_index("ix_daily_plays_score", "daily_plays", ["guild_id", "number", "score"])
    op.create_index("ix_daily_plays_user_id", "daily_plays", ["user_id", "guild_id", "number"])
    op.create_table(
        "daily_names",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
    )
    op.create_index("ix_daily_names_user_id", "daily_names", ["user_id"])
    op.create_table(
        "daily_used_tries",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("member_hash", sa.Text, primary_key=True),
    )
    op.create_table(
        "daily_holidays",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("since", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("until", sa.BigInteger, nullable=False),
    )
