"""`/bunny`: what belongs to no one game."""

import discord
from discord.ext import commands

from bot.chat.answering import answer
from bot.chat.commands import (
    LANGUAGE,
    LANGUAGES,
    TIMEZONE,
    Choices,
    Typed,
    choices_of,
    command,
    localised,
    option,
)
from bot.chat.services import Services
from bot.coaching import help
from bot.profiles import handlers as stats
from bot.profiles import listings
from bot.settings import handlers
from bot.settings.model import MAX_AWAY_DAYS
from bot.tables.handlers import more
from bot.text import phrase, phrase_in

_ABOUT = localised(phrase("Help, settings and your games"))
_OWN_LANGUAGES = [*choices_of({handlers.AUTOMATIC: phrase("Same as my Discord")}), *LANGUAGES]


class Bunny(commands.GroupCog, name="bunny", group_description=_ABOUT):
    def __init__(self, services: Services) -> None:
        self.services = services

    @command(phrase_in("command name", "board"), phrase("Post the board afresh"))
    async def board(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, more.board)

    @command(phrase_in("command name", "help"), phrase("How to begin, and what Bunnybot can do"))
    async def help(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, help.help)

    @command(phrase_in("command name", "settings"), phrase("See or change your settings"))
    @option(phrase_in("option name", "confirm"), phrase("Preview the cards before you take them"))
    @option(TIMEZONE, phrase("Your time zone, for quiet hours"))
    @option(
        phrase_in("option name", "quiet_hours"),
        # Translators: players type "off", so leave it in English.
        phrase("When nothing may notify you, such as 22:00-07:00, or off"),
    )
    @option(phrase_in("option name", "reminders"), phrase("Remind you when a turn is waiting"))
    @option(phrase_in("option name", "dm"), phrase("Send your reminders by DM"))
    @option(LANGUAGE, phrase("The language of what only you see"), _OWN_LANGUAGES)
    @option(
        phrase_in("option name", "challenges"),
        phrase("Let others challenge you or offer you a seat"),
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        confirm: bool | None = None,
        timezone: Typed | None = None,
        quiet_hours: Typed | None = None,
        reminders: bool | None = None,
        dm: bool | None = None,
        language: str | None = None,
        challenges: bool | None = None,
    ) -> None:
        switches = {
            "confirm": confirm,
            "reminders": reminders,
            "by_dm": dm,
            "challenges": challenges,
        }
        await answer(
            self.services,
            interaction,
            handlers.settings,
            timezone,
            quiet_hours,
            language,
            **switches,
        )

    @settings.autocomplete("timezone")
    async def _suggest_zones(self, interaction: discord.Interaction, typed: str) -> Choices:
        return handlers.zone_choices(interaction, typed, self.services.now())

    @command(
        phrase_in("command name", "games"),
        phrase("Your unfinished games, those waiting on you first"),
    )
    @option(phrase_in("option name", "finished"), phrase("List your latest finished games instead"))
    async def games(self, interaction: discord.Interaction, finished: bool = False) -> None:
        handler = stats.finished_games if finished else listings.games
        await answer(self.services, interaction, handler)

    @command(
        phrase_in("command name", "away"), phrase("Stop your clocks and pings in all your games")
    )
    @option(
        phrase_in("option name", "days"),
        phrase("For how many days, up to {most}", most=MAX_AWAY_DAYS),
    )
    async def away(self, interaction: discord.Interaction, days: int) -> None:
        await answer(self.services, interaction, handlers.away, days)

    @command(
        phrase_in("command name", "stats"), phrase("Your profile, and this server's leaderboard")
    )
    @option(phrase_in("option name", "member"), phrase("Whose profile, if not your own"))
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        await answer(self.services, interaction, stats.stats, member)

    @command(phrase_in("command name", "forget-me"), phrase("Remove all that is stored about you"))
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, handlers.forget_me)
