"""One command or press: who made it, where, and which handler answers it."""

from collections.abc import Awaitable, Callable
from datetime import datetime

import discord

from bot.chat import internals
from bot.chat.acknowledgement import Acknowledgement
from bot.chat.buttons import Press
from bot.chat.message import Message
from bot.chat.model import Member, Venue
from bot.chat.services import Services
from bot.storage.model import NO_SERVER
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


class Request:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.interaction = interaction
        self.ack = Acknowledgement(interaction, services.link)
        self.changed = False
        """Whether it has saved something."""
        self.posted = False
        """Whether its change has led to a post, or to a try at one."""
        self.renamed = False
        """Whether something that is stored may know the member by an older name."""
        self.afterwards: Callable[[], Awaitable[None]] | None = None
        """What is left to do once its handler has answered or refused."""
        self.warning: str | None = None
        """A last line for the reply, whatever that says."""
        self.postscript: Message | None = None
        """A line and a button that follow the reply, or stand in for none."""
        self.tip: Callable[[], Awaitable[str | None]] | None = None
        """Small print that is worth adding to a reply, but no reply of its own."""
        self._language: str | None = None

    def now(self) -> datetime:
        return self.services.now()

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

    @property
    def upload_limit(self) -> int:
        """In bytes. A member's own may be higher than the bot's."""
        return min(self.interaction.filesize_limit, discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES)

    def harmless_twice(self) -> None:
        """Let it save before it is acknowledged, although two processes may then both do so."""
        pressed = self.interaction.message
        # A user install's board is within reach only of the process that has acknowledged.
        if pressed is None or pressed.flags.ephemeral or self.venue is Venue.CHANNEL:
            self.ack.needs_claim = False

    def note_language(self, chosen: str | None) -> None:
        """The member's choice was read along with something else, which spares a look-up."""
        self._language = chosen or discord_language(self.interaction)

    async def language(self) -> str:
        """For what only this member sees."""
        me = self.interaction.user.id
        chosen = self._language or await self.services.choices.language_of(me)
        return chosen or discord_language(self.interaction)

    async def public_language(self) -> str:
        """For a new game, or a post that everyone here reads."""
        guild_id, spoken = self.guild_id, self.interaction.guild_locale
        if chosen := await self.services.choices.language_on(guild_id):
            return chosen
        # Only Community servers can set a language. Discord calls all the others American.
        if spoken not in (None, discord.Locale.american_english):
            return language_for(str(spoken))
        if guild_id == NO_SERVER:
            return await self.language()
        return self.services.gateway.language_of(guild_id)


Reply = Message | str | None
"""Always private. None is for a press whose effect shows in the channel."""
Handler = Callable[[Request, Press], Awaitable[Reply]]

HANDLERS: dict[str, Handler] = {}


def on_press(*actions: str) -> Callable[[Handler], Handler]:
    """Answer the buttons of these actions. Use the token only through `request.ack`."""

    def register(handler: Handler) -> Handler:
        for action in actions:
            if action in HANDLERS:
                raise ValueError(f"The action {action!r} has a handler already")
            HANDLERS[action] = handler
        return handler

    return register
