"""What each closed game gave each person: one small row, so that years of them add up quickly."""

import sqlalchemy as sa

from bot.chat.model import Venue
from bot.tables.model import UNFINISHED, Presence, Seat, Status
from bot.tables.schema import results
from bot.tables.table import Table

LEVELS = ("easy", "normal", "hard")
LAST = 99
"""The place of whoever did not play to the end."""


def recording(table: Table) -> list[sa.Executable]:
    """For the save that closes a table. Nothing for any other save."""
    rows = result_rows(table) if table.as_loaded.get("status", Status.LOBBY) in UNFINISHED else []
    return [results.insert().values(rows)] if rows else []


def result_rows(table: Table) -> list[dict[str, object]]:
    rated_early = table.status is Status.ENDED and table.rated and table.stays_rated
    if not (table.status is Status.FINISHED or rated_early) or table.venue is Venue.PRIVATE:
        return []
    # Someone who gave one seat away and took another has two rows. The seat comes last, and counts.
    played = {
        row.user_id: _result(table, row)
        for row in (*table.others, *table.seats)
        if row.user_id and not row.guest and row.presence not in (Presence.REMOVED, Presence.ACTED)
    }
    return list(played.values())


def _result(table: Table, row: Seat) -> dict[str, object]:
    seat = table.seats[0] if row.presence is Presence.HELPED else row
    # Someone who ended a rated game kept their seat, but is placed behind every seat.
    stayed = seat.presence is Presence.HERE and (seat.rated_place or 0) <= len(table.seats)
    stayed = stayed and not table.is_idle(seat)
    computers = [s for s in table.seats if s.user_id is None and s.presence is Presence.HERE]
    return {
        "game_key": table.key,
        "user_id": row.user_id,
        "guild_id": table.guild_id,
        "game": table.game,
        "mode": table.options.mode,
        "ended_at": table.moved_at,
        "place": (seat.place or seat.rated_place or 1) if stayed else LAST,
        "won": stayed and bool(seat.won),
        "score": seat.score if stayed else None,
    } | {
        level: min((s.place for s in computers if s.level == level and s.place), default=None)
        for level in LEVELS
    }
