"""What each closed game gave each person: one small row, so that years of them add up quickly."""

import sqlalchemy as sa

from bot.chat.model import Venue
from bot.tables.model import UNFINISHED, Presence, Seat, Status
from bot.tables.schema import results
from bot.tables.table import Table

LEVELS = ("easy", "normal", "hard")
LAST = 99
"""The place of whoever gave up."""


def recording(table: Table) -> list[sa.Executable]:
    """For the save that closes a table. Nothing for any other save."""
    rows = result_rows(table) if table.as_loaded.get("status", Status.LOBBY) in UNFINISHED else []
    return [results.insert().values(rows)] if rows else []


def result_rows(table: Table) -> list[dict[str, object]]:
    """A copy of the verdict. Someone who gave a seat away is last in each of their rows."""
    if table.venue is Venue.PRIVATE:
        return []
    people = {row.user_id: row for row in table.everyone if row.place and not row.guest}
    return [_result(table, row) for user_id, row in people.items() if user_id]


def _result(table: Table, row: Seat) -> dict[str, object]:
    computers = [s for s in table.seats if s.user_id is None and s.presence is Presence.HERE]
    return {
        "game_key": table.key,
        "user_id": row.user_id,
        "guild_id": table.guild_id,
        "game": table.game,
        "mode": table.options.mode,
        "ended_at": table.moved_at,
        "place": LAST if row.gave_up else row.place,
        "won": row.won,
        "score": None if row.gave_up else row.score,
    } | {
        # In a game that was cut off, a computer has no place, but is ahead of whoever gave up.
        level: min((s.place or 1 for s in computers if s.level == level), default=None)
        for level in LEVELS
    }
