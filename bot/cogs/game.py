"""The commands that every game has. A game's own cog adds `new` and its moves."""

import asyncio
from collections.abc import Awaitable
from typing import ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.answering import Reply, answer
from bot.chat.ask import Ask
from bot.chat.desk import Desk
from bot.chat.lobby_message import PACE_MEANS
from bot.cogs import archive, moves, seats
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.storage.database import DatabaseDown

Choices = list[app_commands.Choice[str]]
Typed = app_commands.Range[str, 1, 100]
MAX_SUGGESTIONS = 25

PACES = [app_commands.Choice(name=f"{p}: {means}", value=str(p)) for p, means in PACE_MEANS.items()]
NEW_OPTIONS = {
    "pace": "How long a turn may take (default: relaxed)",
    "thread": "Play in a thread of its own",
}


async def suggesting(choices: Awaitable[Choices]) -> Choices:
    """Autocomplete cannot be deferred or refused, so trouble means no suggestions."""
    try:
        async with asyncio.timeout(2):
            return (await choices)[:MAX_SUGGESTIONS]
    except (Refusal, DatabaseDown, TimeoutError):
        return []


async def _rules(ask: Ask, game: str) -> Reply:
    return GAMES[game].words.rules


class GameCog(commands.GroupCog):
    game: ClassVar[str]

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @app_commands.command(description="Post the board afresh")
    async def board(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, moves.board, self.game)

    @app_commands.command(description="Learn the game in one screen")
    async def rules(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, _rules, self.game)

    @app_commands.command(description="Remind the player to move, once a turn")
    async def nudge(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, moves.nudge, self.game)

    @app_commands.command(description="Leave the game; the computer takes your seat")
    async def leave(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, seats.leave, self.game)

    @app_commands.command(description="End the game for everyone (host or Manage Channels)")
    async def end(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, seats.end, self.game)

    @app_commands.command(
        description="Give your seat away, take it back, or hand over a silent one"
    )
    @app_commands.describe(to="The member to offer your seat to")
    async def seat(
        self, interaction: discord.Interaction, to: discord.Member | None = None
    ) -> None:
        await answer(self.desk, interaction, seats.seat, self.game, to)

    @app_commands.command(description="Bring back a shelved game, or one that lost its channel")
    @app_commands.describe(game="Which of your games")
    async def resume(self, interaction: discord.Interaction, game: Typed | None = None) -> None:
        await answer(self.desk, interaction, seats.resume, self.game, game)

    @resume.autocomplete("game")
    async def _suggest_games(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await suggesting(seats.suggest_games(self.desk, interaction, self.game, typed))

    @app_commands.command(description="Page privately through every move")
    async def history(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, archive.history, self.game)

    @app_commands.command(description="Post the last finished game as an animation")
    async def replay(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, archive.replay, self.game)

    @app_commands.command(description="Get the record of the last finished game")
    async def export(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, archive.export, self.game)
