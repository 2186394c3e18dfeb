"""One command or press: who made it, and where."""

from dataclasses import dataclass
from datetime import datetime

import discord

from bot.chat import internals
from bot.chat.model import Member, Venue
from bot.chat.services import Services
from bot.settings.model import Preferences
from bot.settings.store import PeopleStore, ServerStore
from bot.storage.model import NO_SERVER
from bot.tables.runner import Cause, TableRunner
from bot.tables.service import Tables
from bot.text.catalogues import language_for
from bot.text.markup import one_line
from bot.text.names import readable_name

_MODERATING = discord.Permissions(
    administrator=True,
    manage_guild=True,
    manage_channels=True,
    manage_messages=True,
    moderate_members=True,
)


def member_of(user: discord.User | discord.Member) -> Member:
    return Member(user.id, readable_name(user.display_name, user.name), one_line(user.name))


def discord_language(interaction: discord.Interaction) -> str:
    return language_for(interaction.locale.value)


@dataclass
class Request(Cause):
    services: Services
    interaction: discord.Interaction
    renamed: bool = False
    """A table knew the member by an older name."""
    person: Preferences | None = None
    """The member's settings, if they were read along with something else."""

    def now(self) -> datetime:
        return self.services.now()

    @property
    def tables(self) -> Tables:
        return self.services[Tables]

    @property
    def runner(self) -> TableRunner:
        return self.services[TableRunner]

    @property
    def member(self) -> Member:
        return member_of(self.interaction.user)

    @property
    def moderator(self) -> Member | None:
        """The member, if they are one here."""
        moderates = self.interaction.permissions.value & _MODERATING.value
        return self.member if moderates and self.interaction.guild_id else None

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def guild_id(self) -> int:
        """NO_SERVER in a DM, and in a server without the bot."""
        guild_id = self.interaction.guild_id
        has_bot = guild_id and self.interaction.client.get_guild(guild_id) and not self._only_user
        return guild_id if guild_id and has_bot else NO_SERVER

    @property
    def venue(self) -> Venue:
        """Where a game that is opened here would be."""
        interaction = self.interaction
        in_bots_dm = interaction.guild_id is None and not interaction.context.private_channel
        can_post = self.guild_id != NO_SERVER or (in_bots_dm and not self._only_user)
        return Venue.CHANNEL if can_post else Venue.REPLIES

    @property
    def by_user_install(self) -> bool:
        """Whether someone's own install allows it. Whoever presses a button need not have one."""
        return internals.installs_behind(self.interaction).user

    @property
    def _only_user(self) -> bool:
        return self.by_user_install and not internals.installs_behind(self.interaction).guild

    async def language(self) -> str:
        """For what only this member sees."""
        person = self.table.preferences.get(self.member.id) if self.table else self.person
        person = person or await self.services[PeopleStore].preferences(self.member.id)
        return person.language or discord_language(self.interaction)

    async def public_language(self) -> str:
        """For a new game, or a post that everyone here reads."""
        server = await self.services[ServerStore].settings(self.guild_id)
        spoken = self.interaction.guild_locale
        # Only Community servers can set a language. Discord calls all the others American.
        if spoken not in (None, discord.Locale.american_english) and not server.language_chosen:
            return language_for(str(spoken))
        return await self.language() if self.guild_id == NO_SERVER else server.language
