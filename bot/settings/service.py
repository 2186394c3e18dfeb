"""Settings as a feature."""

from typing import Self

from bot.chat.services import Feature, Services
from bot.settings.store import PeopleStore, ServerStore


class Choices(Feature):
    def __init__(self, services: Services) -> None:
        self._people = services.add(PeopleStore(services.database))
        services.add(ServerStore(services.database, services.gateway.language_of))

    @classmethod
    def build(cls, services: Services) -> Self:
        return cls(services)

    async def forget(self, user_id: int) -> bool:
        return await self._people.forget(user_id)
