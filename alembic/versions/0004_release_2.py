"""Release 2.0."""

import json
import zlib
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from bot.engine.errors import Refusal
from bot.engine.protocol import play_all
from bot.games import GAMES

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("people", sa.Column("animal", sa.Text))
    _add_retry_at()
    _add_daily_wins()
    _add_summary_switch()


def _add_retry_at() -> None:
    """A lease with no holder stood for the pause before another try."""
    for table in ("games", "daily_days", "leagues"):
        op.add_column(table, sa.Column("retry_at", sa.BigInteger))
        op.execute(
            f"UPDATE {table} SET retry_at = lease_until, lease_until = NULL "
            "WHERE lease_holder IS NULL AND lease_until IS NOT NULL"
        )
    op.create_index("ix_games_retry_at", "games", ["retry_at"])


def _add_daily_wins() -> None:
    """Beating the computer earns a star, so stored tries are played again to see who did."""
    op.add_column(
        "daily_plays", sa.Column("won", sa.Boolean, nullable=False, server_default=sa.false())
    )
    connection = op.get_bind()
    of_day = "guild_id = :guild_id AND number = :number"
    tries = sa.text(f"SELECT user_id, moves FROM daily_plays WHERE {of_day} AND score IS NOT NULL")
    win = sa.text(f"UPDATE daily_plays SET won = TRUE WHERE {of_day} AND user_id = :user_id")
    played = sa.text("SELECT guild_id, number FROM daily_days WHERE played")
    deal_of = sa.text(f"SELECT deal FROM daily_days WHERE {of_day}")
    for day in map(dict, connection.execute(played).mappings().all()):
        for user_id, moves in connection.execute(tries, day).all():
            with suppress(Refusal, zlib.error, TypeError, ValueError):  # a damaged day earns none
                deal = json.loads(zlib.decompress(connection.scalar(deal_of, day)))
                start = GAMES["drops"].rules.read_deal(deal, 2).start()
                outcome = play_all(start, moves.split(",")).view.outcome()
                if outcome and 1 not in outcome.winners:
                    connection.execute(win, day | {"user_id": user_id})


def _add_summary_switch() -> None:
    """A stopped summary looks like one never set, so any saved setting counts as a stop."""
    op.add_column("daily_days", sa.Column("shared_in", sa.BigInteger))
    op.add_column(
        "servers", sa.Column("summaries", sa.Boolean, nullable=False, server_default=sa.true())
    )
    only_welcomed = (
        "welcomed AND time_zone = 'UTC' AND NOT language_chosen AND pace = 'relaxed' "
        "AND NOT threads AND decks AND old_boards = 'shrink'"
    )
    op.execute(
        "UPDATE servers SET summaries = FALSE "
        f"WHERE summary_channel_id IS NULL AND NOT ({only_welcomed})"
    )
