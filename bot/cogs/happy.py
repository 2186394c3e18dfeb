"""`/happy`."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.answering import Reply, answer
from bot.chat.ask import Ask
from bot.cogs import lobby, moves
from bot.cogs.game import NEW_OPTIONS, PACES, GameCog, Typed
from bot.engine.happy.pieces import parse_holes
from bot.storage.models import Pace
from bot.tables.lobby import Options

GAME = "happy"


class Cog(GameCog, name=GAME, description="Happy Bunny: roll the die and pull carrots"):
    game = GAME

    @app_commands.command(description="Open a Happy Bunny lobby")
    @app_commands.describe(**NEW_OPTIONS, mode="Together against the farmer (default), or not")
    @app_commands.choices(pace=PACES)
    async def new(
        self,
        interaction: discord.Interaction,
        mode: Literal["cooperative", "competitive"] = "cooperative",
        pace: str = Pace.RELAXED.value,
        thread: bool = False,
    ) -> None:
        await answer(self.desk, interaction, lobby.new, GAME, Options(mode, Pace(pace)), thread)

    @app_commands.command(description="Roll the die")
    async def roll(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, _roll)

    @app_commands.command(description="Pull carrots")
    @app_commands.describe(holes="One or more holes, such as B3 C4")
    async def pull(self, interaction: discord.Interaction, holes: Typed) -> None:
        await answer(self.desk, interaction, _pull, holes)


async def _roll(ask: Ask) -> Reply:
    return await moves.type_moves(ask, await ask.table(GAME), ["roll"])


async def _pull(ask: Ask, holes: str) -> Reply:
    table = await ask.table(GAME)
    return await moves.type_moves(ask, table, [f"pull {hole}" for hole in parse_holes(holes)])
