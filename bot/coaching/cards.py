"""What a Bunny Drops player can ask in private: cards, a hint and a review."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, Upload
from bot.chat.request import Reply, Request, on_press
from bot.coaching import review as reviewing
from bot.coaching.practice import daily_in_hand, game_to_move_in, practice_in_hand
from bot.daily import handlers
from bot.engine.drops.position import DropsView
from bot.engine.errors import Refusal
from bot.opponents.drops import advice
from bot.render.controls import Menu
from bot.render.drops.hand import draw_hand
from bot.render.drops.words import hand_alt_text, hand_text
from bot.tables.handlers import finding
from bot.tables.handlers.finding import on_table_press
from bot.tables.messages.board import players
from bot.tables.model import STARTED, Status
from bot.tables.rules import turns
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import lines, phrase
from bot.text.names import for_label

GAME = "drops"


def drops_view(table: Table) -> DropsView:
    if not isinstance(table.view, DropsView):
        raise UnknownButton
    return table.view


def _require_cards(table: Table) -> None:
    if table.deal is None:
        table.require(*STARTED)  # which says why there are none


async def _cards(request: Request, table: Table, numbers: Sequence[int]) -> Message:
    """A picture of the first of these seats, and the sums of them all."""
    view, number = drops_view(table), numbers[0]
    over, labels = view.to_move is None, list(map(for_label, table.labels))
    seats, language = players(table, request.now()), await request.language()
    png = await request.services.workers.boards.run(draw_hand, view, seats, number, language)
    menu = Menu(
        phrase("See another player's cards"),
        "cards-of",
        [(label, str(n)) for n, label in enumerate(labels)],
    )
    return Message(
        lines(*(hand_text(view.hands[n], table.names[n], over) for n in numbers)),
        Controls([[menu]], table.key),
        Upload("cards.png", png, hand_alt_text(view.hands[number], labels[number], over)),
    )


async def _own_cards(request: Request, table: Table) -> Reply:
    """Someone who is only watching sees the cards of the player to move."""
    _require_cards(table)
    to_move = table.view.to_move or 0
    own = [table.number_of(seat) for seat in table.seats_of(request.member.id)]
    own.sort(key=lambda number: number != table.view.to_move)
    return replace(await _cards(request, table, own or [to_move]), apart=True)


async def hand(request: Request) -> Reply:
    """In the member's game here; else in a private game of theirs; else in the channel's last."""
    practice, day = await practice_in_hand(request), await daily_in_hand(request)
    if day and not (practice and practice.status is Status.PLAYING):
        return await handlers.my_cards(request, Press("daily-hand", day.key, 0))
    if practice:
        last = await request.services[Tables].last_in(request.channel_id, GAME, STARTED)
        of_others = last and not last.has_played(request.member.id)
        learning = practice.status is Status.PLAYING
        if last is None or last.moved_at < practice.moved_at or (of_others and learning):
            return await _own_cards(request, practice)
    table = await finding.active(request, GAME)
    if table and table.rematch_of and table.status is Status.LOBBY:
        table = None  # the result is still just above it
    table = table or await finding.latest(request, GAME, *STARTED, Status.ENDED)
    return await _own_cards(request, table)


@on_table_press("hand")
async def my_cards(request: Request, table: Table, press: Press) -> Reply:
    return await _own_cards(request, table)


@on_table_press("cards-of")
async def cards_of(request: Request, table: Table, press: Press) -> Reply:
    _require_cards(table)
    if press.ordinal >= len(table.seats):
        raise UnknownButton
    return await _cards(request, table, [press.ordinal])


async def _hint(request: Request, table: Table) -> Reply:
    if not table.options.hints:
        raise Refusal(
            phrase("Hints are off in this game. The `hints` option of `/drops new` allows them.")
        )
    turns.require_turn(table, request.member.id, len(table.moves))
    lookups = request.services.workers.lookups
    return Message(
        await lookups.run(advice.hint_text, drops_view(table), table.chance()), apart=True
    )


async def hint(request: Request) -> Reply:
    return await _hint(request, await game_to_move_in(request))


@on_table_press("hint")
async def hint_by_button(request: Request, table: Table, press: Press) -> Reply:
    return await _hint(request, table)


@on_press("review")
async def review(request: Request, press: Press) -> Reply:
    return await reviewing.of_table(request, press)
