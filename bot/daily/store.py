"""Days and members' tries in the database, which settles every race."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from bot.chat.model import Member
from bot.daily import rules
from bot.daily.model import DailyHistory, Day, Entry, Play, Scorecard, Standings
from bot.daily.schema import days, holidays, names, plays, used_tries
from bot.runtime.saving import Saved
from bot.settings.schema import people
from bot.storage.database import Database
from bot.storage.model import NO_SERVER
from bot.text import phrase

_HOLIDAYS_KEPT = timedelta(days=365)
_DAYS_SEARCHED = 90
"""How far back the latest daily scores are looked for, in tries."""

# Built once, for a crowded midnight.
_UP_TO = (days.c.guild_id == sa.bindparam("guild")) & (days.c.number <= sa.bindparam("last"))
_LATEST = days.select().where(_UP_TO).order_by(days.c.number.desc())
_LAST_PLAYED = _LATEST.where(days.c.played).limit(1)
_LAST_SHARED = _LAST_PLAYED.where(days.c.shared_in.is_not(None))
_CLOSING_TIMES = _LATEST.with_only_columns(days.c.closes_at).limit(sa.bindparam("most"))
_ADD = days.insert()
_SAME_DAY = (days.c.guild_id == plays.c.guild_id) & (days.c.number == plays.c.number)
_FREE_TRIES = used_tries.delete().where(used_tries.c.guild_id == sa.bindparam("guild"))


class DayStore(Saved[Day]):
    kind, table = Day, days
    gone = phrase("That game is no longer here. `/drops daily` shows today's deal.")

    def set_timer(self, day: Day, now: datetime) -> None:
        rules.set_timer(day, now)

    async def commit(self, day: Day, following: Sequence[Day] = ()) -> None:
        """With the days that follow it, if it has just closed. Raises Conflict."""
        for each in (day, *following):
            self.set_timer(each, self.now())
        opened = [(_ADD, self.row(self.as_stored(each))) for each in following]
        await self.save(day, [*opened, (_FREE_TRIES, {"guild": day.guild_id})] if opened else ())

    async def numbered(self, guild_id: int, number: int) -> Day | None:
        return await self._first(days.select().filter_by(guild_id=guild_id, number=number))

    async def newest(self, guild_id: int) -> Day | None:
        query = days.select().filter_by(guild_id=guild_id).order_by(days.c.number.desc())
        return await self._first(query.limit(1))

    async def played_before(self, day: Day, and_shared: bool) -> Day | None:
        """The last earlier day that anybody finished."""
        query = _LAST_SHARED if and_shared else _LAST_PLAYED
        return await self._first(query, guild=day.guild_id, last=day.number - 1)

    async def closing_times(self, day: Day, most: int) -> list[datetime]:
        """Of this day and those just before it."""
        values = {"guild": day.guild_id, "last": day.number, "most": most}
        return [row.closes_at for row in await self._database.read(_CLOSING_TIMES, values)]

    async def with_timers(self) -> list[Day]:
        """Every day that is being played or watched, or that owes its summary."""
        return await self._load(days.select().where(days.c.due_at.is_not(None)))

    async def owing_with(self, user_id: int) -> list[Day]:
        """The days that this account has played, and that still owe a post."""
        query = days.select().join(plays, _SAME_DAY).where(plays.c.user_id == user_id)
        return await self._load(query.where(days.c.outbox != []))

    async def set_par(self, key: str, par: int) -> None:
        update = days.update().filter_by(key=key, par=None)
        await self._database.write(update.values(par=par, version=days.c.version + 1))


_FINISHED = plays.c.score.is_not(None)


def _streak_as_it_opened() -> sa.Select[Any]:
    """That of the member's last finished try, unless they missed a day since.

    A day that is excused, or on which they were away, is not missed.
    """
    user_id = sa.bindparam("who", type_=sa.BigInteger)
    tried, between, last = plays.alias(), days.alias(), plays.alias()
    last_number = (
        sa.select(tried.c.number)
        .where(tried.c.user_id == user_id, tried.c.guild_id == days.c.guild_id)
        .where(tried.c.number < days.c.number, tried.c.streak > 0)
        .order_by(tried.c.number.desc())
        .limit(1)
        .correlate(days)
        .scalar_subquery()
    )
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
    wanted = days.c.key == sa.bindparam("wanted")
    return sa.select(sa.func.coalesce(streak.scalar_subquery(), 0)).where(wanted)


def _on(day: Day) -> sa.ColumnElement[bool]:
    return (plays.c.guild_id == day.guild_id) & (plays.c.number == day.number)


def _used_try(guild_id: int, salt: str | None, user_id: int) -> dict[str, Any]:
    return {"guild_id": guild_id, "member_hash": sha256(f"{salt}:{user_id}".encode()).hexdigest()}


def _ranked(results: sa.Subquery, *best_first: sa.ColumnElement[Any]) -> sa.Select[Any]:
    """Entries: the top, and then those who shared. Among equals, the first to finish leads."""
    place = sa.func.rank().over(order_by=best_first)
    nth = sa.func.row_number().over(order_by=(*best_first, *results.c["finished_at", "user_id"]))
    ranked = sa.select(results, place.label("place"), nth.label("nth")).subquery()
    theirs = (names.c.guild_id == _GUILD) & (names.c.user_id == ranked.c.user_id)
    name, username = (sa.func.coalesce(column, "") for column in (names.c.name, names.c.username))
    return (
        sa.select(ranked.c.user_id, name, username, *ranked.c["place", "points", "stars"])
        .add_columns(people.c.animal)
        .outerjoin_from(ranked, names, theirs)
        .outerjoin(people, people.c.id == ranked.c.user_id)
        .where((ranked.c.nth <= rules.TOP) | ranked.c.shared)
        .order_by(ranked.c.nth)
        .limit(rules.TOP + rules.MOST_SHARED)
    )


def _stars(par: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
    return 1 + sa.cast(plays.c.won, sa.Integer) + sa.cast(plays.c.score >= par, sa.Integer)


def _best_of_day() -> sa.Select[Any]:
    figures = plays.c.score.label("points"), _stars(sa.bindparam("par")).label("stars")
    day = sa.select(*plays.c["user_id", "finished_at", "shared"], *figures).where(_RESULTS)
    results = day.subquery()
    return _ranked(results, results.c.points.desc())


def _best_of_week() -> sa.Select[Any]:
    results = (
        sa.select(
            plays.c.user_id,
            sa.func.max(plays.c.finished_at).label("finished_at"),
            sa.false().label("shared"),
            sa.func.sum(plays.c.score - days.c.par).label("points"),
            sa.func.sum(_stars(days.c.par)).label("stars"),
        )
        .join_from(plays, days, _SAME_DAY)
        .where(plays.c.guild_id == _GUILD, plays.c.number.between(sa.bindparam("first"), _DAY))
        .where(_FINISHED, days.c.par.is_not(None))
        .group_by(plays.c.user_id)
        .subquery()
    )
    return _ranked(results, results.c.stars.desc(), results.c.points.desc())


def _seen_by_the_server(tried: sa.Subquery, top: int) -> sa.ColumnElement[bool]:
    """A result that was shared, or named in its day's standings."""
    named = (
        sa.select(plays.c.user_id)
        .where(plays.c.guild_id == tried.c.guild_id, plays.c.number == tried.c.number)
        .where(_FINISHED)
        .order_by(plays.c.score.desc(), plays.c.finished_at)
        .limit(top)
        .correlate(tried)
    )
    return tried.c.shared | tried.c.user_id.in_(named)


# Built once: at a crowded midnight, building them would cost more than running them.
_GUILD, _DAY = sa.bindparam("guild", type_=sa.BigInteger), sa.bindparam("day", type_=sa.Integer)
_RESULTS = (plays.c.guild_id == _GUILD) & (plays.c.number == _DAY) & _FINISHED
_PLACE = sa.select(
    sa.func.count().filter(plays.c.score > sa.bindparam("score")) + 1, sa.func.count()
).where(_RESULTS)
_STREAK = _streak_as_it_opened()
_BEST, _BEST_BETWEEN = _best_of_day(), _best_of_week()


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

        def write(connection: sa.Connection) -> None:
            connection.execute(insert(plays).values(vars(play)).on_conflict_do_nothing())
            if play.guild_id != NO_SERVER:
                connection.execute(
                    insert(names)
                    .values(guild_id=play.guild_id, user_id=play.user_id, **named)
                    .on_conflict_do_update(index_elements=["guild_id", "user_id"], set_=named)
                )

        await self._database.run(write, atomic=True)

    async def rename(self, guild_id: int, member: Member) -> None:
        """It reads first, as a name seldom changes and a write waits for the disk."""
        if await self.known_as(guild_id, member.id) not in (None, member):
            update = names.update().filter_by(guild_id=guild_id, user_id=member.id)
            await self._database.write(update.values(name=member.name, username=member.username))

    async def known_as(self, guild_id: int, user_id: int) -> Member | None:
        query = sa.select(names.c.name, names.c.username)
        rows = await self._database.read(query.filter_by(guild_id=guild_id, user_id=user_id))
        return Member(user_id, *rows[0]) if rows else None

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

    async def note_shared(self, day: Day, user_id: int, channel_id: int | None) -> None:
        theirs = plays.update().where(_on(day)).filter_by(user_id=user_id)
        await self._database.write(theirs.values(shared=True))
        await self._database.write(
            days.update().filter_by(key=day.key).values(shared_in=channel_id)
        )

    async def streak_before(self, day: Day, user_id: int) -> int:
        rows = await self._database.read(_STREAK, {"wanted": day.key, "who": user_id})
        return int(rows[0][0]) if rows else 0

    async def scorecard(self, day: Day, play: Play, par: int) -> Scorecard | None:
        """None for a try without a score."""
        if play.score is None:
            return None
        ((place, players),) = await self._read(_PLACE, day, score=play.score)
        return Scorecard(play.score, par, play.won, place, players, play.streak)

    async def standings(self, day: Day, par: int) -> Standings:
        ((_, players),) = await self._read(_PLACE, day, score=0)
        best = [Entry(*row) for row in await self._read(_BEST, day, par=par)]
        return Standings(day, par, players, best[: rules.TOP], best[rules.TOP :])

    async def best_between(self, day: Day, first: int, last: int) -> list[Entry]:
        """By stars and then by points against par, over these days of the same server."""
        return [Entry(*row) for row in await self._read(_BEST_BETWEEN, day, first=first, day=last)]

    async def _read(self, query: sa.Executable, day: Day, /, **values: int) -> Sequence[Any]:
        return await self._database.read(query, {"guild": day.guild_id, "day": day.number} | values)

    async def history(self, today: Day, user_id: int, most: int, top: int | None) -> DailyHistory:
        """With `top`, the places that standings show, it holds only what the server could see."""
        last = today.number if top is None else today.number - 1
        finished = plays.select().filter_by(guild_id=today.guild_id, user_id=user_id)
        finished = finished.where(plays.c.number <= last, plays.c.streak > 0)
        newest = await self._tries(finished.order_by(plays.c.number.desc()), _DAYS_SEARCHED, top)
        if not newest:
            return DailyHistory()
        (longest,) = await self._tries(finished.order_by(plays.c.streak.desc()), 1, top)
        shown = [t for t in newest if t.seen and t.score is not None and t.par is not None][:most]
        if newest[0].number == today.number:
            streak = newest[0].streak
        else:
            streak = await self.streak_before(today, user_id)
        played = None
        if top is None:
            counted = finished.with_only_columns(sa.func.count())
            played = (await self._database.read(counted))[0][0]
        return DailyHistory(
            [t.score - t.par for t in reversed(shown)],
            played,
            streak if newest[0].seen else None,
            longest.streak if longest.seen else None,
        )

    async def _tries(self, ordered: sa.Select[Any], most: int, top: int | None) -> list[Any]:
        """With each day's par, the newest first."""
        tried = ordered.limit(most).subquery()
        seen = sa.true() if top is None else _seen_by_the_server(tried, top)
        same_day = (days.c.guild_id == tried.c.guild_id) & (days.c.number == tried.c.number)
        query = (
            sa.select(tried.c.number, tried.c.score, tried.c.streak, days.c.par, seen.label("seen"))
            .join_from(tried, days, same_day)
            .order_by(tried.c.number.desc())
        )
        return list(await self._database.read(query))

    async def note_holiday(self, user_id: int, now: datetime, until: datetime) -> None:
        """Holidays with no room for a day between them are kept as one."""
        theirs = holidays.c.user_id == user_id
        recent = holidays.update().where(theirs, holidays.c.until > now - rules.SHORTEST)
        new = self._database.insert(holidays).values(user_id=user_id, since=now, until=until)

        def write(connection: sa.Connection) -> None:
            if not connection.execute(recent.values(until=until)).rowcount and until > now:
                connection.execute(new.on_conflict_do_nothing())
            old = holidays.delete().where(theirs, holidays.c.until < now - _HOLIDAYS_KEPT)
            connection.execute(old)

        await self._database.run(write, atomic=True)

    async def forget(self, user_id: int) -> bool:
        """Whether anything was stored. A try at a day that is still open stays used."""
        # Only what is locked is deleted, so no first move can slip in between the look and that.
        theirs = sa.select(*plays.c["guild_id", "number", "moves"]).filter_by(user_id=user_id)

        def write(connection: sa.Connection) -> bool:
            played = connection.execute(theirs.with_for_update()).all()
            newest = {guild_id: (number, moves) for guild_id, number, moves in sorted(played)}
            for guild_id, (number, moves) in newest.items():
                here = plays.delete().filter_by(guild_id=guild_id, user_id=user_id)
                connection.execute(here.where(plays.c.number <= number))
                open_day = sa.select(days.c.salt).filter_by(guild_id=guild_id, number=number)
                if moves and (salt := connection.scalar(open_day.filter_by(closed=False))):
                    used = _used_try(guild_id, salt, user_id)
                    insert = self._database.insert(used_tries).values(used)
                    connection.execute(insert.on_conflict_do_nothing())
            deletes = (t.delete().filter_by(user_id=user_id) for t in (names, holidays))
            return any([played, *[connection.execute(each).rowcount for each in deletes]])

        return await self._database.run(write, atomic=True)
