"""What a running bot asks its database for its health check and its metrics."""

import json

import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.models import Status
from bot.storage.schema import games, heartbeats


async def try_writing(database: Database) -> None:
    """Changes nothing, but raises DatabaseDown where a move could not be saved."""
    await database.write(heartbeats.update().where(sa.false()).values(shard_id=0))


async def games_by_status(database: Database) -> dict[Status, int]:
    """This reads every game. An index would mislead SQLite's plans for the other queries."""
    counts = (sa.func.count().filter(games.c.status == status) for status in Status)
    [row] = await database.read(sa.select(*counts).select_from(games))
    return dict(zip(Status, row, strict=True))


async def owed_posts(database: Database) -> int:
    """Those on their way or waiting for another try. A stranded game's are neither."""
    rows = await database.read(sa.select(games.c.outbox).where(games.c.lease_until.is_not(None)))
    return sum(len(json.loads(row.outbox)) for row in rows)
