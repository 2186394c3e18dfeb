"""Members' plays of the daily deal: moves, places, streaks and names."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from bot.daily.model import Day, Entry, Place, Play
from bot.daily.schema import days, holidays, names, plays, used_tries
from bot.storage.database import Database
from bot.storage.model import NO_SERVER

_HOLIDAYS_KEPT = timedelta(days=365)
_FINISHED = plays.c.score.is_not(None)


def streak_as_it_opened(user_id: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
    """For a query of days: that of the member's last finished try, unless they missed a day since.

    A day that is excused, or on which they were away, is not missed.
    """
    tried, between = plays.alias(), days.alias()
    last_number = (
        sa.select(tried.c.number)
        .where(tried.c.user_id == user_id, tried.c.guild_id == days.c.guild_id)
        .where(tried.c.number < days.c.number, tried.c.streak > 0)
        .order_by(tried.c.number.desc())
        .limit(1)
        .correlate(days)
        .scalar_subquery()
    )
    last = plays.alias()
    away = sa.exists().where(
        holidays.c.user_id == user_id,
        holidays.c.since < between.c.closes_at,
        holidays.c.until > between.c.opens_at,
    )
    missed = sa.exists().where(
        between.c.guild_id == last.c.guild_id,
        between.c.number > last.c.number,
        between.c.number < days.c.number,
        ~between.c.excused,
        ~away.correlate(between),
    )
    streak = (
        sa.select(last.c.streak)
        .where(last.c.user_id == user_id, last.c.guild_id == days.c.guild_id)
        .where(last.c.number == last_number, ~missed.correlate(last, days))
        .correlate(days)
    )
    return sa.func.coalesce(streak.scalar_subquery(), 0)


_STREAK = sa.select(streak_as_it_opened(sa.bindparam("who", type_=sa.BigInteger))).where(
    days.c.key == sa.bindparam("wanted")
)


def _on(day: Day) -> sa.ColumnElement[bool]:
    return (plays.c.guild_id == day.guild_id) & (plays.c.number == day.number)


def _used_try(guild_id: int, salt: str | None, user_id: int) -> dict[str, Any]:
    return {"guild_id": guild_id, "member_hash": sha256(f"{salt}:{user_id}".encode()).hexdigest()}


def _named(top: sa.Select[Any]) -> sa.Select[Any]:
    best = top.limit(sa.bindparam("most")).subquery()
    theirs = (names.c.guild_id == _GUILD) & (names.c.user_id == best.c.user_id)
    name, username = (sa.func.coalesce(column, "") for column in (names.c.name, names.c.username))
    return (
        sa.select(best.c.user_id, name, username, best.c.points)
        .outerjoin_from(best, names, theirs)
        .order_by(best.c.points.desc(), best.c.finished_at, best.c.user_id)
    )


def _best_days() -> sa.Select[Any]:
    counted, worst = (sa.bindparam(name, type_=sa.Integer) for name in ("counted", "worst"))
    above_worst = plays.c.score - days.c.par - worst
    rank = sa.func.row_number().over(partition_by=plays.c.user_id, order_by=above_worst.desc())
    same_day = (days.c.guild_id == plays.c.guild_id) & (days.c.number == plays.c.number)
    scores = (
        sa.select(plays.c.user_id, plays.c.finished_at, rank.label("nth"))
        .add_columns(sa.case((above_worst > 0, above_worst), else_=0).label("gain"))
        .join_from(plays, days, same_day)
        .where(plays.c.guild_id == _GUILD, plays.c.number.between(sa.bindparam("first"), _DAY))
        .where(_FINISHED, days.c.par.is_not(None))
        .subquery()
    )
    points = (sa.func.sum(scores.c.gain) + counted * worst).label("points")
    finished_at = sa.func.max(scores.c.finished_at).label("finished_at")
    return (
        sa.select(scores.c.user_id, points, finished_at)
        .where(scores.c.nth <= counted)
        .group_by(scores.c.user_id)
        .order_by(points.desc(), finished_at)
    )


# Built once: at a crowded midnight, building them would cost more than running them.
_GUILD, _DAY = sa.bindparam("guild", type_=sa.BigInteger), sa.bindparam("day", type_=sa.Integer)
_RESULTS = (plays.c.guild_id == _GUILD) & (plays.c.number == _DAY) & _FINISHED
_PLACE = sa.select(
    sa.func.count().filter(plays.c.score > sa.bindparam("score")) + 1, sa.func.count()
).where(_RESULTS)
_BEST = _named(
    sa.select(plays.c.user_id, plays.c.score.label("points"), plays.c.finished_at)
    .where(_RESULTS)
    .order_by(plays.c.score.desc(), plays.c.finished_at)
)
_BEST_SINCE = _named(_best_days())


class PlayStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, day: Day, user_id: int) -> Play | None:
        rows = await self._database.read(plays.select().where(_on(day)).filter_by(user_id=user_id))
        return Play(**rows[0]._asdict()) if rows else None

    async def has_used_try(self, day: Day, user_id: int) -> bool:
        """Whether they played this open day, and then asked to be forgotten."""
        query = used_tries.select().filter_by(**_used_try(day.guild_id, day.salt, user_id))
        return bool(await self._database.read(query))

    async def begin(self, play: Play, name: str, username: str) -> None:
        """Nothing happens to a play that has begun already."""
        insert = self._database.insert
        named = {"name": name, "username": username}
        async with self._database.transaction() as connection:
            await connection.execute(insert(plays).values(vars(play)).on_conflict_do_nothing())
            if play.guild_id != NO_SERVER:
                await connection.execute(
                    insert(names)
                    .values(guild_id=play.guild_id, user_id=play.user_id, **named)
                    .on_conflict_do_update(index_elements=["guild_id", "user_id"], set_=named)
                )

    async def rename(self, guild_id: int, user_id: int, name: str, username: str) -> None:
        """It reads first, as a name seldom changes and a write waits for the disk."""
        outdated = sa.and_(
            names.c.guild_id == guild_id,
            names.c.user_id == user_id,
            (names.c.name != name) | (names.c.username != username),
        )
        if await self._database.read(names.select().where(outdated)):
            update = names.update().where(outdated).values(name=name, username=username)
            await self._database.write(update)

    async def name_of(self, guild_id: int, user_id: int) -> tuple[str, str] | None:
        query = sa.select(names.c.name, names.c.username)
        rows = await self._database.read(query.filter_by(guild_id=guild_id, user_id=user_id))
        return (rows[0].name, rows[0].username) if rows else None

    async def advance(self, day: Day, before: Play, after: Play) -> bool:
        """False if another press came first. A first move and a score also need an open day."""
        moved = (
            plays.update()
            .where(_on(day), plays.c.user_id == before.user_id)
            .where(plays.c.moves == before.moves)
            .values(vars(after))
        )
        # The lock makes a result come wholly before the day's close, or not at all.
        still_open = sa.select(days.c.key).filter_by(key=day.key, closed=False).with_for_update()
        if not before.moves:  # this try may have begun just as their first was being forgotten
            used = _used_try(day.guild_id, day.salt, before.user_id)
            moved = moved.where(
                ~used_tries.select().filter_by(**used).exists(), still_open.exists()
            )
        if not after.is_finished:
            return bool(await self._database.write(moved))
        if after.score is None:  # they may have finished the next day's deal first
            following = {"guild_id": day.guild_id, "number": day.number + 1}
            then = plays.update().filter_by(**following, user_id=before.user_id).where(_FINISHED)
            then = then.values(streak=after.streak + 1)
        else:
            moved = moved.where(still_open.exists())
            then = days.update().filter_by(key=day.key, played=False)
            then = then.values(played=True, version=days.c.version + 1)

        def finish(connection: sa.Connection) -> bool:
            if saved := connection.execute(moved).rowcount:
                connection.execute(then)
            return bool(saved)

        return await self._database.run(finish, atomic=True)

    async def set_shared(self, day: Day, user_id: int, shared: bool) -> bool:
        """Whether that is a change."""
        update = plays.update().where(_on(day)).filter_by(user_id=user_id, shared=not shared)
        return bool(await self._database.write(update.values(shared=shared)))

    async def streak_before(self, day: Day, user_id: int) -> int:
        """That of their last result, unless they have missed a day since without an excuse."""
        rows = await self._database.read(_STREAK, {"wanted": day.key, "who": user_id})
        return int(rows[0][0]) if rows else 0

    async def place_of(self, day: Day, score: int) -> Place:
        return Place(*(await self._read(_PLACE, day, score=score))[0])

    async def count(self, day: Day) -> int:
        """Of those who have finished."""
        return (await self.place_of(day, 0)).among

    async def best(self, day: Day, most: int) -> list[Entry]:
        """Among equals, whoever finished first comes first."""
        return [Entry(*row) for row in await self._read(_BEST, day, most=most)]

    async def best_since(
        self, day: Day, first: int, most: int, counted: int = 5, worst: int = -20
    ) -> list[Entry]:
        """By their `counted` best days against par, from day number `first` up to this day.

        A day without a score counts `worst`, and none counts less.
        """
        rows = await self._read(
            _BEST_SINCE, day, first=first, most=most, counted=counted, worst=worst
        )
        return [Entry(*row) for row in rows]

    async def _read(self, query: sa.Executable, day: Day, **values: int) -> Sequence[Any]:
        return await self._database.read(query, {"guild": day.guild_id, "day": day.number} | values)

    async def note_holiday(
        self, user_id: int, now: datetime, until: datetime, joining: timedelta
    ) -> None:
        """A holiday that has not ended, or ended within `joining`, now lasts `until`."""
        theirs = holidays.c.user_id == user_id
        recent = holidays.update().where(theirs, holidays.c.until > now - joining)
        new = self._database.insert(holidays).values(user_id=user_id, since=now, until=until)
        async with self._database.transaction() as connection:
            if not (await connection.execute(recent.values(until=until))).rowcount and until > now:
                await connection.execute(new.on_conflict_do_nothing())
            old = holidays.delete().where(theirs, holidays.c.until < now - _HOLIDAYS_KEPT)
            await connection.execute(old)

    async def forget(self, user_id: int) -> bool:
        """Whether anything was stored. A try at a day that is still open stays used."""
        # Deleting comes first, so that no first move can slip in between the look and the delete.
        theirs = plays.delete().filter_by(user_id=user_id)
        gone = theirs.returning(plays.c.guild_id, plays.c.number, plays.c.moves)
        async with self._database.transaction() as connection:
            played = (await connection.execute(gone)).all()
            newest = {guild_id: (number, moves) for guild_id, number, moves in sorted(played)}
            for guild_id, (number, moves) in newest.items():
                open_day = sa.select(days.c.salt).filter_by(guild_id=guild_id, number=number)
                if moves and (salt := await connection.scalar(open_day.filter_by(closed=False))):
                    used = _used_try(guild_id, salt, user_id)
                    insert = self._database.insert(used_tries).values(used)
                    await connection.execute(insert.on_conflict_do_nothing())
            deletes = (t.delete().filter_by(user_id=user_id) for t in (names, holidays))
            return any([played, *[(await connection.execute(each)).rowcount for each in deletes]])
