"""`/drops`, and the buttons that only Bunny Drops has."""

from contextlib import suppress
from random import Random
from typing import cast

import discord
from discord import app_commands

from bot.chat.answering import Reply, answer
from bot.chat.ask import Ask
from bot.chat.buttons import MAX_CHOICE, Press, UnknownButton
from bot.cogs import lobby, moves
from bot.cogs.archive import views_of
from bot.cogs.game import NEW_OPTIONS, PACES, Choices, GameCog, Typed, suggesting
from bot.cogs.presses import on_press
from bot.components import deck_file
from bot.engine.drops.lines import LINES, parse_line
from bot.engine.drops.position import DropsView
from bot.engine.errors import BadData, IllegalMove, Refusal, quoted
from bot.opponents.drops import advice
from bot.render.drops.words import hand_text, line_choice
from bot.storage.models import Pace, Status
from bot.storage.packing import pack
from bot.tables import turns
from bot.tables.lobby import Options
from bot.tables.table import Table
from bot.text.markup import clip, plain

GAME = "drops"


class Cog(GameCog, name=GAME, description="Bunny Drops: draft cards and feed your bunnies"):
    game = GAME

    @app_commands.command(description="Open a Bunny Drops lobby")
    @app_commands.describe(
        **NEW_OPTIONS,
        deck="Your own cards, as a CSV file (/bunny help has the template)",
        hints="Allow /drops hint; the game is then unrated",
    )
    @app_commands.choices(pace=PACES)
    async def new(
        self,
        interaction: discord.Interaction,
        pace: str = Pace.RELAXED.value,
        thread: bool = False,
        deck: discord.Attachment | None = None,
        hints: bool = False,
    ) -> None:
        await answer(self.desk, interaction, _new, Pace(pace), thread, deck, hints)

    @app_commands.command(description="Take a row or a column")
    @app_commands.describe(line="Row 1, 2 or 3, or column A, B or C")
    async def take(self, interaction: discord.Interaction, line: Typed) -> None:
        await answer(self.desk, interaction, _take, line)

    @take.autocomplete("line")
    async def _suggest_lines(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await suggesting(self._lines(interaction.channel_id or 0, typed))

    async def _lines(self, channel_id: int, typed: str) -> Choices:
        table = await self.desk.tables.active_in(channel_id)
        if table is None or table.game != GAME or table.status is not Status.PLAYING:
            return []
        labels = {line: line_choice(_view(table), line) for line in LINES}
        lines = [line for line in LINES if typed.strip().lower() in labels[line].lower()]
        with suppress(IllegalMove):
            lines = [parse_line(typed)]
        return [
            app_commands.Choice(name=clip(labels[line], MAX_CHOICE), value=line.value)
            for line in lines or LINES
        ]

    @app_commands.command(description="See your cards, best feeding and score so far")
    async def hand(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, _hand)

    @app_commands.command(description="Get a private suggestion, in a game with hints on")
    async def hint(self, interaction: discord.Interaction) -> None:
        await answer(self.desk, interaction, _hint)


def _view(table: Table) -> DropsView:
    if not isinstance(table.view, DropsView):
        raise UnknownButton
    return table.view


async def _new(
    ask: Ask, pace: Pace, thread: bool, file: discord.Attachment | None, hints: bool
) -> Reply:
    own = None
    if file is not None:
        try:
            deck_file.check_size(file.size)  # so that a huge file is never fetched
            raw = await file.read()
            own = pack((await ask.desk.workers.lookups.run(deck_file.read_deck, raw)).as_json())
        except BadData as error:
            raise BadData(f"I cannot use {quoted(file.filename)}: {error}") from None
    return await lobby.new(ask, GAME, Options(None, pace, hints, own), thread)


async def _take(ask: Ask, line: str) -> Reply:
    # Some clients send a suggestion's text, "Row 1: ...", and not its value.
    return await moves.type_moves(ask, await ask.table(GAME), [line.partition(":")[0]])


def _own_seats(ask: Ask, table: Table) -> list[int]:
    if seats := table.seats_of(ask.member.id):
        return [table.number_of(seat) for seat in seats]
    raise Refusal("You are not playing in this game. **Describe** shows everyone's cards.")


def _hands(ask: Ask, table: Table) -> str:
    table.require(*moves.STARTED)
    hands = _view(table).hands
    return "\n".join(
        hand_text(hands[n], plain(table.seats[n].name)) for n in _own_seats(ask, table)
    )


async def _hand(ask: Ask) -> Reply:
    return _hands(ask, await ask.table(GAME))


@on_press("hand")
async def my_cards(ask: Ask, press: Press) -> Reply:
    return _hands(ask, await ask.pressed(press))


async def _hint(ask: Ask) -> Reply:
    table = await ask.table(GAME)
    if not table.hints:
        raise Refusal("Hints are off in this game. `/drops new hints:True` allows them.")
    turns.require_turn(table, ask.member.id, len(table.moves))
    # Seeded, so that asking twice gives one answer.
    chance = Random(f"{table.key}:{len(table.moves)}")
    line, reason = await ask.desk.workers.lookups.run(advice.hint, _view(table), chance)
    return f"I would take **{line}**. {reason}"


def _margin(points: float) -> str:
    return f"by about {points:.1f} points" if points >= 0.1 else "narrowly"


@on_press("review")
async def review(ask: Ask, press: Press) -> Reply:
    table = await ask.pressed(press)
    table.require(Status.FINISHED)
    played = list(zip(cast(list[DropsView], views_of(table)), _view(table).turns, strict=False))
    lines = []
    for seat in _own_seats(ask, table):
        choices = [(view, turn.line) for view, turn in played if turn.seat == seat]
        slips = await ask.desk.workers.replays.run(advice.review, choices, Random(table.key))
        verdict = "differed here, the costliest first" if slips else "agrees with every turn"
        lines.append(f"**{plain(table.seats[seat].name)}:** the hard computer {verdict}.")
        lines += (
            f"- **Round {slip.round}:** you took {slip.taken}; it prefers **{slip.better}**, "
            f"{_margin(slip.cost)}. {slip.reason}"
            for slip in slips
        )
    return "\n".join(lines)
