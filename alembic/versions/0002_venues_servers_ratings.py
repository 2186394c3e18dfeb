"""Venues, languages, who played each turn, lasting ratings, and servers' settings."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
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
