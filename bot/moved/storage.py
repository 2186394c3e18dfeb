"""Results in their released shapes, and the removals that `TimerStore` kept."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.storage.models import NO_SERVER
from bot.storage.people_store import PeopleStore
from bot.storage.removal_store import RemovalStore
from bot.storage.schema import games
from bot.storage.timer_store import Shards, TimerStore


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


async def tallies(self: PeopleStore, user_id: int, guild_id: int) -> list[Tally]:
    """Without the games that the person left."""
    return [
        Tally(each.game, each.mode, each.played - each.left, each.won, each.best)
        for each in await self.totals(user_id, guild_id)
        if each.best is not None
    ]


async def rated_placings(self: PeopleStore, guild_id: int, game: str, most: int) -> list[Placing]:
    places = await self.rated_places(guild_id, game, most)
    return [Placing(each.game_key, each.user_id, each.name, each.place) for each in places]


async def guilds_with_games(self: TimerStore, shards: Shards) -> set[int]:
    query = sa.select(games.c.guild_id).distinct().where(shards.serve(games.c.guild_id))
    return {row.guild_id for row in await self._database.read(query)} - {NO_SERVER}


async def removed_guilds(self: TimerStore, shards: Shards) -> dict[int, datetime]:
    return await RemovalStore(self._database).removed_guilds(shards)


async def note_removal(self: TimerStore, guild_id: int, erase_at: datetime) -> None:
    await RemovalStore(self._database).note_removal(guild_id, erase_at)


async def cancel_removal(self: TimerStore, guild_id: int) -> None:
    await RemovalStore(self._database).cancel_removal(guild_id)


async def erase_guild(self: TimerStore, guild_id: int) -> None:
    await RemovalStore(self._database).erase_guild(guild_id)
