"""Release 2.0."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_retry_at()


def _add_retry_at() -> None:
    """A lease with no holder stood for the pause before another try."""
    for table in ("games", "daily_days", "leagues"):
        op.add_column(table, sa.Column("retry_at", sa.BigInteger))
        op.execute(
            f"UPDATE {table} SET retry_at = lease_until, lease_until = NULL "
            "WHERE lease_holder IS NULL AND lease_until IS NOT NULL"
        )
    op.create_index("ix_games_retry_at", "games", ["retry_at"])
