"""Taking in every press."""

import discord
from discord.ext import commands

from bot.chat import routing
from bot.chat.answering import Reply, answer, answer_move
from bot.chat.buttons import Press
from bot.chat.request import Request
from bot.chat.services import Services
from bot.text import phrase

_MOVES = tuple(
    f"bb:{action}:"
    for action in (
        "move",
        "confirm",
        "finish",
        "whole-turn",
        "focus",
        "daily-move",
        "daily-confirm",
    )
)
"""These run before their acknowledgement, so they use their token only through `answers`."""


@routing.on_press("cancel")
async def cancel(request: Request, press: Press) -> Reply:
    return phrase("Cancelled. Nothing has changed.")


class Presses(commands.Cog):
    """A listener, not discord.py's dynamic items: those leave an unknown id unanswered."""

    def __init__(self, services: Services) -> None:
        self.services = services

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            is_move = str(dict(interaction.data or {}).get("custom_id")).startswith(_MOVES)
            if is_move:
                await answer_move(self.services, interaction, routing.route)
            else:
                await answer(self.services, interaction, routing.route)
