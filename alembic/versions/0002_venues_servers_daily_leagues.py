"""Venues, languages and lasting ratings; servers' settings; the daily deal; leagues."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_columns()
    _add_servers()
    _add_daily_deal()
    _add_leagues()


def _add_columns() -> None:
    added = {
        "games": [
            sa.Column("venue", sa.Text, nullable=False, server_default="channel"),
            sa.Column("outside_guild_id", sa.BigInteger),
            sa.Column("parent_id", sa.BigInteger),
            sa.Column("invite_id", sa.BigInteger),
            sa.Column("language", sa.Text, nullable=False, server_default="en"),
            sa.Column("origin", sa.Text),
            sa.Column("league", sa.Text),
            sa.Column("anyone", sa.Boolean, nullable=False, server_default=sa.false()),
            sa.Column("stays_rated", sa.Boolean, nullable=False, server_default=sa.false()),
            sa.Column("most_seats", sa.Integer),
            sa.Column("stranded_at", sa.BigInteger),
            sa.Column("credits", sa.Text, nullable=False, server_default="{}"),
        ],
        "seats": [
            sa.Column("newcomer", sa.Boolean, nullable=False, server_default=sa.false()),
            sa.Column("former_seat", sa.Integer),
            sa.Column("rated_place", sa.Integer),
            sa.Column("offer_number", sa.Integer, nullable=False, server_default="0"),
            sa.Column("offer_message_id", sa.BigInteger),
        ],
        "people": [sa.Column("language", sa.Text)],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    op.create_index("ix_games_origin", "games", ["origin"], unique=True)
    op.create_index("ix_games_league", "games", ["league"])


def _add_servers() -> None:
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("summary_channel_id", sa.BigInteger),
        sa.Column("time_zone", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("pace", sa.Text, nullable=False),
        sa.Column("threads", sa.Boolean, nullable=False),
        sa.Column("decks", sa.Boolean, nullable=False),
        sa.Column("welcomed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "blocks",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("member_hash", sa.Text, primary_key=True),
    )


def _add_daily_deal() -> None:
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


def _add_leagues() -> None:
    op.create_table(
        "leagues",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("holds_channel", sa.BigInteger, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("follows", sa.Text, unique=True),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("days", sa.Integer, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("organiser_id", sa.BigInteger, index=True),
        sa.Column("ended_by_id", sa.BigInteger, index=True),
        sa.Column("ended_by", sa.Text),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("ends_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, index=True),
        sa.Column("fixtures", sa.Text, nullable=False),
        sa.Column("unscored", sa.Boolean, nullable=False),
        sa.Column("holdup", sa.Text),
        sa.Column("holdups_told", sa.Text, nullable=False),
        sa.Column("refusals", sa.Integer, nullable=False),
        sa.Column("threads_at", sa.BigInteger),
        sa.Column("posts_at", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("outbox", sa.Text, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("lease_holder", sa.Text),
        sa.Column("lease_until", sa.BigInteger),
    )
    op.create_table(
        "league_entrants",
        sa.Column(
            "league_key",
            sa.Text,
            sa.ForeignKey("leagues.key", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
    )
