"""Taking in every press."""

import discord
from discord.ext import commands

from bot.chat.answering import answer_press
from bot.chat.buttons import Press
from bot.chat.request import Reply, Request, on_press
from bot.chat.services import Services
from bot.text import phrase


@on_press("cancel")
async def cancel(request: Request, press: Press) -> Reply:
    return phrase("Cancelled. Nothing has changed.")


class Presses(commands.Cog):
    """A listener, not discord.py's dynamic items: those leave an unknown id unanswered."""

    def __init__(self, services: Services) -> None:
        self.services = services

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await answer_press(self.services, interaction)
