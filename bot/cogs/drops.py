"""`/drops`."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.answering import answer
from bot.chat.buttons import MAX_CHOICE, Controls
from bot.chat.commands import Choices, Typed, choices_of, command, localised, option, suggesting
from bot.chat.message import Message
from bot.chat.request import Reply, Request
from bot.coaching import handlers as coaching
from bot.cogs.game import NEW, GameCog, new_options
from bot.components import deck_file
from bot.daily import handlers as daily_deal
from bot.engine.drops.lines import LINES
from bot.engine.errors import BadData, IllegalMove, Refusal, quoted
from bot.opponents.levels import Level
from bot.render.drops.controls import DECK_TEMPLATE
from bot.render.drops.typed import typed_line
from bot.render.drops.words import line_choice
from bot.storage.model import pack
from bot.tables.handlers import moves, opening
from bot.tables.handlers.opening import Wishes
from bot.tables.labels import LEVEL_NAMES
from bot.tables.model import Options, Status
from bot.tables.rules import turns
from bot.text import lines, phrase, phrase_in, translate
from bot.text.catalogues import ENGLISH
from bot.text.markup import clip, escape

GAME = "drops"
_ABOUT = localised(phrase("Bunny Drops: draft cards and feed your bunnies"))


class Cog(GameCog, name=GAME, group_description=_ABOUT):
    @command(NEW, phrase("Open a lobby, challenge a member or play the computer"))
    @new_options
    @option(
        phrase_in("option name", "deck"),
        phrase("Your own cards, as a CSV file (How to play ends with a template)"),
    )
    @option(phrase_in("option name", "hints"), phrase("Allow hints; the game is then unrated"))
    @option(
        phrase_in("option name", "computer"),
        phrase("Play the computer at once, at this level"),
        choices_of(LEVEL_NAMES),
    )
    async def new(
        self,
        interaction: discord.Interaction,
        pace: str | None = None,
        thread: bool | None = None,
        deck: discord.Attachment | None = None,
        hints: bool = False,
        language: str | None = None,
        with_: discord.User | None = None,
        computer: str | None = None,
        players: int | None = None,
    ) -> None:
        options, wishes = Options(hints=hints, players=players), Wishes(pace, thread, language)
        await answer(self.services, interaction, _new, options, wishes, deck, with_, computer)

    @command(
        phrase_in("command name", "practice"), phrase("Learn by playing the computer, in private")
    )
    @option(
        phrase_in("option name", "restart"),
        phrase("Give up your practice game, and start a new one"),
    )
    async def practice(self, interaction: discord.Interaction, restart: bool = False) -> None:
        await answer(self.services, interaction, coaching.practice, restart)

    @command(
        phrase_in("command name", "daily"),
        phrase("Play today's deal in private, and compare your score"),
    )
    @option(phrase_in("option name", "day"), phrase("The number of a past day, for its standings"))
    async def daily(self, interaction: discord.Interaction, day: int | None = None) -> None:
        await answer(self.services, interaction, daily_deal.daily, day)

    @command(phrase_in("command name", "take"), phrase("Take a row or a column"))
    @option(phrase_in("option name", "line"), phrase("Row 1, 2 or 3, or column A, B or C"))
    async def take(self, interaction: discord.Interaction, line: Typed) -> None:
        await answer(self.services, interaction, _take, line)

    @take.autocomplete("line")
    async def _suggest_lines(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await suggesting(_lines(Request(self.services, interaction), typed))


async def _new(
    request: Request,
    options: Options,
    wishes: Wishes,
    file: discord.Attachment | None,
    challenged: discord.User | None,
    computer: str | None,
) -> Reply:
    if challenged and computer:
        raise Refusal(phrase("Choose one opponent: `with` or `computer`."))
    opponent = Level(computer) if computer else challenged
    if file is None:
        return await opening.new_game(request, GAME, options, wishes, opponent)
    await opening.require_decks_allowed(request)
    try:
        deck_file.check_size(file.size)  # so that a huge file is never fetched
        raw = await file.read()
        deck, notes = await request.services.workers.lookups.run(
            deck_file.read_deck_with_notes, raw
        )
    except BadData as error:
        why = phrase("I cannot use {file}: {why}", file=quoted(file.filename), why=error.text)
        text = escape(translate(why, await request.language()))
        return Message(text, Controls([[DECK_TEMPLATE]]))
    options = replace(options, components=pack(deck.as_json()))
    reply = await opening.new_game(request, GAME, options, wishes, opponent)
    language = await request.language()
    return lines(reply, *(escape(translate(note, language)) for note in notes))


async def _take(request: Request, typed: str) -> Reply:
    await daily_deal.require_none_in_hand(request)
    table = await coaching.game_to_move_in(request)
    turns.require_turn(table, request.member.id, len(table.moves))
    own = await request.language()
    # Some clients send a suggestion's text, "Row 1: ...", and not its value.
    label = typed.replace("\N{FULLWIDTH COLON}", ":").partition(":")[0].strip()
    if any(label == translate(line.label, spoken) for line in LINES for spoken in (own, ENGLISH)):
        typed = label
    try:
        line = typed_line(typed, table.language)
    except IllegalMove:
        line = typed_line(typed, own)
    return await moves.type_moves(request, table, [line])


async def _lines(request: Request, typed: str) -> Choices:
    await daily_deal.require_none_in_hand(request)
    table = await coaching.game_to_move_in(request)
    if table.status is not Status.PLAYING:
        return []
    view, language = coaching.drops_view(table), await request.language()
    labels = {line: translate(line_choice(view, line), language) for line in LINES}
    matching = [line for line in LINES if typed.strip().lower() in labels[line].lower()]
    with suppress(IllegalMove):
        matching = [typed_line(typed, table.language)]
    return [
        app_commands.Choice(name=clip(labels[line], MAX_CHOICE), value=line.value)
        for line in matching or LINES
    ]
