"""What a profile is made from: a person's records against others, and their daily deals."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.daily.model import Day
from bot.daily.schema import days, plays
from bot.games import GAMES
from bot.storage.database import Database
from bot.tables.results import LAST, LEVELS
from bot.tables.schema import results

_DAYS_SEARCHED = 90
"""How far back the latest daily scores are looked for, in tries."""


class Record(NamedTuple):
    """How often a person finished ahead of an opponent, behind, and level."""

    won: int = 0
    lost: int = 0
    drawn: int = 0


class Finish(NamedTuple):
    game_key: str
    place: int | None
    """None for someone who did not play to the end."""
    won: bool


class DailyScore(NamedTuple):
    number: int
    score: int
    par: int


class DailyHistory(NamedTuple):
    latest: list[DailyScore]
    """Oldest first."""
    played: int | None
    streak: int | None
    best_streak: int | None
    """Each of these is None where the server could not know it."""


def _record(against: sa.ColumnElement[Any]) -> list[sa.ColumnElement[int]]:
    own = results.c.place
    return [sa.func.count().filter(each) for each in (own < against, own > against, own == against)]


def _of(guild_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (results.c.guild_id == guild_id) & (results.c.user_id == user_id)


def _seen_by_the_server(tried: sa.Subquery, top: int) -> sa.ColumnElement[bool]:
    """A result that was shared, or named in its day's standings."""
    named = (
        sa.select(plays.c.user_id)
        .where(plays.c.guild_id == tried.c.guild_id, plays.c.number == tried.c.number)
        .where(plays.c.score.is_not(None))
        .order_by(plays.c.score.desc(), plays.c.finished_at)
        .limit(top)
        .correlate(tried)
    )
    return tried.c.shared | tried.c.user_id.in_(named)


class ProfileStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def against_computers(self, guild_id: int, user_id: int, game: str) -> dict[str, Record]:
        """By level. Of several computers of one level, the best counts."""
        places = [results.c[level] for level in LEVELS]
        query = sa.select(*(count for place in places for count in _record(place))).where(
            _of(guild_id, user_id), results.c.game == game, sa.func.coalesce(*places).is_not(None)
        )
        (counts,) = await self._database.read(query)
        return {level: Record(*counts[3 * n : 3 * n + 3]) for n, level in enumerate(LEVELS)}

    async def between(self, guild_id: int, user_id: int, other_id: int) -> Record:
        """The first one's record, over the games in which the two competed."""
        other = results.alias()
        together = (
            (results.c.game == name) & results.c.mode.is_not_distinct_from(mode)
            for name, game in GAMES.items()
            for mode in game.rules.modes or [None]
            if game.rules.is_cooperative(mode)
        )
        query = (
            sa.select(*_record(other.c.place))
            .join_from(results, other, other.c.game_key == results.c.game_key)
            .where(_of(guild_id, user_id), other.c.user_id == other_id)
            .where(~sa.or_(sa.false(), *together))
        )
        return Record(*(await self._database.read(query))[0])

    async def finished(self, user_id: int, most: int) -> list[Finish]:
        """Their latest games on any server, the newest first."""
        query = sa.select(*results.c["game_key", "place", "won"]).filter_by(user_id=user_id)
        rows = await self._database.read(query.order_by(results.c.ended_at.desc()).limit(most))
        return [Finish(key, None if place == LAST else place, won) for key, place, won in rows]

    async def daily(
        self, today: Day, user_id: int, streak: int, most: int, top: int | None = None
    ) -> DailyHistory:
        """`streak` is theirs as today opened.

        With `top`, the places that standings show, it holds only what the server could see.
        """
        last = today.number if top is None else today.number - 1
        finished = plays.select().filter_by(guild_id=today.guild_id, user_id=user_id)
        finished = finished.where(plays.c.number <= last, plays.c.streak > 0)
        newest = await self._tries(finished.order_by(plays.c.number.desc()), _DAYS_SEARCHED, top)
        if not newest:
            return DailyHistory([], None, None, None)
        (longest,) = await self._tries(finished.order_by(plays.c.streak.desc()), 1, top)
        shown = [t for t in newest if t.seen and t.score is not None and t.par is not None][:most]
        if newest[0].number == today.number:
            streak = newest[0].streak
        played = None
        if top is None:
            counted = finished.with_only_columns(sa.func.count())
            played = (await self._database.read(counted))[0][0]
        return DailyHistory(
            [DailyScore(t.number, t.score, t.par) for t in reversed(shown)],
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


class Totals(NamedTuple):
    game: str
    mode: str | None
    played: int
    won: int
    best: int | None
    left: int = 0
