"""Release 2.0: add what is new, fill it from what is stored, then drop what is left over.

Some of the filling needs games played again, which only the engine can do. A game too damaged for
that is left as it is, and never stops the upgrade.
"""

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
from bot.engine.protocol import View, play_all
from bot.games import GAMES

revision = "0004"
down_revision = "0003"

_DAMAGE = (Refusal, zlib.error, AttributeError, LookupError, TypeError, ValueError)
_SEATLESS = ("replaced", "removed", "acted", "helped")


def upgrade() -> None:
    _add_tables()
    _add_columns()
    _carry_timers_over()
    _keep_summaries_stopped()
    _note_daily_wins()
    _note_open_games()
    _store_verdicts()
    _drop_columns()
    _add_indexes()


def _add_tables() -> None:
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


def _add_columns() -> None:
    for table, name, kind in (
        ("daily_days", "retry_at", sa.BigInteger),
        ("daily_days", "shared_in", sa.BigInteger),
        ("games", "players", sa.Integer),
        ("games", "retry_at", sa.BigInteger),
        ("games", "waits_for", sa.BigInteger),
        ("league_entrants", "removed_by_id", sa.BigInteger),
        ("league_entrants", "removed_by", sa.Text),
        ("leagues", "retry_at", sa.BigInteger),
        ("people", "animal", sa.Text),
        ("removals", "due_at", sa.BigInteger),
    ):
        op.add_column(table, sa.Column(name, kind))
    for table, name, default in (
        ("daily_plays", "won", sa.false()),
        ("games", "names_thread", sa.false()),
        ("seats", "gave_up", sa.false()),
        ("seats", "rated", sa.false()),
        ("seats", "closed", sa.false()),
        ("servers", "summaries", sa.true()),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=default))


def _carry_timers_over() -> None:
    # A lease with no holder stood for the pause before another try.
    for table in ("games", "daily_days", "leagues"):
        op.execute(
            f"UPDATE {table} SET retry_at = lease_until, lease_until = NULL "
            "WHERE lease_holder IS NULL AND lease_until IS NOT NULL"
        )
    # A removed server is due since the bot was last up, so that the time since then is given back.
    op.execute("UPDATE removals SET due_at = COALESCE((SELECT MAX(seen_at) FROM heartbeats), 0)")
    # A league's paused game now ends after three days, so its timer is to be worked out again.
    op.execute("UPDATE games SET due_at = moved_at WHERE status = 'paused' AND league IS NOT NULL")
    # A live lobby now lasts 15 minutes. One that is open still closes when its message says.
    longer = (timedelta(days=7) - timedelta(minutes=15)) // timedelta(microseconds=1)
    op.execute(
        f"UPDATE games SET created_at = created_at + {longer} "
        "WHERE status = 'lobby' AND pace = 'live'"
    )


def _keep_summaries_stopped() -> None:
    """A stopped summary looks like one never set, so any saved setting counts as a stop."""
    only_welcomed = (
        "welcomed AND time_zone = 'UTC' AND NOT language_chosen AND pace = 'relaxed' "
        "AND NOT threads AND decks AND old_boards = 'shrink'"
    )
    op.execute(
        "UPDATE servers SET summaries = FALSE "
        f"WHERE summary_channel_id IS NULL AND NOT ({only_welcomed})"
    )


def _replay(game: str, deal: bytes, seats: int, moves: str) -> View:
    start = GAMES[game].rules.read_deal(json.loads(zlib.decompress(deal)), seats).start()
    return play_all(start, moves.split(",") if moves else []).view


def _note_daily_wins() -> None:
    """Beating the computer earns a star."""
    connection = op.get_bind()
    of_day = "guild_id = :guild_id AND number = :number"
    days = sa.text("SELECT guild_id, number FROM daily_days WHERE played")
    deal_of = sa.text(f"SELECT deal FROM daily_days WHERE {of_day}")
    tries = sa.text(f"SELECT user_id, moves FROM daily_plays WHERE {of_day} AND score IS NOT NULL")
    win = sa.text(f"UPDATE daily_plays SET won = true WHERE {of_day} AND user_id = :user_id")
    for day in map(dict, connection.execute(days).mappings().all()):
        deal = connection.scalar(deal_of, day)
        for user_id, moves in connection.execute(tries, day).all():
            with suppress(*_DAMAGE):
                outcome = _replay("drops", deal, 2, moves).outcome()
                if outcome and 1 not in outcome.winners:
                    connection.execute(win, day | {"user_id": user_id})


def _note_open_games() -> None:
    """Which seats are in games that are over, and whom each of the other games waits for."""
    over = "SELECT key FROM games WHERE status IN ('finished', 'ended') AND obstacle IS NULL"
    op.execute(f"UPDATE seats SET closed = true WHERE game_key IN ({over})")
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
        with suppress(*_DAMAGE):
            connection.execute(
                note, {"key": key, "seat": _replay(game, deal, seats, moves).to_move}
            )


def _store_verdicts() -> None:
    """Each person's place, win and rating in a game now stand in their own row of `seats`."""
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
        with suppress(*_DAMAGE):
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
        outcome = _replay(game.game, game.deal, len(seats), game.moves).outcome_so_far()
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
    except _DAMAGE:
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


def _drop_columns() -> None:
    for table, names in (
        ("seats", ("newcomer", "rated_place")),
        ("games", ("stays_rated", "absent_last")),
        ("leagues", ("absent_last",)),
    ):
        with op.batch_alter_table(table) as batch:
            for name in names:
                batch.drop_column(name)


def _add_indexes() -> None:
    for table, name in (
        ("games", "retry_at"),
        ("games", "waits_for"),
        ("league_entrants", "removed_by_id"),
        ("removals", "due_at"),
    ):
        op.create_index(f"ix_{table}_{name}", table, [name])
    # Wider, so that finding open games, or a channel's last, does not read all the finished ones.
    for table, first, *others in (
        ("games", "guild_id", "holds_channel"),
        ("games", "channel_id", "moved_at"),
        ("seats", "user_id", "closed", "name", "username", "guest"),
    ):
        op.drop_index(f"ix_{table}_{first}", table)
        op.create_index(f"ix_{table}_{first}", table, [first, *others])
