"""`/league`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.answering import answer
from bot.chat.commands import command, localised, option
from bot.chat.services import Services
from bot.leagues import handlers
from bot.leagues.rules import sign_up
from bot.leagues.rules.pairings import MOST_ROUNDS, USUAL_ROUNDS
from bot.text import phrase, phrase_in

_ABOUT = localised(phrase("Seasons and game nights of Bunny Drops"))


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
class LeagueCog(commands.GroupCog, name="league", group_description=_ABOUT):
    def __init__(self, services: Services) -> None:
        self.services = services

    @command(phrase_in("command name", "new"), phrase("Post the sign-up for a league"))
    @option(phrase_in("option name", "name"), phrase("What the league is called"))
    @option(
        phrase_in("option name", "days"), phrase("How many days a season lasts (30 if left out)")
    )
    async def new(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, sign_up.LONGEST_NAME],
        days: app_commands.Range[int, 1, sign_up.MOST_DAYS] = sign_up.USUAL_DAYS,
    ) -> None:
        await answer(self.services, interaction, handlers.new, name, days)

    @command(phrase_in("command name", "night"), phrase("Post the sign-up for a game night"))
    @option(phrase_in("option name", "name"), phrase("What the night is called"))
    @option(phrase_in("option name", "rounds"), phrase("How many rounds it has (3 if left out)"))
    async def night(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, sign_up.LONGEST_NAME],
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
    ) -> None:
        await answer(self.services, interaction, handlers.new, name, 1, rounds)

    @command(
        phrase_in("command name", "standings"),
        phrase("See the standings of a league or a game night"),
    )
    @option(phrase_in("option name", "season"), phrase("The number of an earlier season"))
    async def standings(
        self,
        interaction: discord.Interaction,
        season: app_commands.Range[int, 1, 9_999] | None = None,
    ) -> None:
        await answer(self.services, interaction, handlers.show_standings, season)
