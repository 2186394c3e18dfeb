"""People's and servers' settings, and the members whom a server has blocked."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, fields, replace
from datetime import datetime
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from bot.settings.model import Pace, Preferences, ServerSettings
from bot.settings.rules import hours
from bot.settings.schema import blocks, people, servers
from bot.storage.database import Database
from bot.text.catalogues import ENGLISH

PREFERENCE_COLUMNS = tuple(field.name for field in fields(Preferences))
_SERVER_COLUMNS = tuple(field.name for field in fields(ServerSettings))
# Built once, as every summary asks.
_SETTINGS = sa.select(*servers.c[_SERVER_COLUMNS]).filter_by(guild_id=sa.bindparam("wanted"))


def member_hash(guild_id: int, user_id: int) -> str:
    return sha256(f"{guild_id}:{user_id}".encode()).hexdigest()


def _block(guild_id: int, user_id: int) -> dict[str, Any]:
    return {"guild_id": guild_id, "member_hash": member_hash(guild_id, user_id)}


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        query = sa.select(*people.c[PREFERENCE_COLUMNS]).where(people.c.id == user_id)
        rows = await self._database.read(query)
        return Preferences(*rows[0]) if rows else Preferences()

    async def _of_each(self, user_ids: Collection[int]) -> dict[int, Preferences]:
        query = sa.select(people.c.id, *people.c[PREFERENCE_COLUMNS])
        rows = await self._database.read(query.where(people.c.id.in_(user_ids)))
        unset = dict.fromkeys(user_ids, Preferences())
        return unset | {who: Preferences(*row) for who, *row in rows}

    async def reachable_among(self, user_ids: Collection[int], now: datetime) -> list[int]:
        """Those who may be notified, as they are neither away nor in their quiet hours."""
        each = await self._of_each(user_ids)
        return [who for who, person in each.items() if hours.is_reachable(person, now)]

    async def animal(self, user_id: int) -> str:
        return (await self.preferences(user_id)).animal_of(user_id)

    async def animals(self, user_ids: Collection[int]) -> dict[int, str]:
        each = await self._of_each(user_ids)
        return {who: person.animal_of(who) for who, person in each.items()}

    async def update(self, user_id: int, **changes: Any) -> None:
        insert = self._database.insert(people).values(id=user_id, **asdict(Preferences(**changes)))
        await self._database.write(
            insert.on_conflict_do_update(index_elements=["id"], set_=changes)
        )

    async def forget(self, user_id: int) -> bool:
        """Whether they had any settings."""
        return bool(await self._database.write(people.delete().where(people.c.id == user_id)))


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
        query = blocks.select().filter_by(**_block(guild_id, user_id))
        return bool(await self._database.read(query))

    async def blocked_among(self, guild_id: int, user_ids: Iterable[int]) -> set[int]:
        query = sa.select(blocks.c.member_hash).where(blocks.c.guild_id == guild_id)
        hashes = {row.member_hash for row in await self._database.read(query)}
        return {who for who in user_ids if hashes and member_hash(guild_id, who) in hashes}

    async def block(self, guild_id: int, user_id: int) -> None:
        insert = self._database.insert(blocks).values(_block(guild_id, user_id))
        await self._database.write(insert.on_conflict_do_nothing())

    async def unblock(self, guild_id: int, user_id: int) -> bool:
        """Whether they were blocked."""
        delete = blocks.delete().filter_by(**_block(guild_id, user_id))
        return bool(await self._database.write(delete))
