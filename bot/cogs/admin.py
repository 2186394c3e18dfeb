"""`/bunny-admin`: a server's settings, its blocks, and what is going on."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.answering import answer
from bot.chat.commands import (
    LANGUAGE,
    LANGUAGES,
    PACE,
    TIMEZONE,
    Choices,
    Typed,
    choices_of,
    command,
    localised,
    option,
)
from bot.chat.services import Services
from bot.cogs.game import PACES
from bot.profiles import listings
from bot.settings import handlers
from bot.settings.messages import OLD_BOARDS
from bot.text import phrase, phrase_in

_ABOUT = localised(phrase("This server's settings, blocks and games"))
_MEMBER = phrase_in("option name", "member")


# Discord enforces the permission, and a server's admins may grant the command to others.
@app_commands.default_permissions(manage_guild=True)
# Each False is needed: what is not named here is taken from the tree, which allows it.
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
class Admin(commands.GroupCog, name="bunny-admin", group_description=_ABOUT):
    def __init__(self, services: Services) -> None:
        self.services = services

    @command(phrase_in("command name", "setup"), phrase("See or change this server's settings"))
    @option(phrase_in("option name", "channel"), phrase("Where the daily deal's summary goes"))
    @option(TIMEZONE, phrase("Where the day turns at midnight"))
    @option(LANGUAGE, phrase("The language of new games and of summaries"), LANGUAGES)
    @option(PACE, phrase("The pace of new games"), PACES)
    @option(phrase_in("option name", "threads"), phrase("Open new games in threads"))
    @option(
        phrase_in("option name", "decks"),
        phrase("Allow uploaded decks, whose card names I will repeat"),
    )
    @option(
        phrase_in("option name", "old_boards"),
        phrase("What becomes of a board once the next one is up"),
        choices_of(OLD_BOARDS),
    )
    async def setup(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        timezone: Typed | None = None,
        language: str | None = None,
        pace: str | None = None,
        threads: bool | None = None,
        decks: bool | None = None,
        old_boards: str | None = None,
    ) -> None:
        plain_options = {
            "language": language,
            "pace": pace,
            "threads": threads,
            "decks": decks,
            "old_boards": old_boards,
        }
        await answer(self.services, interaction, handlers.setup, channel, timezone, plain_options)

    @setup.autocomplete("timezone")
    async def _suggest_zones(self, interaction: discord.Interaction, typed: str) -> Choices:
        return handlers.zone_choices(interaction, typed, self.services.now())

    @command(
        phrase_in("command name", "block"), phrase("Keep a member out of all play on this server")
    )
    @option(_MEMBER, phrase("The computer takes their seats"))
    async def block(self, interaction: discord.Interaction, member: discord.User) -> None:
        await answer(self.services, interaction, handlers.block, member)

    @command(phrase_in("command name", "unblock"), phrase("Let a blocked member play again"))
    @option(_MEMBER, phrase("Who may play again"))
    async def unblock(self, interaction: discord.Interaction, member: discord.User) -> None:
        await answer(self.services, interaction, handlers.unblock, member)

    @command(
        phrase_in("command name", "games"),
        phrase("List the games that are going on in this server"),
    )
    async def games(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, listings.server_games)
