"""What a Bunny Drops player asks for in private: practice, their cards, a hint and Review."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from bot.chat.access import require_unblocked
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.coaching.messages import Bookmark, Reviewed, cards_message, page_at
from bot.engine.drops.position import DropsView
from bot.engine.errors import Refusal
from bot.opponents.drops import advice
from bot.opponents.drops.review import review_turns
from bot.opponents.levels import Level
from bot.render.controls import Menu
from bot.tables.handlers import finding
from bot.tables.handlers.archive import views_of
from bot.tables.handlers.changing import about, change, open_table
from bot.tables.handlers.finding import on_table_press
from bot.tables.handlers.opening import Wishes, apart, new_game
from bot.tables.messages import board
from bot.tables.model import Options, Status
from bot.tables.rules import lifecycle, opening, turns
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import phrase
from bot.text.names import for_label

GAME = "drops"
NOTHING_TO_REVIEW = phrase("You did not play in this game, so you have no turns to review.")


async def _own_practice(request: Request) -> Table | None:
    origin = opening.practice_origin(GAME, request.member.id)
    return await request.services[Tables].by_origin(origin)


async def _plays_here(request: Request) -> bool:
    """A lobby, or the game of others, leaves a member's typed commands to their private games."""
    here = await request.services[Tables].active_in(request.channel_id)
    if here is None or here.game != GAME or here.status is Status.LOBBY:
        return False
    return bool(here.seats_of(request.member.id))


async def has_table_in_hand(request: Request) -> bool:
    """Whether the member is in the middle of a game here, or of their practice."""
    if await _plays_here(request):
        return True
    table = await _own_practice(request)
    return table is not None and table.status is Status.PLAYING


async def game_to_move_in(request: Request) -> Table:
    """A typed move is for the member's practice, unless they are playing in the channel."""
    table = None if await _plays_here(request) else await _own_practice(request)
    if table and table.status is Status.PLAYING:
        return about(request, table)
    return await finding.current(request, GAME)


async def practice(request: Request, afresh: bool) -> None:
    """Show the member's game where it stands, or deal one."""
    if not afresh:
        request.harmless_twice()
    await require_unblocked(request)
    table = await _own_practice(request)
    if table and table.status is Status.PLAYING and not afresh:
        await change(request, table, lifecycle.repost)
        return
    if table:
        await request.services[Tables].delete(table)
    new = opening.practice(GAME, request.member, request.now(), request.services.dealers[GAME])
    if (first := await open_table(request, new)).key != new.key:  # another request came first
        await change(request, first, lifecycle.repost)


@on_press("practice")
async def practise_by_button(request: Request, press: Press) -> None:
    await practice(request, afresh=False)


@on_table_press("show")
async def show_again(request: Request, table: Table, press: Press) -> None:
    request.harmless_twice()
    if table.venue is not Venue.PRIVATE:
        raise UnknownButton
    await change(request, table, lifecycle.repost)


@on_press("computer")
async def against_computer(request: Request, press: Press) -> Reply:
    """A game of Bunny Drops. The argument is the computer's level."""
    if press.argument not in tuple(Level):
        raise UnknownButton
    return apart(await new_game(request, GAME, Options(), Wishes(), Level(press.argument)))


def drops_view(table: Table) -> DropsView:
    if not isinstance(table.view, DropsView):
        raise UnknownButton
    return table.view


async def _cards(request: Request, table: Table, seats: Sequence[int]) -> Message:
    everyone, language = board.players(table, request.now()), await request.language()
    message = await request.services.workers.boards.run(
        cards_message, drops_view(table), everyone, table.labels, seats, language
    )
    choices = [(for_label(label), str(n)) for n, label in enumerate(table.labels)]
    menu = Menu(phrase("See another player's cards"), "cards-of", choices)
    return replace(message, controls=Controls([[menu]], table.key))


@on_table_press("hand")
async def my_cards(request: Request, table: Table, press: Press) -> Reply:
    """Someone who is only watching sees the cards of the player to move."""
    finding.require_dealt(table)
    to_move = table.view.to_move or 0
    own = [table.number_of(seat) for seat in table.seats_of(request.member.id)]
    own.sort(key=lambda number: number != table.view.to_move)
    return replace(await _cards(request, table, own or [to_move]), apart=True)


@on_table_press("cards-of")
async def cards_of(request: Request, table: Table, press: Press) -> Reply:
    finding.require_dealt(table)
    if press.ordinal >= len(table.seats):
        raise UnknownButton
    return await _cards(request, table, [press.ordinal])


@on_table_press("hint")
async def hint(request: Request, table: Table, press: Press) -> Reply:
    if not table.options.hints:
        raise Refusal(
            phrase("Hints are off in this game. The `hints` option of `/drops new` allows them.")
        )
    turns.require_turn(table, request.member.id, len(table.moves))
    lookups = request.services.workers.lookups
    return apart(await lookups.run(advice.hint_text, drops_view(table), table.chance()))


async def _reviewed(request: Request, key: str) -> Reviewed:
    """From any channel, since only those who played get to see it."""
    table, me, now = await request.services[Tables].existing(key), request.member.id, request.now()
    table.require(Status.FINISHED)
    end, players = drops_view(table), partial(board.players, table, now)
    gave_up = [number for number, seat in enumerate(table.seats) if seat.gave_up]
    game = Reviewed(key, "review-page", end, {}, players, gave_up)
    views = cast(list[DropsView], views_of(table))
    for number in sorted(range(len(end.turns)), key=lambda n: table.holder_in(n).guest):
        if table.holder_in(number).user_id == me and number not in table.credits.computer:
            turn = end.turns[number]
            choice = (views[number], turn.line, table.chance(number))
            game.turns.setdefault(turn.seat, []).append(choice)
    return game


async def review_page(request: Request, game: Reviewed, at: Bookmark) -> Message:
    if at.seat not in game.turns:
        raise Refusal(NOTHING_TO_REVIEW)
    worker, language = request.services.workers.lookups, await request.language()
    found = await worker.run(review_turns, game.turns[at.seat], game.gave_up)
    page = page_at(game, found, at, language)
    return page.with_picture(await worker.run(page.draw))


async def open_review(request: Request, game: Reviewed) -> Message:
    """In a message of its own, which leaves a private result or list as it is."""
    first_page = Bookmark(next(iter(game.turns), 0))
    return replace(await review_page(request, game, first_page), apart=True)


@on_press("review")
async def review(request: Request, press: Press) -> Reply:
    """In a list of games, each button has its table's key for an argument."""
    return await open_review(request, await _reviewed(request, press.argument or press.key))


@on_press("review-page")
async def turn_page(request: Request, press: Press) -> Reply:
    game = await _reviewed(request, press.key)
    return await review_page(request, game, Bookmark.read(press.argument))
