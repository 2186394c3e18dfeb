"""Heartbeats, and noting on all that is running how long its shard went unserved."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.model import LONG_OUTAGE, Outages, soon_after
from bot.storage.schema import EPOCH, Timing, heartbeats, marked
from bot.storage.versioned import Shards

_MOST_NOTED = 2_000
"""Characters, for about 60 outages in one turn. After more, the turn gets all its time again."""
_SCRAP = [{"shard_id": -number} for number in range(1, 201)]
"""Numbers that no shard has: enough rows of them take as much room as a move does."""

_Servers = Callable[[sa.ColumnElement[int]], sa.ColumnElement[bool]]

# Built once and with no list of rows, so that SQLAlchemy caches it: it runs at every wake.
_BEAT = heartbeats.update().where(
    heartbeats.c.shard_count == sa.bindparam("total"),
    heartbeats.c.shard_id.in_(sa.bindparam("ids", expanding=True)),
)


def giving_back(table: sa.Table, seen_at: datetime, now: datetime) -> sa.Update:
    """Note on all that is running that the time between `seen_at` and `now` does not count."""
    timing: Timing = table.info["timing"]
    noted = table.c.outages
    start = min(seen_at, now)  # another machine's clock may be ahead
    outages = sa.case(
        (
            sa.func.length(noted) < _MOST_NOTED,
            noted.concat(sa.literal(((start, now),), noted.type)),
        ),
        else_=sa.literal(((start if timing.on_clock is None else EPOCH, now),), noted.type),
    )
    update = table.update().values(outages=outages, version=table.c.version + 1)
    return update.where(timing.running, _has_timer(table))


def _has_timer(table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.due_at > EPOCH  # IS NOT NULL would read every row


def _pauses_cut_short(now: datetime) -> Iterator[sa.Update]:
    for table, timing in marked("timing").items():
        waits = table.c[timing.pause] > now
        yield table.update().where(waits, _has_timer(table)).values({timing.pause: now})


def _rewinding(now: datetime) -> Iterator[sa.Update]:
    """After the machine's clock was ahead: look at everything again, and begin each turn anew."""
    for table, timing in marked("timing").items():
        ahead = timing.running | table.c.lease_until.is_not(None) | table.c.retry_at.is_not(None)
        update = table.update().where(ahead, _has_timer(table))
        yield update.values(
            lease_holder=None, lease_until=None, retry_at=None, **timing.rewound(now)
        )


class OutageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def retry_posts(self, shards: Shards, now: datetime) -> None:
        """Cut short the pause of every post that is waiting to be tried again."""
        await self._make_due(_pauses_cut_short(now), shards, now)

    async def _make_due(self, updates: Iterable[sa.Update], shards: Shards, now: datetime) -> None:
        for update in updates:
            columns = update.table.c
            served = update.where(shards.serve(columns.guild_id))
            await self._database.write(served.values(due_at=now, version=columns.version + 1))

    async def beat(self, shards: Shards, now: datetime, expected_at: datetime) -> None:
        """Note that these shards are served now, and by when that will be noted again."""
        times, ids = {"seen_at": now, "expected_at": expected_at}, sorted(shards.ids)
        noted = await self._database.write(_BEAT, {"total": shards.total, "ids": ids, **times})
        if noted < len(ids):  # a shard's first heartbeat
            rows = [{"shard_count": shards.total, "shard_id": n, **times} for n in ids]
            insert = self._database.insert(heartbeats).values(rows)
            await self._database.write(insert.on_conflict_do_nothing())

    async def try_writing(self) -> None:
        """Leaves nothing behind, but raises DatabaseDown where a move could not be saved."""
        now, scrap = datetime.now(UTC), heartbeats.c.shard_id < 0

        def write(connection: sa.Connection) -> None:
            insert = heartbeats.insert().values(shard_count=0, seen_at=now, expected_at=now)
            connection.execute(insert, _SCRAP)
            connection.execute(heartbeats.update().where(scrap).values(shard_count=1))
            connection.execute(heartbeats.delete().where(scrap))

        await self._database.run(write, atomic=True)

    async def _last_beat(self, *fitting: sa.ColumnElement[bool]) -> Any:
        query = heartbeats.select().where(*fitting).order_by(heartbeats.c.seen_at.desc()).limit(1)
        return next(iter(await self._database.read(query)), None)

    async def unnoted_outage(self, guild_id: int, now: datetime) -> Outages:
        """The time since the last heartbeat of a server's shard, if the next one is late."""
        shard_id = sa.literal(guild_id >> 22, sa.BigInteger) % heartbeats.c.shard_count
        beat = await self._last_beat(heartbeats.c.shard_id == shard_id)
        return ((beat.seen_at, now),) if beat and beat.expected_at + LONG_OUTAGE < now else ()

    async def give_back_downtime(self, total: int, shard_id: int, now: datetime) -> None:
        """Note the time since a shard's last heartbeat on all that it may have cost."""
        shard = Shards(total, frozenset({shard_id}))
        mine = (heartbeats.c.shard_count != total) | (heartbeats.c.shard_id == shard_id)
        if (beat := await self._last_beat(mine)) is None:  # a first start follows no outage
            return
        seen_at, expected_at = beat.seen_at, beat.expected_at
        if seen_at > now + LONG_OUTAGE:
            await self._make_due(_rewinding(now), shard, now)
            ahead = heartbeats.update().where(mine, heartbeats.c.seen_at > now)
            await self._database.write(ahead.values(seen_at=now, expected_at=now))
            return
        await self._note(shard.serve, seen_at, now, is_long=now > expected_at + LONG_OUTAGE)

    async def give_back_to_server(self, guild_id: int, since: datetime, now: datetime) -> None:
        await self._note(lambda column: column == guild_id, since, now, now - since >= LONG_OUTAGE)

    async def _note(self, struck: _Servers, start: datetime, now: datetime, is_long: bool) -> None:
        """A long outage is noted on all that is running, and a brief one on what is due soon."""
        for table, timing in marked("timing").items():
            update = giving_back(table, start, now).where(struck(table.c.guild_id))
            urgent = timing.timed & (table.c.due_at <= now + soon_after(now - start))
            due_at = sa.case(
                (urgent | timing.moves_dates, sa.literal(now, table.c.due_at.type)),
                else_=table.c.due_at,
            )
            update = update if is_long else update.where(urgent)
            await self._database.write(update.values(due_at=due_at))
