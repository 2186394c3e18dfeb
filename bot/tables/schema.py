"""Games and their seats."""

from datetime import timedelta

import sqlalchemy as sa

from bot.chat.model import Venue
from bot.runtime.outbox import Obstacle
from bot.settings.model import Pace
from bot.storage.schema import (
    EPOCH,
    Choice,
    Instant,
    Json,
    Moves,
    Span,
    Stretches,
    Timing,
    metadata,
    versioned_columns,
)
from bot.tables.model import Credits, News, Presence, Status, Waiting

games = sa.Table(
    "games",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("status", Choice(Status), nullable=False),
    *versioned_columns(),
    sa.Column("guild_id", sa.BigInteger, nullable=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    # Set while the game is active, so the database itself allows one to a channel.
    sa.Column("holds_channel", sa.BigInteger, unique=True),
    sa.Column("host_id", sa.BigInteger),
    sa.Column("waits_for", sa.BigInteger, index=True),
    sa.Column("mode", sa.Text),
    sa.Column("pace", Choice(Pace), nullable=False),
    sa.Column("hints", sa.Boolean, nullable=False),
    sa.Column("rated", sa.Boolean, nullable=False),
    sa.Column("rematch_of", sa.Text),
    sa.Column("host_told", sa.Boolean, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("moved_at", Instant, nullable=False),
    sa.Column("clock_since", Instant, nullable=False),
    sa.Column("clock_used", Span, nullable=False),
    sa.Column("outages", Stretches, nullable=False),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("told_from", sa.Integer, nullable=False),
    sa.Column("told_until", sa.Integer, nullable=False),
    sa.Column("obstacle", Choice(Obstacle)),
    sa.Column("waiting", Json(Waiting), nullable=False),
    sa.Column("news", Json(list[News]), nullable=False),
    sa.Column("moves", Moves, nullable=False),
    sa.Column("salt", sa.Text),
    sa.Column("deal", sa.LargeBinary),
    sa.Column("components", sa.LargeBinary),
    sa.Column("venue", Choice(Venue), nullable=False, server_default="channel"),
    sa.Column("outside_guild_id", sa.BigInteger),
    sa.Column("parent_id", sa.BigInteger),
    sa.Column("invite_id", sa.BigInteger),
    sa.Column("language", sa.Text, nullable=False, server_default="en"),
    sa.Column("origin", sa.Text, index=True, unique=True),
    sa.Column("league", sa.Text, index=True),
    sa.Column("anyone", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("most_seats", sa.Integer),
    sa.Column("stranded_at", Instant),
    sa.Column("credits", Json(Credits), nullable=False, server_default="{}"),
    sa.Column("logged_until", sa.Integer),
    sa.Column("last_press", sa.BigInteger),
    sa.Column("players", sa.Integer),
    sa.Column("names_thread", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("ix_games_guild_id", "guild_id", "holds_channel"),
    sa.Index("ix_games_channel_id", "channel_id", "moved_at"),
    sa.Index("ix_games_moved_at", "guild_id", "game", "moved_at"),
    sa.Index("ix_games_lease_until", "lease_until"),
    sa.Index("ix_games_retry_at", "retry_at"),
    info={"precious": "games", "play": True},
)
_PLAYING = games.c.status == Status.PLAYING
_TIMED = _PLAYING & (games.c.pace != Pace.RELAXED)
_IDLE = games.c.lease_until.is_(None) & games.c.retry_at.is_(None)
games.info["timing"] = Timing(
    running=_PLAYING,
    timed=_TIMED,
    on_clock=_TIMED & _IDLE & games.c.obstacle.is_(None),
    rewound=lambda now: {"clock_since": now, "clock_used": timedelta(), "outages": ()},
    # Not a stranded game's. IS NOT NULL would read every row.
    owing=(games.c.lease_until > EPOCH) | (games.c.retry_at > EPOCH),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("game_key", sa.ForeignKey(games.c.key, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("user_id", sa.BigInteger),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("guest", sa.Boolean, nullable=False),
    sa.Column("level", sa.Text, nullable=False),
    sa.Column("presence", Choice(Presence), nullable=False),
    sa.Column("missed", sa.Integer, nullable=False),
    sa.Column("offered_to", sa.BigInteger, index=True),
    sa.Column("place", sa.Integer),
    sa.Column("score", sa.Integer),
    sa.Column("won", sa.Boolean),
    sa.Column("former_seat", sa.Integer),
    sa.Column("offer_number", sa.Integer, nullable=False, server_default="0"),
    sa.Column("offer_message_id", sa.BigInteger),
    sa.Column("starts", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("gave_up", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false()),
    # Its game is over and announced, so a search for someone's open games can pass it by.
    sa.Column("closed", sa.Boolean, nullable=False, server_default=sa.false()),
    # With the names, so that looking for an outdated one reads no row.
    sa.Index("ix_seats_user_id", "user_id", "closed", "name", "username", "guest"),
)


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
