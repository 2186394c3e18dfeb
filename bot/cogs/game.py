"""The commands that every game has. A game's own cog adds `new` and its moves."""

from typing import ClassVar

import discord
from discord.ext import commands

from bot.chat.answering import answer
from bot.chat.commands import (
    LANGUAGE,
    LANGUAGES,
    PACE,
    Choices,
    T,
    Typed,
    choices_of,
    command,
    option,
    suggesting,
)
from bot.chat.services import Services
from bot.settings.messages import PACE_CHOICES
from bot.tables.handlers import archive, leaving, lessons, moves, resuming, seats
from bot.text import phrase, phrase_in

PACES = choices_of(PACE_CHOICES)

NEW = phrase_in("command name", "new")


def new_options(method: T) -> T:
    """Those that every game's `new` has."""
    for declare in (
        option(phrase_in("option name", "with"), phrase("Challenge one member")),
        option(PACE, phrase("How long a turn may take"), PACES),
        option(phrase_in("option name", "thread"), phrase("Play in a thread of its own")),
        option(LANGUAGE, phrase("The language of this game's messages"), LANGUAGES),
    ):
        method = declare(method)
    return method


class GameCog(commands.GroupCog):
    game: ClassVar[str]

    def __init__(self, services: Services) -> None:
        self.services = services

    @command(phrase_in("command name", "board"), phrase("Post the board afresh"))
    async def board(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, moves.board, self.game)

    @command(phrase_in("command name", "rules"), phrase("Learn the game in a minute"))
    async def rules(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, lessons.lesson, self.game)

    @command(phrase_in("command name", "nudge"), phrase("Remind the player to move, once a turn"))
    async def nudge(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, moves.nudge, self.game)

    @command(
        phrase_in("command name", "leave"), phrase("Leave the game; the computer takes your seat")
    )
    async def leave(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, leaving.leave, self.game)

    @command(
        phrase_in("command name", "end"), phrase("End the game for everyone (host or moderator)")
    )
    async def end(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, leaving.end, self.game)

    @command(
        phrase_in("command name", "remove"), phrase("Remove a player from the game (moderators)")
    )
    async def remove(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, leaving.remove, self.game)

    @command(
        phrase_in("command name", "seat"),
        phrase("Give your seat away, take it back, or hand over a silent one"),
    )
    @option(phrase_in("option name", "to"), phrase("The member to offer your seat to"))
    async def seat(self, interaction: discord.Interaction, to: discord.User | None = None) -> None:
        await answer(self.services, interaction, seats.seat, self.game, to)

    @command(
        phrase_in("command name", "resume"),
        phrase("Bring back a shelved game, or one that lost its channel"),
    )
    @option(phrase_in("option name", "game"), phrase("Which of your games"))
    async def resume(self, interaction: discord.Interaction, game: Typed | None = None) -> None:
        await answer(self.services, interaction, resuming.resume, self.game, game)

    @resume.autocomplete("game")
    async def _suggest_games(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await suggesting(
            resuming.suggest_games(self.services, interaction, self.game, typed)
        )

    @command(phrase_in("command name", "history"), phrase("Page privately through every move"))
    async def history(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, archive.history, self.game)

    @command(
        phrase_in("command name", "replay"), phrase("Post the last finished game as an animation")
    )
    async def replay(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, archive.replay, self.game)

    @command(
        phrase_in("command name", "export"), phrase("Get the record of the last finished game")
    )
    async def export(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, archive.export, self.game)
