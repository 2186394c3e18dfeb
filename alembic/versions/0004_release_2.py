"""Release 2.0."""

import json
import zlib
from contextlib import suppress
from datetime import timedelta
from itertools import groupby
from types import SimpleNamespace
from typing import Any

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
    _store_verdicts()
    _add_safeguards()
    _add_removals_from_leagues()
    _widen_indexes()
    _add_waits_for()
    _add_lobby_sizes()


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


_SEATLESS = ("replaced", "removed", "acted", "helped")


def _store_verdicts() -> None:
    """Each person's place, win and rating in a game now stand in their own row of `seats`."""
    for name in ("gave_up", "rated"):
        op.add_column(
            "seats", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    # Ending a game that began under schema 0001 wiped it.
    op.execute("UPDATE games SET rated = false WHERE status = 'ended' AND NOT stays_rated")
    op.execute(
        "UPDATE seats SET rated = true WHERE game_key IN (SELECT key FROM games WHERE rated) "
        "AND NOT newcomer AND presence IN ('here', 'absent', 'left', 'replaced')"
    )
    _judge_closed_games()
    op.execute(
        "UPDATE games SET status = 'finished' WHERE status = 'ended' AND EXISTS "
        "(SELECT 1 FROM seats WHERE game_key = games.key AND place IS NOT NULL)"
    )
    op.execute(
        "UPDATE games SET rated = false WHERE status IN ('finished', 'ended') AND rated "
        "AND NOT EXISTS (SELECT 1 FROM seats WHERE game_key = key AND seats.rated AND place > 0)"
    )
    op.execute("DELETE FROM results")
    op.execute(_RESULTS)
    # A league's paused game now ends after three days, so its timer is to be worked out again.
    op.execute("UPDATE games SET due_at = moved_at WHERE status = 'paused' AND league IS NOT NULL")
    for table, names in (
        ("seats", ("newcomer", "rated_place")),
        ("games", ("stays_rated", "absent_last")),
        ("leagues", ("absent_last",)),
    ):
        with op.batch_alter_table(table) as batch:
            for name in names:
                batch.drop_column(name)


def _judge_closed_games() -> None:
    connection = op.get_bind()
    closed = sa.text(
        "SELECT seats.*, game, mode, status, games.rated AS was_rated, moves, credits, news, "
        "CASE WHEN status = 'ended' THEN deal END AS deal "
        "FROM seats JOIN games ON games.key = game_key WHERE status IN ('finished', 'ended') "
        "AND moves <> '' ORDER BY game_key, number"
    )
    judged = []
    for _, its in groupby(connection.execute(closed).mappings(), lambda row: row["game_key"]):
        rows = [SimpleNamespace(**row) for row in its]
        with suppress(Refusal, ValueError, LookupError, TypeError, zlib.error):  # a damaged game
            judged += _judged(rows)
    if judged:
        update = sa.text(
            "UPDATE seats SET place = :place, score = :score, won = :won, gave_up = :gave_up, "
            "rated = :rated WHERE game_key = :game_key AND number = :number"
        )
        connection.execute(update, judged)


def _judged(rows: list[SimpleNamespace]) -> list[dict[str, Any]]:
    """By the rules of this release. Each row is a person's, with their game's columns too."""
    game, seats = rows[0], [row for row in rows if row.presence not in _SEATLESS]
    together = game.game == "happy" and game.mode != "competitive"
    turns = game.moves.count("roll") if game.game == "happy" else len(game.moves.split(","))
    ending, by_computer, movers = _story(game, rows, len(seats), turns)
    if game.status == "ended":
        # Leaving a game against the computer was called a loss, but never stored as one.
        deserted = ending.get("event") == "deserted" and turns >= len(seats) and not together
        if not (game.was_rated or deserted):
            return []
        deal = GAMES[game.game].rules.read_deal(json.loads(zlib.decompress(game.deal)), len(seats))
        outcome = play_all(deal.start(), game.moves.split(",")).view.outcome_so_far()
        for seat, place, score in zip(seats, outcome.places, outcome.scores, strict=True):
            seat.place, seat.score = place, score

    holders = {(seat.user_id, seat.number) for seat in seats if seat.user_id}
    replaced = (row for row in rows if row.presence == "replaced")
    givers = [row for row in replaced if (row.user_id, row.former_seat) not in holders]
    quitters = {row.user_id for row in givers if not row.guest}
    if game.status == "ended" and ending.get("by") is not None:
        quitters |= {row.user_id for row in rows if row.number == len(seats) + ending["by"]}
    accounts = {rows[n].user_id for n in movers if not rows[n].guest} - {None}

    def has_moved(row: SimpleNamespace) -> bool:
        return row.number in movers or (row.user_id in accounts and not row.guest)

    def gave_up(seat: SimpleNamespace) -> bool:
        own_turns = range(seat.number, turns, len(seats))
        if own_turns and not has_moved(seat) and (seat.user_id or seat.presence != "here"):
            return True
        if seat.rated_place:
            return bool(seat.rated_place > len(seats))
        if seat.user_id is None and seat.presence == "left" and game.status == "finished":
            # Being forgotten after the game also empties a seat.
            return bool(own_turns) and own_turns[-1] in by_computer
        return seat.presence != "here" or (seat.user_id in quitters - {None} and not seat.guest)

    last = [*filter(gave_up, seats), *givers]
    rest = [seat for seat in seats if not gave_up(seat)]
    order = [seat.place for seat in rest]
    for seat, own in zip(rest, order, strict=True):
        seat.place = 1 + sum(other < own for other in order)
        seat.won = seat.won if together else seat.place == 1
    for row in last:
        row.place, row.won, row.gave_up = len(seats) + len(givers), False, True
    rivals = {row.number for row in rows if row.rated and has_moved(row)}
    for row in rows:
        row.rated = row.number in rivals and len(rivals) > 1
        if row.presence == "helped":
            row.place, row.score, row.won = seats[0].place, seats[0].score, seats[0].won
    names = ("game_key", "number", "place", "score", "won", "gave_up", "rated")
    return [{name: getattr(row, name) for name in names} for row in rows]


def _story(
    game: SimpleNamespace, rows: list[SimpleNamespace], seats: int, turns: int
) -> tuple[dict[str, Any], set[int], set[int]]:
    """Its last piece of news, the computer's turns, and the rows whose people made a move."""
    try:
        news, credits = json.loads(game.news), json.loads(game.credits)
        by_computer, others = set(credits.get("computer", ())), credits.get("others", {})
        own = set(range(turns)) - by_computer | set(credits.get("finished", ()))
        movers = {seats + others[str(n)] if str(n) in others else n % seats for n in own}
        movers |= {seats + other for other in credits.get("begun", {}).values()}
        return dict(news[-1]) if news else {}, by_computer, movers & set(range(len(rows)))
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}, set(), set(range(len(rows)))  # these columns read as empty when damaged


_RESULTS = """
WITH played AS (
    SELECT *, ROW_NUMBER() OVER (PARTITION BY game_key, user_id ORDER BY number DESC) AS nth
    FROM seats WHERE user_id IS NOT NULL AND NOT guest AND place IS NOT NULL
), computers AS (
    SELECT game_key, MIN(place) FILTER (WHERE level = 'easy') AS easy,
        MIN(place) FILTER (WHERE level = 'normal') AS normal,
        MIN(place) FILTER (WHERE level = 'hard') AS hard
    FROM seats WHERE user_id IS NULL AND presence = 'here' GROUP BY game_key
)
INSERT INTO results
    (game_key, user_id, guild_id, game, mode, ended_at, place, won, score, easy, normal, hard)
SELECT games.key, user_id, guild_id, game, mode, moved_at,
    CASE WHEN gave_up THEN 99 ELSE place END, COALESCE(won, false),
    CASE WHEN NOT gave_up THEN score END, easy, normal, hard
FROM played JOIN games ON games.key = played.game_key
    LEFT JOIN computers ON computers.game_key = played.game_key
WHERE nth = 1 AND venue != 'private'
"""


def _add_safeguards() -> None:
    """Against another application's token, erasure by downtime, and copies kept for ever."""
    op.create_table(
        "application",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.PrimaryKeyConstraint("id", name="pk_application"),
    )
    op.create_table(
        "upgrade_copies",
        sa.Column("name", sa.Text),
        sa.Column("digest", sa.Text),
        sa.Column("delete_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_upgrade_copies"),
    )
    op.add_column("removals", sa.Column("due_at", sa.BigInteger))
    op.create_index("ix_removals_due_at", "removals", ["due_at"])
    # Due since the bot was last up, so that the time since then is given back.
    op.execute("UPDATE removals SET due_at = COALESCE((SELECT MAX(seen_at) FROM heartbeats), 0)")


def _add_removals_from_leagues() -> None:
    op.add_column("league_entrants", sa.Column("removed_by_id", sa.BigInteger))
    op.add_column("league_entrants", sa.Column("removed_by", sa.Text))
    op.create_index("ix_league_entrants_removed_by_id", "league_entrants", ["removed_by_id"])


def _widen_indexes() -> None:
    """So that finding open games, or a channel's last, does not read all the finished ones."""
    op.add_column(
        "seats", sa.Column("closed", sa.Boolean, nullable=False, server_default=sa.false())
    )
    over = "SELECT key FROM games WHERE status IN ('finished', 'ended') AND obstacle IS NULL"
    op.execute(f"UPDATE seats SET closed = TRUE WHERE game_key IN ({over})")
    for table, first, *others in (
        ("games", "guild_id", "holds_channel"),
        ("games", "channel_id", "moved_at"),
        ("seats", "user_id", "closed", "name", "username", "guest"),
    ):
        op.drop_index(f"ix_{table}_{first}", table)
        op.create_index(f"ix_{table}_{first}", table, [first, *others])


def _add_waits_for() -> None:
    op.add_column("games", sa.Column("waits_for", sa.BigInteger))
    op.create_index("ix_games_waits_for", "games", ["waits_for"])
    playing = sa.text(
        "SELECT key, game, deal, moves, (SELECT count(*) FROM seats WHERE game_key = games.key "
        "AND presence IN ('here', 'absent', 'left')) FROM games "
        "WHERE status = 'playing' AND venue != 'private' AND obstacle IS NULL"
    )
    note = sa.text(
        "UPDATE games SET waits_for = (SELECT user_id FROM seats WHERE game_key = :key "
        "AND number = :seat AND presence = 'here') WHERE key = :key"
    )
    connection = op.get_bind()
    for key, game, deal, moves, seats in connection.execute(playing).all():
        with suppress(Refusal, zlib.error, LookupError, TypeError, ValueError):  # damaged
            start = GAMES[game].rules.read_deal(json.loads(zlib.decompress(deal)), seats).start()
            view = play_all(start, list(filter(None, moves.split(",")))).view
            connection.execute(note, {"key": key, "seat": view.to_move})


def _add_lobby_sizes() -> None:
    op.add_column("games", sa.Column("players", sa.Integer))
    op.add_column(
        "games", sa.Column("names_thread", sa.Boolean, nullable=False, server_default=sa.false())
    )
    # A live lobby now lasts 15 minutes. One that is open still closes when its message says.
    longer = (timedelta(days=7) - timedelta(minutes=15)) // timedelta(microseconds=1)
    op.execute(
        f"UPDATE games SET created_at = created_at + {longer} "
        "WHERE status = 'lobby' AND pace = 'live'"
    )
