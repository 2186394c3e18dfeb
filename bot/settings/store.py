"""People's and servers' settings, and the members whom a server has blocked."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, fields, replace
from datetime import datetime
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from bot.chat.model import Venue
from bot.profiles.store import Totals
from bot.settings.model import Pace, Preferences, ServerSettings
from bot.settings.schema import blocks, people, servers
from bot.storage.database import Database
from bot.tables.model import SEATLESS, UNFINISHED, Presence, RatedPlace
from bot.tables.results import _HAS_RESULT, LAST
from bot.tables.schema import games, results, seats
from bot.text.catalogues import ENGLISH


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
            results.delete().where(results.c.user_id == user_id),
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
        count = sa.func.count()
        figures = count, count.filter(results.c.won), sa.func.max(results.c.score)
        query = (
            sa.select(*results.c["game", "mode"], *figures, count.filter(results.c.place == LAST))
            .filter_by(guild_id=guild_id, user_id=user_id)
            .group_by(results.c.game, results.c.mode)
            .order_by(results.c.game, results.c.mode.desc())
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

    async def names_in(self, game_keys: Collection[str]) -> dict[tuple[str, int], tuple[str, str]]:
        """Nicknames and usernames, by game and account."""
        query = sa.select(*seats.c["game_key", "user_id", "name", "username"])
        rows = await self._database.read(query.where(seats.c.game_key.in_(game_keys)))
        return {(key, who): (name, username) for key, who, name, username in rows}


PREFERENCE_COLUMNS = tuple(field.name for field in fields(Preferences))


_COLUMNS = tuple(field.name for field in fields(ServerSettings))
# Built once, as every summary asks.
_SETTINGS = sa.select(*servers.c[_COLUMNS]).where(servers.c.guild_id == sa.bindparam("wanted"))


def member_hash(guild_id: int, user_id: int) -> str:
    return sha256(f"{guild_id}:{user_id}".encode()).hexdigest()


class ServerStore:
    def __init__(
        self, database: Database, discord_language: Callable[[int], str] = lambda _: ENGLISH
    ) -> None:
        self._database = database
        self._discord_language = discord_language

    async def settings(self, guild_id: int) -> ServerSettings:
        rows = await self._database.read(_SETTINGS, {"wanted": guild_id})
        stored = ServerSettings(*rows[0]) if rows else ServerSettings()
        language = stored.language if stored.language_chosen else self._discord_language(guild_id)
        return replace(stored, pace=Pace(stored.pace), language=language)

    async def update(self, guild_id: int, **changes: Any) -> None:
        if "language" in changes:
            changes["language_chosen"] = True
        await self._upsert(guild_id, changes, sa.true())

    async def claim_welcome(self, guild_id: int) -> bool:
        """True once for each server."""
        return bool(await self._upsert(guild_id, {"welcomed": True}, ~servers.c.welcomed))

    async def _upsert(
        self, guild_id: int, changes: dict[str, Any], only_if: sa.ColumnElement[bool]
    ) -> int:
        row = {"guild_id": guild_id, **asdict(ServerSettings(**changes))}
        insert = self._database.insert(servers).values(row)
        return await self._database.write(
            insert.on_conflict_do_update(index_elements=["guild_id"], set_=changes, where=only_if)
        )

    async def is_blocked(self, guild_id: int, user_id: int) -> bool:
        return bool(await self._database.read(blocks.select().where(_block(guild_id, user_id))))

    async def blocked_among(self, guild_id: int, user_ids: Iterable[int]) -> set[int]:
        query = sa.select(blocks.c.member_hash).where(blocks.c.guild_id == guild_id)
        hashes = {row.member_hash for row in await self._database.read(query)}
        return {who for who in user_ids if hashes and member_hash(guild_id, who) in hashes}

    async def block(self, guild_id: int, user_id: int) -> None:
        row = {"guild_id": guild_id, "member_hash": member_hash(guild_id, user_id)}
        await self._database.write(
            self._database.insert(blocks).values(row).on_conflict_do_nothing()
        )

    async def unblock(self, guild_id: int, user_id: int) -> bool:
        """Whether they were blocked."""
        return bool(await self._database.write(blocks.delete().where(_block(guild_id, user_id))))


def _block(guild_id: int, user_id: int) -> sa.ColumnElement[bool]:
    return (blocks.c.guild_id == guild_id) & (
        blocks.c.member_hash == member_hash(guild_id, user_id)
    )
