"""Routing every press to its handler, by the action in the button's id."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord
from discord.ext import commands

from bot.chat.answering import Reply, answer
from bot.chat.ask import Ask
from bot.chat.buttons import Press, UnknownButton, read_press
from bot.chat.desk import Desk

Handler = Callable[[Ask, Press], Awaitable[Reply]]

_HANDLERS: dict[str, Handler] = {}


def on_press(action: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _HANDLERS[action] = handler
        return handler

    return register


async def _route(ask: Ask) -> Reply:
    data = cast(dict[str, Any], ask.interaction.data)
    press = read_press(data["custom_id"], next(iter(data.get("values", ())), None))
    if press.action not in _HANDLERS:
        raise UnknownButton
    return await _HANDLERS[press.action](ask, press)


@on_press("cancel")
async def cancel(ask: Ask, press: Press) -> Reply:
    return "Cancelled. Nothing has changed."


class Presses(commands.Cog):
    """A listener, not discord.py's dynamic items: those leave an unknown id unanswered."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await answer(self.desk, interaction, _route)
