"""What is due on a process's own shards, and how long those shards went unserved."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.daily.schema import days
from bot.leagues.schema import leagues
from bot.settings.model import Pace
from bot.storage.database import Database
from bot.storage.model import Outages
from bot.storage.schema import heartbeats
from bot.tables.model import Status
from bot.tables.schema import games

_LONG_AGO = datetime.fromtimestamp(0, UTC)
_BRIEF = timedelta(minutes=10)
"""An outage that is not worth noting where no time limit runs."""
_SOON = timedelta(minutes=2)
"""Whatever is due within this gets back any outage, even one between two heartbeats."""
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
_ON_CLOCK = _TIMED & games.c.lease_until.is_(None) & games.c.obstacle.is_(None)
_RUNNING = {
    games: _PLAYING,
    days: ~days.c.closed,
    leagues: leagues.c.holds_channel.is_not(None),
}
"""What an outage costs time."""

# Built once and with no list of rows, so that SQLAlchemy caches it: it runs at every wake.
_BEAT = heartbeats.update().where(
    heartbeats.c.shard_count == sa.bindparam("total"),
    heartbeats.c.shard_id.in_(sa.bindparam("ids", expanding=True)),
)


def giving_back(seen_at: datetime, now: datetime, table: sa.Table = games) -> sa.Update:
    """Note on all that is running that the time between `seen_at` and `now` does not count."""
    noted = table.c.outages
    start = min(seen_at, now)  # another machine's clock may be ahead
    outages = sa.case(
        (
            sa.func.length(noted) < _MOST_NOTED,
            noted.concat(sa.literal(((start, now),), noted.type)),
        ),
        else_=sa.literal(((_LONG_AGO if table is games else start, now),), noted.type),
    )
    update = table.update().values(outages=outages, version=table.c.version + 1)
    if table is leagues:  # its timer moves its dates
        update = update.values(due_at=now)
    return update.where(_RUNNING[table], table.c.due_at > _LONG_AGO)  # IS NOT NULL would read all


def _pauses_cut_short(now: datetime) -> Iterator[sa.Update]:
    for table in (games, days):
        waits = (table.c.lease_until > now) & table.c.lease_holder.is_(None)
        has_timer = table.c.due_at > _LONG_AGO if table is days else sa.true()  # for its index
        yield table.update().where(waits, has_timer).values(lease_until=now)
    waits = (leagues.c.posts_at > now) & (leagues.c.due_at > _LONG_AGO)
    yield leagues.update().where(waits).values(posts_at=None)


def _rewinding(now: datetime) -> Iterator[sa.Update]:
    """After the machine's clock was ahead: look at everything again, and begin each turn anew."""
    for table, running in _RUNNING.items():
        ahead = (running | table.c.lease_until.is_not(None)) & (table.c.due_at > _LONG_AGO)
        update = table.update().where(ahead).values(lease_holder=None, lease_until=None)
        if table is games:
            update = update.values(clock_since=now, clock_used=timedelta(), outages=())
        yield update.values(outages=((now, now),)) if table is leagues else update


def earliest(
    table: sa.Table, shards: Shards, skip: Collection[str], most: int
) -> sa.Select[str, datetime]:
    """The keys and times of the next timers, of games, days or leagues."""
    return _earliest(table, shards, frozenset(skip), most)


@lru_cache(maxsize=16)  # building it takes longer than running it, at every look of the scheduler
def _earliest(
    table: sa.Table, shards: Shards, skip: frozenset[str], most: int
) -> sa.Select[str, datetime]:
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
        query = earliest(games, shards, skip, most).add_columns(_ON_CLOCK)
        return [Timer(*row) for row in await self._database.read(query)]

    async def postpone(self, key: str, until: datetime) -> None:
        await self._database.write(postponing(games, key, until))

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

    async def _last_beat(self, *fitting: sa.ColumnElement[bool]) -> Any:
        query = heartbeats.select().where(*fitting).order_by(heartbeats.c.seen_at.desc()).limit(1)
        return next(iter(await self._database.read(query)), None)

    async def unnoted_outage(self, guild_id: int, now: datetime) -> Outages:
        """The time since the last heartbeat of a server's shard, if the next one is late."""
        shard_id = sa.literal(guild_id >> 22, sa.BigInteger) % heartbeats.c.shard_count
        beat = await self._last_beat(heartbeats.c.shard_id == shard_id)
        return ((beat.seen_at, now),) if beat and beat.expected_at + _BRIEF < now else ()

    async def give_back_downtime(self, total: int, shard_id: int, now: datetime) -> None:
        """Note the time since a shard's last heartbeat on all that it may have cost."""
        shard = Shards(total, frozenset({shard_id}))
        mine = (heartbeats.c.shard_count != total) | (heartbeats.c.shard_id == shard_id)
        beat = await self._last_beat(mine)
        seen_at, expected_at = (beat.seen_at, beat.expected_at) if beat else (_LONG_AGO, now)
        if seen_at > now + _BRIEF:
            await self._make_due(_rewinding(now), shard, now)
            ahead = heartbeats.update().where(mine, heartbeats.c.seen_at > now)
            await self._database.write(ahead.values(seen_at=now, expected_at=now))
            return
        for table in _RUNNING if beat else (games,):
            update = giving_back(seen_at, now, table).where(shard.serve(table.c.guild_id))
            if now <= expected_at + _BRIEF:
                if table is days:
                    continue
                soon = table.c.due_at <= now + _SOON
                timed = _TIMED & (soon | (now > expected_at))
                update = update.where(timed if table is games else soon)
            await self._database.write(update)
