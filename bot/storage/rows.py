"""A table as database rows, and back."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, TypeVar

from bot.storage.models import SEATLESS, Preferences, Presence, Seat, StoredTable
from bot.storage.schema import games
from bot.storage.versioned import Codec

T = TypeVar("T", bound=StoredTable)

GAME_CODEC = Codec(games, StoredTable)
GAME_COLUMNS = GAME_CODEC.columns
SEAT_COLUMNS = tuple(field.name for field in fields(Seat))
PREFERENCE_COLUMNS = tuple(field.name for field in fields(Preferences))


def game_row(table: StoredTable) -> dict[str, object]:
    return GAME_CODEC.row(table)


def seat_rows(table: StoredTable) -> list[dict[str, object]]:
    everyone = enumerate([*table.seats, *table.others])
    return [{"game_key": table.key, "number": n, **vars(seat)} for n, seat in everyone]


def build(kind: type[T], rows: Sequence[Sequence[Any]]) -> T:
    """From one row per seat, holding the game's, the seat's and the person's columns in turn."""
    stored = dict(zip(GAME_COLUMNS, rows[0], strict=False))
    table = kind(**GAME_CODEC.fields(stored))
    for row in rows:
        seat = Seat(*row[len(GAME_COLUMNS) : -len(PREFERENCE_COLUMNS)])
        if seat.name is not None:
            seat.presence = Presence(seat.presence)
            (table.others if seat.presence in SEATLESS else table.seats).append(seat)
        if seat.user_id is not None and row[-len(PREFERENCE_COLUMNS)] is not None:
            table.preferences[seat.user_id] = Preferences(*row[-len(PREFERENCE_COLUMNS) :])
    table.as_loaded = stored | {"holds_channel": table.held_channel, "people": seat_rows(table)}
    return table
