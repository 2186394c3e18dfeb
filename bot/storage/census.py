"""What a running bot asks its database for its health check and its metrics."""

from datetime import UTC, datetime

import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.schema import heartbeats, marked
from bot.tables.model import Status
from bot.tables.schema import games

_SCRAP = [-number for number in range(1, 201)]
"""Numbers that no shard has: enough rows of them take as much room as a move does."""


async def try_writing(database: Database) -> None:
    """Leaves nothing behind, but raises DatabaseDown where a move could not be saved."""
    now, scrap = datetime.now(UTC), heartbeats.c.shard_id < 0
    async with database.transaction() as connection:
        await connection.execute(
            heartbeats.insert().values(shard_count=0, seen_at=now, expected_at=now),
            [{"shard_id": number} for number in _SCRAP],
        )
        await connection.execute(heartbeats.update().where(scrap).values(shard_count=1))
        await connection.execute(heartbeats.delete().where(scrap))


async def games_by_status(database: Database) -> dict[Status, int]:
    """This reads every game. An index would mislead SQLite's plans for the other queries."""
    counts = (sa.func.count().filter(games.c.status == status) for status in Status)
    [row] = await database.read(sa.select(*counts).select_from(games))
    return dict(zip(Status, row, strict=True))


async def owed_posts(database: Database) -> int:
    """Those on their way or waiting for another try. A stranded game's are neither."""
    queries = []
    for table, timing in marked("timing").items():
        owing = table.c.due_at.is_not(None) if timing.owing is None else timing.owing
        queries.append(sa.select(table.c.outbox).where(owing, table.c.outbox != []))
    return sum(len(row.outbox or ()) for row in await database.read(sa.union_all(*queries)))
