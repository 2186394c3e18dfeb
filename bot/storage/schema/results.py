"""Results: what each closed game gave each person."""

import sqlalchemy as sa

from bot.storage.schema.base import Instant, metadata
from bot.storage.schema.games import games

results = sa.Table(
    "results",
    metadata,
    sa.Column("game_key", sa.ForeignKey(games.c.key, ondelete="CASCADE"), primary_key=True),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("guild_id", sa.BigInteger, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("mode", sa.Text),
    sa.Column("ended_at", Instant, nullable=False),
    sa.Column("place", sa.Integer, nullable=False),
    sa.Column("won", sa.Boolean, nullable=False),
    sa.Column("score", sa.Integer),
    # The best place of a computer of each level, if one played.
    sa.Column("easy", sa.Integer),
    sa.Column("normal", sa.Integer),
    sa.Column("hard", sa.Integer),
    sa.Index("ix_results_guild_id", "guild_id", "user_id", "game", "mode", "place", "won", "score"),
    sa.Index("ix_results_user_id", "user_id", "ended_at"),
)
