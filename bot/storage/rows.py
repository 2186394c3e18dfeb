"""A table as database rows, and back."""

import logging
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.storage.models import (
    SEATLESS,
    Credits,
    News,
    Obstacle,
    Pace,
    Post,
    Preferences,
    Presence,
    Seat,
    Status,
    StoredTable,
    Venue,
    Waiting,
)
from bot.storage.schema import games

log = logging.getLogger(__name__)

T = TypeVar("T", bound=StoredTable)

GAME_COLUMNS = tuple(column.name for column in games.c if column is not games.c.holds_channel)
SEAT_COLUMNS = tuple(field.name for field in fields(Seat))
PREFERENCE_COLUMNS = tuple(field.name for field in fields(Preferences))

_AS_JSON: dict[str, TypeAdapter[Any]] = {
    "outbox": TypeAdapter(list[Post]),
    "news": TypeAdapter(list[News]),
    "waiting": TypeAdapter(Waiting),
    "credits": TypeAdapter(Credits),
}


def game_row(table: StoredTable) -> dict[str, object]:
    row = {name: getattr(table, name) for name in GAME_COLUMNS}
    for name, adapter in _AS_JSON.items():
        row[name] = adapter.dump_json(row[name]).decode()
    row["moves"] = ",".join(table.moves)
    row["holds_channel"] = table.held_channel
    return row


def seat_rows(table: StoredTable) -> list[dict[str, object]]:
    everyone = enumerate([*table.seats, *table.others])
    return [{"game_key": table.key, "number": n, **vars(seat)} for n, seat in everyone]


def build(kind: type[T], rows: Sequence[Sequence[Any]]) -> T:
    """From one row per seat, holding the game's, the seat's and the person's columns in turn."""
    stored = dict(zip(GAME_COLUMNS, rows[0], strict=False))
    values = dict(stored)
    values["status"], values["pace"] = Status(values["status"]), Pace(values["pace"])
    values["venue"] = Venue(values["venue"])
    values["obstacle"] = values["obstacle"] and Obstacle(values["obstacle"])
    values["moves"] = tuple(filter(None, str(values["moves"]).split(",")))
    for name, adapter in _AS_JSON.items():
        try:
            values[name] = adapter.validate_json(values[name])
        except ValueError:
            # None of these is part of the game itself, so play can go on without it.
            log.warning("Game %s: its %s is damaged and was reset", values["key"], name)
            del values[name]
    table = kind(**values)
    for row in rows:
        seat = Seat(*row[len(GAME_COLUMNS) : -len(PREFERENCE_COLUMNS)])
        if seat.name is not None:
            seat.presence = Presence(seat.presence)
            (table.others if seat.presence in SEATLESS else table.seats).append(seat)
        if seat.user_id is not None and row[-len(PREFERENCE_COLUMNS)] is not None:
            table.preferences[seat.user_id] = Preferences(*row[-len(PREFERENCE_COLUMNS) :])
    table.as_loaded = stored | {"holds_channel": table.held_channel, "seats": seat_rows(table)}
    return table
