"""Challenges, game nights, profiles and quiet channels."""

import json
from collections import defaultdict
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _add_results()
    _add_switches()
    _add_old_boards()
    _add_outages()
    _add_game_nights()
    _crown_past_champions()
    _hide_blocked_names()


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


def _add_old_boards() -> None:
    op.add_column("games", sa.Column("logged_until", sa.Integer))
    op.add_column("games", sa.Column("last_press", sa.BigInteger))
    op.add_column(
        "servers", sa.Column("old_boards", sa.Text, nullable=False, server_default="shrink")
    )


def _add_outages() -> None:
    for table in ("daily_days", "leagues"):
        op.add_column(table, sa.Column("outages", sa.Text, nullable=False, server_default=""))
    op.add_column("leagues", sa.Column("given_back_until", sa.BigInteger))


def _add_results() -> None:
    op.create_index("ix_games_moved_at", "games", ["guild_id", "game", "moved_at"])
    op.create_table(
        "results",
        sa.Column("game_key", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("mode", sa.Text),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("score", sa.Integer),
        *(sa.Column(level, sa.Integer) for level in ("easy", "normal", "hard")),
        sa.PrimaryKeyConstraint("game_key", "user_id", name="pk_results"),
        sa.ForeignKeyConstraint(
            ["game_key"], ["games.key"], name="fk_results_game_key", ondelete="CASCADE"
        ),
    )
    op.execute(_OLD_RESULTS)
    covered = ["guild_id", "user_id", "game", "mode", "place", "won", "score"]
    op.create_index("ix_results_guild_id", "results", covered)
    op.create_index("ix_results_user_id", "results", ["user_id", "ended_at"])


# `own` is a person's row, and `seat` the one whose result is theirs: a garden's, for a helper.
_OLD_RESULTS = """
WITH played AS (
    SELECT own.game_key, own.user_id, seat.place, seat.rated_place, seat.won, seat.score,
        seat.presence = 'here' AND COALESCE(seat.rated_place, 0) <= (
            SELECT COUNT(*) FROM seats every_seat WHERE every_seat.game_key = own.game_key
            AND every_seat.presence NOT IN ('replaced', 'removed', 'acted', 'helped')
        ) AS stayed,
        ROW_NUMBER() OVER (PARTITION BY own.game_key, own.user_id ORDER BY own.number) AS nth
    FROM seats own JOIN seats seat ON seat.game_key = own.game_key
        AND seat.number = CASE WHEN own.presence = 'helped' THEN 0 ELSE own.number END
    WHERE own.user_id IS NOT NULL AND NOT own.guest AND own.presence NOT IN ('removed', 'acted')
), computers AS (
    SELECT game_key, MIN(place) FILTER (WHERE level = 'easy') AS easy,
        MIN(place) FILTER (WHERE level = 'normal') AS normal,
        MIN(place) FILTER (WHERE level = 'hard') AS hard
    FROM seats WHERE user_id IS NULL AND presence = 'here' GROUP BY game_key
)
INSERT INTO results
    (game_key, user_id, guild_id, game, mode, ended_at, place, won, score, easy, normal, hard)
SELECT games.key, user_id, guild_id, game, mode, moved_at,
    CASE WHEN stayed THEN COALESCE(place, rated_place, 1) ELSE 99 END,
    stayed AND COALESCE(won, false), CASE WHEN stayed THEN score END, easy, normal, hard
FROM played JOIN games ON games.key = played.game_key
    LEFT JOIN computers ON computers.game_key = played.game_key
WHERE nth = 1 AND venue != 'private'
    AND (status = 'finished' OR (status = 'ended' AND rated AND stays_rated))
"""


def _add_game_nights() -> None:
    for table, name in (("leagues", "rounds"), ("league_entrants", "joined_in")):
        op.add_column(table, sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    for name in ("round_at", "digest_at"):
        op.add_column("leagues", sa.Column(name, sa.BigInteger))
    flags = ("leagues", "absent_last"), ("games", "absent_last"), ("league_entrants", "champion")
    for table, name in flags:
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))


def _hide_blocked_names() -> None:
    connection = op.get_bind()
    hashes = set(connection.scalars(sa.text("SELECT member_hash FROM blocks")))
    players = sa.text(
        "SELECT DISTINCT guild_id, user_id FROM seats JOIN games ON games.key = game_key "
        "WHERE guild_id IN (SELECT guild_id FROM blocks)"
    )
    hide = sa.text(
        "UPDATE seats SET name = 'Former player', username = '' WHERE user_id = :user_id "
        "AND NOT guest AND game_key IN (SELECT key FROM games WHERE guild_id = :guild_id)"
    )
    for guild_id, user_id in connection.execute(players).all():
        if sha256(f"{guild_id}:{user_id}".encode()).hexdigest() in hashes:
            connection.execute(hide, {"guild_id": guild_id, "user_id": user_id})


def _crown_past_champions() -> None:
    connection = op.get_bind()
    finished = sa.text("SELECT key, fixtures FROM leagues WHERE stage = 'finished'")
    crown = sa.text(
        "UPDATE league_entrants SET champion = :yes WHERE league_key = :key AND number = :number"
    )
    for key, fixtures in connection.execute(finished).all():
        try:
            winners = _winners(json.loads(fixtures))
        except (ValueError, LookupError, TypeError):  # a damaged league must not stop the upgrade
            continue
        for number in winners:
            connection.execute(crown, {"yes": True, "key": key, "number": number})


def _winners(fixtures: list[dict[str, Any]]) -> list[int]:
    """By the rule of schema 0002: in the top group, points, then wins, then score."""
    totals: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
    for fixture in (each for each in fixtures if each["group"] == 0):
        for entrant, result in zip(fixture["entrants"], fixture["results"], strict=False):
            for step, name in enumerate(("halves", "won", "score")):
                totals[entrant][step] += result[name]
    best = max(totals.values(), default=[0])
    return [entrant for entrant, total in totals.items() if total == best and best[0]]
