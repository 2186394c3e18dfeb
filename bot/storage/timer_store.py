"""What is due on a process's own shards, and how long those shards went unserved."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.models import Pace, Status
from bot.storage.schema import games, heartbeats

_LONG_AGO = datetime.fromtimestamp(0, UTC)
_BRIEF = timedelta(minutes=10)
"""An outage that is not worth noting in games without a time limit."""
_MOST_NOTED = 2_000
"""Characters, for about 60 outages in one turn. After more, the turn gets all its time again."""


class Shards(NamedTuple):
    total: int
    ids: frozenset[int]

    def serve(self, guild_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        """Discord's own formula for a server's shard."""
        return (guild_id // (1 << 22) % self.total).in_(sorted(self.ids))


class Timer(NamedTuple):
    key: str
    due_at: datetime
    on_clock: bool
    """Whether a player's time limit is running."""


_PLAYING = games.c.status == Status.PLAYING
_TIMED = _PLAYING & (games.c.pace != Pace.RELAXED)

# Built once and with no list of rows, so that SQLAlchemy caches it: it runs at every wake.
_BEAT = heartbeats.update().where(
    heartbeats.c.shard_count == sa.bindparam("total"),
    heartbeats.c.shard_id.in_(sa.bindparam("ids", expanding=True)),
)


def giving_back(seen_at: datetime, now: datetime) -> sa.Update:
    """Note on every running clock that the time between `seen_at` and `now` does not count."""
    noted = games.c.outages
    start = min(seen_at, now)  # another machine's clock may be ahead
    outages = sa.case(
        (
            sa.func.length(noted) < _MOST_NOTED,
            noted.concat(sa.literal(((start, now),), noted.type)),
        ),
        else_=sa.literal(((_LONG_AGO, now),), noted.type),
    )
    return (
        games.update()
        .where(_PLAYING, games.c.due_at > _LONG_AGO)  # for IS NOT NULL, SQLite reads every game
        .values(outages=outages, version=games.c.version + 1)
    )


def earliest(
    table: sa.Table, shards: Shards, skip: Collection[str], most: int
) -> sa.Select[str, datetime]:
    """The keys and times of the next timers, of games, days or leagues."""
    return (
        sa.select(table.c.key, table.c.due_at)
        .where(table.c.due_at.is_not(None), shards.serve(table.c.guild_id))
        .where(table.c.key.not_in(list(skip)))
        .order_by(table.c.due_at)
        .limit(most)
    )


def postponing(table: sa.Table, key: str, until: datetime) -> sa.Update:
    return table.update().filter_by(key=key).values(due_at=until, version=table.c.version + 1)


class TimerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        on_clock = _TIMED & games.c.lease_until.is_(None)
        query = earliest(games, shards, skip, most).add_columns(on_clock)
        return [Timer(*row) for row in await self._database.read(query)]

    async def postpone(self, key: str, until: datetime) -> None:
        await self._database.write(postponing(games, key, until))

    async def retry_posts(self, shards: Shards, now: datetime) -> None:
        """Cut short the pause of every post that is waiting to be tried again."""
        await self._database.write(
            games.update()
            .where(games.c.lease_until > now, games.c.lease_holder.is_(None))
            .where(shards.serve(games.c.guild_id))
            .values(lease_until=now, due_at=now, version=games.c.version + 1)
        )

    async def beat(self, shards: Shards, now: datetime, expected_at: datetime) -> None:
        """Note that these shards are served now, and by when that will be noted again."""
        times, ids = {"seen_at": now, "expected_at": expected_at}, sorted(shards.ids)
        noted = await self._database.write(_BEAT, {"total": shards.total, "ids": ids, **times})
        if noted < len(ids):  # a shard's first heartbeat
            rows = [{"shard_count": shards.total, "shard_id": n, **times} for n in ids]
            insert = self._database.insert(heartbeats).values(rows)
            await self._database.write(insert.on_conflict_do_nothing())

    async def give_back_downtime(self, total: int, shard_id: int, now: datetime) -> None:
        """Add the time since a shard's last heartbeat to the running clocks that it may have cost.

        Those are all of them if the next heartbeat is late, and otherwise the ones that are due.
        """
        same_count = heartbeats.c.shard_count == total
        beats = await self._database.read(
            sa.select(heartbeats.c.seen_at, heartbeats.c.expected_at)
            .where(~same_count | (heartbeats.c.shard_id == shard_id))
            .order_by(heartbeats.c.seen_at.desc())
            .limit(1)
        )
        seen_at, expected_at = beats[0] if beats else (_LONG_AGO, now)
        update = giving_back(seen_at, now).where(
            Shards(total, frozenset({shard_id})).serve(games.c.guild_id)
        )
        if now <= expected_at + _BRIEF:
            update = update.where(_TIMED)
        if now <= expected_at:
            update = update.where(games.c.due_at <= now)
        await self._database.write(update)
