"""Building the Discord client and wiring its parts."""

import asyncio
import logging
from importlib import import_module

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat import places
from bot.chat.answering import Reply, answer
from bot.chat.ask import Ask
from bot.chat.command_sync import sync_commands
from bot.chat.desk import Desk
from bot.cogs.bunny import Bunny
from bot.cogs.events import Events
from bot.cogs.presses import Presses
from bot.components.deck_file import load_deck
from bot.config import Settings
from bot.games import GAMES
from bot.storage.migrations import migrate

log = logging.getLogger(__name__)


class Bunnybot(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30.0,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.desk = Desk(self, settings)
        if settings.deck_file:
            self.desk.components["drops"] = load_deck(settings.deck_file)
        self.tree.error(self._on_tree_error)
        self._closing_desk: asyncio.Task[None] | None = None

    async def login(self, token: str) -> None:
        # Before Discord hears of us: a crash loop of logins gets the token reset.
        await migrate(self.desk.database.url)
        if self.settings.discord_api_base:
            Route.BASE = self.settings.discord_api_base.rstrip("/")
        await super().login(token)

    async def setup_hook(self) -> None:
        if not self.cogs:
            games = (import_module(f"bot.cogs.{name}").Cog(self.desk) for name in GAMES)
            for cog in (*games, Bunny(self.desk), Presses(self.desk), Events(self, self.desk)):
                await self.add_cog(cog)
        await sync_commands(self, self.tree)
        self.desk.scheduler.start()

    async def connect(self, *, reconnect: bool = True) -> None:
        if self.settings.discord_api_base:
            # Otherwise discord.py dials its built-in address, at first or after a failed resume.
            _, gateway, _ = await self.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        await super().connect(reconnect=reconnect)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(
            self.application_id or 0, permissions=places.INVITE_PERMISSIONS
        )

    async def _on_tree_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For what fails before a handler runs, such as a command from an older version."""

        async def explain(ask: Ask) -> Reply:
            if isinstance(error, app_commands.TransformerError):
                return (
                    "I cannot use one of those options. A player must be a member of this server."
                )
            log.error("A command failed before it could run", exc_info=error)
            return "That command has changed or is gone. `/bunny help` lists what I can do."

        if interaction.type is discord.InteractionType.application_command:
            await answer(self.desk, interaction, explain)

    async def close(self) -> None:
        """Safe to call twice."""
        self._closing_desk = self._closing_desk or asyncio.create_task(self.desk.close())
        await self._closing_desk
        try:
            await super().close()
        except AttributeError:  # discord.py cannot close a sharded client that never logged in
            await self.http.close()


def create_bot(settings: Settings | None = None) -> Bunnybot:
    """An unstarted client. It brings its database up to date before it joins the gateway."""
    return Bunnybot(settings or Settings())
