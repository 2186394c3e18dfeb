"""A person's settings, and their results across games."""

from dataclasses import asdict
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.models import Preferences, Presence, Status
from bot.storage.rows import PREFERENCE_COLUMNS
from bot.storage.schema import games, people, seats


class Tally(NamedTuple):
    game: str
    mode: str | None
    played: int
    won: int
    best: int


class Placing(NamedTuple):
    game_key: str
    user_id: int | None
    name: str
    place: int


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

    async def tallies(self, user_id: int, guild_id: int) -> list[Tally]:
        wins = sa.func.count().filter(seats.c.won)
        query = (
            sa.select(games.c.game, games.c.mode, sa.func.count(), wins, sa.func.max(seats.c.score))
            .join_from(seats, games)
            .where(seats.c.user_id == user_id, ~seats.c.guest, seats.c.presence != Presence.LEFT)
            .where(games.c.guild_id == guild_id, games.c.status == Status.FINISHED)
            .group_by(games.c.game, games.c.mode)
            .order_by(games.c.game, games.c.mode.desc())
        )
        return [Tally(*row) for row in await self._database.read(query)]

    async def rated_placings(self, guild_id: int, game: str, most: int) -> list[Placing]:
        """The seats of a server's last `most` rated games, oldest first."""
        recent = (
            sa.select(games.c.key, games.c.moved_at)
            .where(games.c.guild_id == guild_id, games.c.game == game)
            .where(games.c.status == Status.FINISHED, games.c.rated)
            .order_by(games.c.moved_at.desc())
            .limit(most)
            .subquery()
        )
        query = (
            sa.select(seats.c.game_key, seats.c.user_id, seats.c.name, seats.c.place)
            .join(recent, recent.c.key == seats.c.game_key)
            .order_by(recent.c.moved_at, seats.c.game_key, seats.c.number)
        )
        return [Placing(*row) for row in await self._database.read(query)]
