"""Settings as a feature."""

from typing import Self

from bot.chat.services import Feature, Services
from bot.settings.store import PeopleStore, ServerStore


class Choices(Feature):
    def __init__(self, services: Services) -> None:
        self._people = services.add(PeopleStore(services.database))
        self._servers = services.add(ServerStore(services.database, services.gateway.language_of))

    @classmethod
    def build(cls, services: Services) -> Self:
        return cls(services)

    async def forget(self, user_id: int) -> bool:
        return await self._people.forget(user_id)

    async def language_of(self, user_id: int) -> str | None:
        return (await self._people.preferences(user_id)).language

    async def language_on(self, guild_id: int) -> str | None:
        server = await self._servers.settings(guild_id)
        return server.language if server.language_chosen else None

    async def is_blocked(self, guild_id: int, user_id: int) -> bool:
        return await self._servers.is_blocked(guild_id, user_id)
