"""Building the Discord client, and giving it its cogs."""

import asyncio
import logging
from importlib import import_module
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import internals, places
from bot.chat.answering import answer
from bot.chat.command_sync import keep_syncing, sync_commands
from bot.chat.commands import CatalogueTranslator
from bot.chat.request import Reply, Request
from bot.chat.services import Services
from bot.cogs.admin import Admin
from bot.cogs.bunny import Bunny
from bot.cogs.events import Events
from bot.cogs.league import LeagueCog
from bot.config import Settings
from bot.daily.service import Daily
from bot.games import GAMES
from bot.leagues.service import Leagues
from bot.settings.service import Chosen
from bot.storage import application
from bot.storage.migrations import migrate, stored_revision
from bot.tables.feature import TablePlay
from bot.text import phrase

log = logging.getLogger(__name__)

FEATURES = (Chosen, TablePlay, Daily, Leagues)
"""Each may use those before it."""


class Bunnybot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, chance: Random) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.services = Services(self, settings, FEATURES, chance)
        self.tree.error(self._on_tree_error)
        self._syncing: asyncio.Task[None] | None = None
        self._closing_services: asyncio.Task[None] | None = None

    async def login(self, token: str) -> None:
        # A database that is in use is upgraded only once we know whose token this is.
        if await stored_revision(self.services.database.url) is None:
            await migrate(self.services.database.url)
        if self.settings.discord_api_base:
            internals.use_api_base(self.settings.discord_api_base)
        await super().login(token)

    async def setup_hook(self) -> None:
        gateway = self.services.gateway
        internals.tune_requests(self, gateway.gate, gateway.watch)
        await self._open_database()
        await self.add_commands()
        if (ids := await sync_commands(self, self.tree)) is None:
            self._syncing = asyncio.create_task(keep_syncing(self, self.tree, self._note_commands))
        else:
            self._note_commands(ids)
        self.services.scheduler.start()

    async def _open_database(self) -> None:
        """Before the gateway hears of us: a crash loop of logins there gets the token reset."""
        database = self.services.database
        ours = None if internals.is_simulated(self) else self.application_id
        if ours and ours != self.settings.new_application_id:
            servers = (guild.id async for guild in self.fetch_guilds(limit=None, with_counts=False))
            await application.require_own(database.url, ours, servers)
        await self.services.copies.notice(just_made=await migrate(database.url))
        if ours:
            await application.remember(database, ours)

    async def add_commands(self) -> None:
        """To the tree. Discord is not told yet."""
        if not self.cogs:
            kinds = [import_module(f"bot.cogs.{name}").Cog for name in GAMES]
            for kind in (*kinds, Bunny, LeagueCog, Admin):
                await self.add_cog(kind(self.services))
            await self.add_cog(Events(self, self.services))
        await self.tree.set_translator(CatalogueTranslator())

    def _note_commands(self, ids: dict[str, int]) -> None:
        self.services.api.command_ids = {
            command.qualified_name: ids[command.root_parent.name]
            for command in self.tree.walk_commands()
            if command.root_parent and command.root_parent.name in ids
        }

    async def connect(self, *, reconnect: bool = True) -> None:
        if self.settings.discord_api_base:
            await internals.use_gateway_of(self)
        await super().connect(reconnect=reconnect)

    @property
    def invite_link(self) -> str:
        return places.invite_link(self.application_id or 0)

    async def _on_tree_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For what fails before a handler runs, such as a command from an older version."""

        async def explain(request: Request) -> Reply:
            if isinstance(error, app_commands.TransformerError):
                return phrase(
                    "I cannot use one of those options. A player must be a member of this "
                    "server, and a channel one that I can see."
                )
            log.error("A command failed before it could run", exc_info=error)
            return phrase("That command has changed or is gone. `/bunny help` lists what I can do.")

        if interaction.type is discord.InteractionType.application_command:
            await answer(self.services, interaction, explain)

    async def close(self) -> None:
        """Safe to call twice."""
        if self._syncing:
            self._syncing.cancel()
        self._closing_services = self._closing_services or asyncio.create_task(
            self.services.close()
        )
        await self._closing_services
        try:
            await super().close()
        except AttributeError:  # discord.py cannot close a sharded client that never logged in
            await self.http.close()


def create_bot(settings: Settings | None = None, *, chance: Random | None = None) -> Bunnybot:
    """An unstarted client. It brings its database up to date before it joins the gateway."""
    return Bunnybot(settings or Settings(), chance or SystemRandom())
