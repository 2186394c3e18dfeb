"""Challenges, game nights, profiles and quiet channels."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_switches()
    _add_outages()


def _add_switches() -> None:
    for table, name, default in (
        ("seats", "starts", sa.false()),
        ("people", "challenges", sa.true()),
        ("people", "told_of_language", sa.false()),
        ("servers", "language_chosen", sa.false()),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=default))
    # Schema 0002 stored "en" for every server that had not chosen.
    op.execute("UPDATE servers SET language_chosen = (language <> 'en')")


def _add_outages() -> None:
    for table in ("daily_days", "leagues"):
        op.add_column(table, sa.Column("outages", sa.Text, nullable=False, server_default=""))
    op.add_column("leagues", sa.Column("given_back_until", sa.BigInteger))
