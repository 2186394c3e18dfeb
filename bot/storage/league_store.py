"""Leagues."""

from datetime import datetime

import sqlalchemy as sa

from bot.storage.models import StoredTable


def making_due(table: StoredTable, now: datetime) -> sa.Executable | None:
    return None
