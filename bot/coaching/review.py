"""Review, for a finished game of Bunny Drops or a finished daily deal."""

from dataclasses import replace
from random import Random
from typing import cast

from bot.chat.buttons import Press, UnknownButton
from bot.chat.message import Message
from bot.chat.request import Reply, Request, on_press
from bot.coaching.review_pages import Place, Played, page_at
from bot.daily import game as daily_game
from bot.daily import messages
from bot.daily.service import Daily
from bot.daily.standings_handlers import pressed_day
from bot.engine.drops.position import DropsView
from bot.engine.errors import Refusal
from bot.opponents.drops.review import review_turns
from bot.tables.handlers.archive import views_of
from bot.tables.messages import board
from bot.tables.model import Status
from bot.tables.service import Tables
from bot.text import phrase

_TABLE_PAGE, _DAILY_PAGE = "review-page", "daily-review-page"
_NOTHING_TO_REVIEW = phrase("You did not play in this game, so you have no turns to review.")


async def _table_game(request: Request, key: str) -> Played:
    """From any channel, since only those who played get to see it."""
    table, me, now = await request.services[Tables].existing(key), request.member.id, request.now()
    table.require(Status.FINISHED)
    if not isinstance(end := table.view, DropsView):
        raise UnknownButton
    game = Played(key, _TABLE_PAGE, end, {}, lambda view: board.players(table, now, view))
    views = cast(list[DropsView], views_of(table))
    for number in sorted(range(len(end.turns)), key=lambda n: table.holder_in(n).guest):
        if table.holder_in(number).user_id == me and number not in table.credits.computer:
            turn = end.turns[number]
            choice = (views[number], turn.line, table.chance(number))
            game.turns.setdefault(turn.seat, []).append(choice)
    return game


async def _daily_game(request: Request, press: Press) -> Played:
    """It holds views alone, so an open day gives away no card that the member did not see."""
    day = await pressed_day(request, press)
    play = await request.services[Daily].plays.get(day, request.member.id)
    if play is None:
        raise Refusal(_NOTHING_TO_REVIEW)
    end = daily_game.position_after(day, play.moves).view
    if end.to_move is not None:
        raise UnknownButton
    position, turns = daily_game.dealt(day).start(), []
    for number, turn in enumerate(end.turns):
        if turn.seat == 0:
            turns.append((position.view, turn.line, Random(f"{day.key}:{number}")))
        position = position.play(turn.line)
    return Played(day.key, _DAILY_PAGE, end, {0: turns}, lambda _: messages.players(request.member))


async def _show(request: Request, game: Played, place: Place) -> Message:
    if place.seat not in game.turns:
        raise Refusal(_NOTHING_TO_REVIEW)
    worker = request.services.workers.lookups
    page = page_at(game, await worker.run(review_turns, game.turns[place.seat]), place)
    return page.message(await worker.run(page.draw, await request.language()))


async def _open(request: Request, game: Played) -> Message:
    """In a message of its own, which leaves a private result or list as it is."""
    return replace(await _show(request, game, Place(next(iter(game.turns), 0))), apart=True)


async def of_table(request: Request, press: Press) -> Reply:
    """In a list of games, each button has its table's key for an argument."""
    return await _open(request, await _table_game(request, press.argument or press.key))


@on_press("daily-review")
async def of_daily_deal(request: Request, press: Press) -> Reply:
    day = press._replace(key=press.argument or press.key)
    return await _open(request, await _daily_game(request, day))


@on_press(_TABLE_PAGE)
async def turn_page(request: Request, press: Press) -> Reply:
    return await _show(request, await _table_game(request, press.key), Place.read(press.argument))


@on_press(_DAILY_PAGE)
async def turn_daily_page(request: Request, press: Press) -> Reply:
    return await _show(request, await _daily_game(request, press), Place.read(press.argument))
