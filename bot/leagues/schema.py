"""Leagues and their players."""

import sqlalchemy as sa

from bot.leagues.model import Fixture, Holdup, Stage
from bot.storage.schema import Choice, Instant, Json, Stretches, Timing, metadata, versioned_columns

leagues = sa.Table(
    "leagues",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    *versioned_columns(),
    sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
    sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
    # Set while the league is open, so the database itself allows one to a channel.
    sa.Column("holds_channel", sa.BigInteger, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("season", sa.Integer, nullable=False),
    sa.Column("follows", sa.Text, unique=True),
    sa.Column("stage", Choice(Stage), nullable=False),
    sa.Column("days", sa.Integer, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("organiser_id", sa.BigInteger, index=True),
    sa.Column("ended_by_id", sa.BigInteger, index=True),
    sa.Column("ended_by", sa.Text),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("ends_at", Instant, nullable=False),
    sa.Column("fixtures", Json(list[Fixture], vital=True), nullable=False),
    sa.Column("unscored", sa.Boolean, nullable=False),
    sa.Column("holdup", Choice(Holdup)),
    sa.Column("holdups_told", Json(set[Holdup]), nullable=False),
    sa.Column("refusals", sa.Integer, nullable=False),
    sa.Column("threads_at", Instant),
    sa.Column("posts_at", Instant),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("outages", Stretches, nullable=False, server_default=sa.text("''")),
    sa.Column("given_back_until", Instant),
    sa.Column("rounds", sa.Integer, nullable=False, server_default="0"),
    sa.Column("round_at", Instant),
    sa.Column("digest_at", Instant),
    info={"precious": "leagues"},
)
leagues.info["timing"] = Timing(
    running=leagues.c.holds_channel.is_not(None),
    timed=sa.true(),
    moves_dates=True,
    rewound=lambda now: {"outages": ((now, now),)},
    pause="posts_at",
)

league_entrants = sa.Table(
    "league_entrants",
    metadata,
    sa.Column("league_key", sa.ForeignKey(leagues.c.key, ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.BigInteger, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("withdrawn", sa.Boolean, nullable=False),
    sa.Column("champion", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("joined_in", sa.Integer, nullable=False, server_default="0"),
    sa.Column("removed_by_id", sa.BigInteger, index=True),
    sa.Column("removed_by", sa.Text),
)
