"""`/happy`."""

import discord

from bot.chat.answering import answer
from bot.chat.commands import Typed, choices_of, command, localised, option
from bot.chat.request import Reply, Request
from bot.cogs.game import NEW, GameCog, new_options
from bot.engine.happy.pieces import parse_holes
from bot.tables.handlers import finding, moves, opening
from bot.tables.handlers.opening import Wishes
from bot.tables.messages.options import MODE_NAMES
from bot.tables.model import Options
from bot.text import phrase, phrase_in

GAME = "happy"
_ABOUT = localised(phrase("Happy Bunny: roll the die and pull carrots"))


class Cog(GameCog, name=GAME, group_description=_ABOUT):
    @command(NEW, phrase("Open a lobby, or challenge a member"))
    @new_options
    @option(
        phrase_in("option name", "mode"),
        phrase("Together against the farmer (default), or not"),
        choices_of(MODE_NAMES),
    )
    @option(
        phrase_in("option name", "anyone"),
        phrase("An open garden: no lobby, and any member takes the next turn"),
    )
    async def new(
        self,
        interaction: discord.Interaction,
        mode: str = "cooperative",
        pace: str | None = None,
        thread: bool | None = None,
        anyone: bool = False,
        language: str | None = None,
        with_: discord.User | None = None,
        players: int | None = None,
    ) -> None:
        options = Options(mode, anyone=anyone, players=players)
        wishes = Wishes(pace, thread, language)
        await answer(self.services, interaction, opening.new_game, GAME, options, wishes, with_)

    @command(phrase_in("command name", "roll"), phrase("Roll the die"))
    async def roll(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, _roll)

    @command(phrase_in("command name", "pull"), phrase("Pull carrots"))
    @option(phrase_in("option name", "holes"), phrase("One or more holes, such as B3 C4"))
    async def pull(self, interaction: discord.Interaction, holes: Typed) -> None:
        await answer(self.services, interaction, _pull, holes)


async def _roll(request: Request) -> Reply:
    return await moves.type_moves(request, await finding.current(request, GAME), ["roll"])


async def _pull(request: Request, holes: str) -> Reply:
    table = await finding.current(request, GAME)
    return await moves.type_moves(request, table, [f"pull {hole}" for hole in parse_holes(holes)])
