"""Applying a person's settings to a table."""

from datetime import datetime

from bot.runtime import outbox
from bot.settings.model import Preferences
from bot.tables.model import PostKind, Status
from bot.tables.rules import clock
from bot.tables.table import Table

MAX_AWAY_DAYS = 30


def apply(table: Table, now: datetime, user_id: int, old: Preferences) -> None:
    """Make a table's clock and board follow settings that have just changed from `old`."""
    new = table.preferences_of(user_id)
    if table.status is not Status.PLAYING or table.obstacle is not None or not table.has_timers:
        return
    changed = new.away_until != old.away_until
    if table.mover.user_id == user_id:
        table.preferences[user_id] = old
        deadline = clock.deadline(table)
        clock.bank(table, now)
        table.preferences[user_id] = new
        is_back = changed and not table.is_away(table.mover, now)
        table.waiting.notified |= is_back  # `back` lists their games
        changed |= clock.deadline(table) != deadline
    if changed:
        outbox.owe(table, PostKind.REFRESH)
