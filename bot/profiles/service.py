"""Gathering a person's profile on one server."""

from collections.abc import Sequence

from bot.chat.model import Member
from bot.chat.services import Feature, Services
from bot.daily import rules
from bot.daily.service import Daily
from bot.leagues.service import Leagues
from bot.profiles.model import Profile
from bot.profiles.picture import MOST_BARS
from bot.profiles.store import ProfileStore
from bot.settings.store import PeopleStore


class Profiles(Feature):
    def __init__(self, services: Services) -> None:
        self.store = ProfileStore(services.database)
        self._people = services[PeopleStore]
        self._daily = services[Daily]
        self._leagues = services[Leagues]

    async def of(
        self, guild_id: int, member: Member, ratings: Sequence[int], reader: int | None
    ) -> Profile:
        """`reader` is None for a whole channel."""
        who, own = member.id, reader == member.id
        return Profile(
            member,
            await self.store.totals(guild_id, who),
            ratings,
            await self._daily.history(guild_id, who, MOST_BARS, own),
            await self.store.against_computers(guild_id, who, rules.GAME),
            await self._leagues.titles(guild_id, who),
            None if own or reader is None else await self.store.between(guild_id, who, reader),
            await self._people.animal(who),
        )
