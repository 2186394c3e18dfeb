"""Finding and saving days, so that the database settles every race."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from bot.daily.model import Day
from bot.daily.schema import days, plays, used_tries
from bot.storage.versioned import VersionedStore

# Built once, for a crowded midnight.
_UP_TO = (days.c.guild_id == sa.bindparam("guild")) & (days.c.number <= sa.bindparam("last"))
_LATEST = days.select().where(_UP_TO).order_by(days.c.number.desc())
_LAST_PLAYED = _LATEST.where(days.c.played).limit(1)
_CLOSING_TIMES = _LATEST.with_only_columns(days.c.closes_at).limit(sa.bindparam("most"))
_ADD = days.insert()
_FREE_TRIES = used_tries.delete().where(used_tries.c.guild_id == sa.bindparam("guild"))


class DayStore(VersionedStore[Day]):
    kind, table = Day, days

    async def numbered(self, guild_id: int, number: int) -> Day | None:
        return await self._first(days.select().filter_by(guild_id=guild_id, number=number))

    async def newest(self, guild_id: int) -> Day | None:
        query = days.select().filter_by(guild_id=guild_id).order_by(days.c.number.desc())
        return await self._first(query.limit(1))

    async def played_before(self, day: Day) -> Day | None:
        """The last earlier day that anybody finished."""
        return await self._first(_LAST_PLAYED, guild=day.guild_id, last=day.number - 1)

    async def closing_times(self, day: Day, most: int) -> list[datetime]:
        """Of this day and those just before it."""
        values = {"guild": day.guild_id, "last": day.number, "most": most}
        return [row.closes_at for row in await self._database.read(_CLOSING_TIMES, values)]

    async def with_timers(self) -> list[Day]:
        """Every day that is being played or watched, or that owes its summary."""
        return await self._load(days.select().where(days.c.due_at.is_not(None)))

    async def owing_with(self, user_id: int) -> list[Day]:
        """The days that this account has played, and that still owe a post."""
        theirs = (plays.c.guild_id == days.c.guild_id) & (plays.c.number == days.c.number)
        query = days.select().join(plays, theirs).where(plays.c.user_id == user_id)
        return await self._load(query.where(days.c.outbox != []))

    async def save_closed(self, day: Day, following: Sequence[Day]) -> None:
        """With the days that follow it. Raises Conflict."""
        opened = [(_ADD, self.row(self.as_stored(each))) for each in following]
        await self.save(day, [*opened, (_FREE_TRIES, {"guild": day.guild_id})])

    async def set_par(self, key: str, par: int) -> None:
        update = days.update().filter_by(key=key, par=None)
        await self._database.write(update.values(par=par, version=days.c.version + 1))
