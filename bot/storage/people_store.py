"""A person's settings, and their results across games."""

from dataclasses import asdict
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.models import (
    SEATLESS,
    UNFINISHED,
    Preferences,
    Presence,
    RatedPlace,
    Status,
    Venue,
)
from bot.storage.rows import PREFERENCE_COLUMNS
from bot.storage.schema import games, people, seats

_HAS_RESULT = (games.c.status == Status.FINISHED) | (
    (games.c.status == Status.ENDED) & games.c.rated & games.c.stays_rated
)


class Totals(NamedTuple):
    game: str
    mode: str | None
    played: int
    won: int
    best: int | None
    left: int = 0


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        query = sa.select(*people.c[PREFERENCE_COLUMNS]).where(people.c.id == user_id)
        rows = await self._database.read(query)
        return Preferences(*rows[0]) if rows else Preferences()

    async def update(self, user_id: int, **changes: Any) -> None:
        insert = self._database.insert(people).values(id=user_id, **asdict(Preferences(**changes)))
        await self._database.write(
            insert.on_conflict_do_update(index_elements=["id"], set_=changes)
        )

    async def forget(self, user_id: int) -> bool:
        """Whether they had any settings."""
        return bool(await self._database.write(people.delete().where(people.c.id == user_id)))

    async def forget_results(self, user_id: int, instead: str) -> bool:
        """Take a person out of all closed games at once, and delete their private ones."""
        theirs = games.c.key.in_(sa.select(seats.c.game_key).where(seats.c.user_id == user_id))
        closed = games.c.status.not_in(UNFINISHED)
        seatless = seats.c.presence.in_(SEATLESS)
        anonymous = {
            "user_id": None,
            "username": "",
            "name": sa.case((seats.c.guest, seats.c.name), else_=instead),
            "presence": sa.case((seatless, seats.c.presence), else_=Presence.LEFT.value),
        }
        in_closed_game = sa.exists().where(games.c.key == seats.c.game_key, closed)
        statements = (
            games.delete().where(theirs, games.c.venue == Venue.PRIVATE),
            games.update()
            .where(theirs, closed, games.c.host_id == user_id)
            .values(host_id=None, version=games.c.version + 1),
            seats.update().where(seats.c.user_id == user_id, in_closed_game).values(anonymous),
        )
        async with self._database.transaction() as connection:
            return any([(await connection.execute(each)).rowcount for each in statements])

    async def rename(self, user_id: int, guild_id: int, name: str, username: str) -> bool:
        """Whether any game knew them by another name. Nicknames belong to one server."""
        outdated = (seats.c.name != name) | (seats.c.username != username)
        here = sa.exists().where(games.c.key == seats.c.game_key, games.c.guild_id == guild_id)
        theirs = seats.update().where(seats.c.user_id == user_id, ~seats.c.guest, outdated, here)
        return bool(await self._database.write(theirs.values(name=name, username=username)))

    async def totals(self, user_id: int, guild_id: int) -> list[Totals]:
        """A game that one left counts, but what the seat did afterwards does not."""
        # Someone who ended a rated game kept their seat, but is placed behind every seat.
        every = seats.alias()
        last_place = sa.select(sa.func.count()).where(
            every.c.game_key == seats.c.game_key, every.c.presence.not_in(SEATLESS)
        )
        gave_up = sa.func.coalesce(seats.c.rated_place, 0) > last_place.scalar_subquery()
        stayed = (seats.c.presence == Presence.HERE) & ~gave_up
        played = sa.func.count(seats.c.game_key.distinct())
        had_seat = seats.c.presence.not_in((Presence.REMOVED, Presence.ACTED, Presence.HELPED))
        query = (
            sa.select(
                *(games.c.game, games.c.mode, played),
                sa.func.count().filter(seats.c.won & stayed),
                sa.func.max(seats.c.score).filter(stayed),
                played - sa.func.count().filter(stayed),
            )
            .join_from(seats, games)
            .where(seats.c.user_id == user_id, ~seats.c.guest, had_seat)
            .where(games.c.guild_id == guild_id, _HAS_RESULT, games.c.venue != Venue.PRIVATE)
            .group_by(games.c.game, games.c.mode)
            .order_by(games.c.game, games.c.mode.desc())
        )
        return [Totals(*row) for row in await self._database.read(query)]

    async def rated_places(
        self, guild_id: int, game: str, most: int, until: datetime | None = None
    ) -> list[RatedPlace]:
        """The rated players of a server's last `most` rated games, oldest first."""
        recent = (
            sa.select(games.c.key, games.c.moved_at, games.c.message_id)
            .where(games.c.guild_id == guild_id, games.c.game == game, _HAS_RESULT, games.c.rated)
            .where(sa.true() if until is None else games.c.moved_at <= until)
            .order_by(games.c.moved_at.desc())
            .limit(most)
            .subquery()
        )
        place = sa.func.coalesce(seats.c.rated_place, seats.c.place)  # schema 0001 had only one
        query = (
            sa.select(seats.c.game_key, seats.c.user_id, seats.c.name, place, seats.c.username)
            .join(recent, recent.c.key == seats.c.game_key)
            .where(~seats.c.newcomer, place.is_not(None))
            .order_by(recent.c.moved_at, recent.c.message_id, seats.c.game_key, seats.c.number)
        )
        return [RatedPlace(*row) for row in await self._database.read(query)]
