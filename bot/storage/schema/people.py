"""What people have set for themselves."""

import sqlalchemy as sa

from bot.storage.schema.base import Instant, metadata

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
)
