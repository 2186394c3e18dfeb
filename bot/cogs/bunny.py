"""`/bunny`: what belongs to no one game."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.answering import Reply, answer
from bot.chat.ask import Ask
from bot.chat.buttons import Controls, Press
from bot.chat.desk import Desk
from bot.chat.message import Message, Upload
from bot.cogs import personal
from bot.cogs.game import MAX_SUGGESTIONS, Choices, Typed
from bot.cogs.presses import on_press
from bot.components.shipped import DECK_FILE
from bot.render.controls import Button
from bot.tables import preferences, typed_settings

HELP = """\
## Bunnybot
Two small board games, played a turn at a time whenever you have a minute.
**Bunny Drops**, card drafting: `/drops new`, then the buttons or `/drops take`. \
`/drops hand` shows your cards, and `/drops hint` helps if hints are on.
**Happy Bunny**, a dice game: `/happy new`, then the buttons or `/happy roll` and `/happy pull`.

**Under both `/drops` and `/happy`**
`rules` teaches the game · `board` posts it afresh · `nudge` reminds a player
`history` pages through the moves · `replay` animates them · `export` saves them
`seat` passes a seat on or takes it back · `leave` · `end` · `resume` brings back a shelved game

**Yours**
`/bunny games` shows where it is your turn · `/bunny stats`
`/bunny settings` has quiet hours, reminders and a confirmation step
`/bunny away` and `/bunny back` stop and start your clocks

If buttons do nothing in a quiet thread, post any message to wake it, or use `board`.
I store your id, name, settings and games; `/bunny forget-me` removes you from them.
Problems and questions: {contact}
-# Bunnybot is unofficial. Its cards, path and art are its own."""


async def _help(ask: Ask) -> Reply:
    contact = ask.desk.settings.operator_contact or "ask whoever added me to this server."
    template = Button("Deck template", "deck-template")
    return Message(HELP.format(contact=contact), Controls([[template]]))


@on_press("deck-template")
async def deck_template(ask: Ask, press: Press) -> Reply:
    return Message(
        "These are the cards that I come with. Change them in a spreadsheet, save as CSV, and "
        "attach the file to `/drops new deck:`.",
        upload=Upload("deck.csv", DECK_FILE.read_bytes()),
    )


class Bunny(commands.GroupCog, name="bunny", description="Help, settings and your games"):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @app_commands.command(description="What Bunnybot can do")
    async def help(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, _help)

    @app_commands.command(description="See or change your settings")
    @app_commands.describe(
        confirm="Preview the cards before you take them",
        timezone="Your time zone, for quiet hours",
        quiet_hours="When nothing may notify you, such as 22:00-07:00, or off",
        reminders="Remind you when a turn is waiting",
        dm="Send your reminders by DM",
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        confirm: bool | None = None,
        timezone: Typed | None = None,
        quiet_hours: Typed | None = None,
        reminders: bool | None = None,
        dm: bool | None = None,
    ) -> None:
        switches = {"confirm": confirm, "reminders": reminders, "by_dm": dm}
        await answer(self.desk, interaction, personal.settings, timezone, quiet_hours, **switches)

    @settings.autocomplete("timezone")
    async def _suggest_zones(self, interaction: discord.Interaction, typed: str) -> Choices:
        zones = typed_settings.find_zones(typed)[:MAX_SUGGESTIONS]
        return [app_commands.Choice(name=zone, value=zone) for zone in zones]

    @app_commands.command(description="Your unfinished games, those waiting on you first")
    async def games(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, personal.games)

    @app_commands.command(description="Stop your clocks and pings in all your games")
    @app_commands.describe(days=f"For how many days, up to {preferences.MAX_AWAY_DAYS}")
    async def away(self, interaction: discord.Interaction, days: int) -> None:
        await answer(self.desk, interaction, personal.away, days)

    @app_commands.command(description="End your time away")
    async def back(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, personal.back)

    @app_commands.command(description="Your results, and this server's leaderboard")
    async def stats(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, personal.stats)

    @app_commands.command(name="forget-me", description="Remove all that is stored about you")
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, personal.forget_me)
