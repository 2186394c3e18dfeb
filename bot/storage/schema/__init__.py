"""The database's tables. A change here needs a migration in `alembic/versions`.

A table with a `guild_id` is erased with its server, so that column must lead an index.
"""

from bot.storage.schema import daily, leagues
from bot.storage.schema.base import Instant, Span, Stretches, metadata
from bot.storage.schema.games import games, seats
from bot.storage.schema.people import people
from bot.storage.schema.results import results
from bot.storage.schema.servers import blocks, heartbeats, removals, servers

__all__ = [
    "Instant",
    "Span",
    "Stretches",
    "blocks",
    "daily",
    "games",
    "heartbeats",
    "leagues",
    "metadata",
    "people",
    "removals",
    "results",
    "seats",
    "servers",
]
