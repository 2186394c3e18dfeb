"""What people and servers have chosen, as the core and the other features ask for it."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.chat.services import Feature, Services
from bot.settings.model import Preferences
from bot.settings.store import PeopleStore, ServerStore


class Chosen(Feature):
    def __init__(self, services: Services) -> None:
        self._people = services.add(PeopleStore(services.database))
        self._servers = services.add(ServerStore(services.database, services.gateway.language_of))
        services.choices = self
        self.on_change: list[Callable[[int, Preferences], Awaitable[None]]] = []
        """Each is told whose settings have changed, and what they were before."""

    async def update(self, user_id: int, **changes: Any) -> Preferences:
        old = await self._people.preferences(user_id)
        if not changes:
            return old
        await self._people.update(user_id, **changes)
        for follow in self.on_change:
            await follow(user_id, old)
        return await self._people.preferences(user_id)

    async def forget(self, user_id: int) -> bool:
        return await self._people.forget(user_id)

    async def language_of(self, user_id: int) -> str | None:
        return (await self._people.preferences(user_id)).language

    async def language_on(self, guild_id: int) -> str | None:
        server = await self._servers.settings(guild_id)
        return server.language if server.language_chosen else None

    async def is_blocked(self, guild_id: int, user_id: int) -> bool:
        return await self._servers.is_blocked(guild_id, user_id)
