"""Gathering a person's profile on one server."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.model import Member
from bot.chat.services import Feature, Services
from bot.daily import game
from bot.daily.results import TOP
from bot.daily.service import Daily
from bot.leagues.model import Title
from bot.leagues.service import Leagues
from bot.profiles.picture import MOST_BARS
from bot.profiles.store import DailyHistory, ProfileStore, Record, Totals
from bot.settings.store import PeopleStore


class Profile(NamedTuple):
    member: Member
    totals: Sequence[Totals]
    ratings: Sequence[int]
    """From the start, and after each rated game. Empty without one."""
    daily: DailyHistory
    computers: dict[str, Record]
    titles: Sequence[Title]
    readers_record: Record | None = None
    """Against this member, where somebody else reads it."""

    @property
    def is_empty(self) -> bool:
        return not (self.totals or self.daily.latest or self.titles)


class Profiles(ProfileStore, Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services.database)
        self._people = services[PeopleStore]
        self._daily = services[Daily]
        self._leagues = services[Leagues]

    async def of(
        self, guild_id: int, member: Member, ratings: Sequence[int], reader: int | None
    ) -> Profile:
        """`reader` is None for a whole channel. Only the member reads what the server could not."""
        who, own = member.id, reader == member.id
        history = DailyHistory([], None, None, None)
        if today := await self._daily.today(guild_id):
            streak = await self._daily.plays.streak_before(today, who)
            history = await self.daily(today, who, streak, MOST_BARS, None if own else TOP)
        return Profile(
            member,
            await self._people.totals(who, guild_id),
            ratings,
            history,
            await self.against_computers(guild_id, who, game.GAME),
            await self._leagues.titles(guild_id, who),
            None if own or reader is None else await self.between(guild_id, reader, who),
        )
