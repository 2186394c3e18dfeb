"""`/drops daily`, and the buttons of a member's private game."""

from dataclasses import replace

from bot.chat.access import (
    note_name,
    require_may_share,
    require_shown,
    require_unblocked,
    try_to_share,
)
from bot.chat.buttons import Press, UnknownButton
from bot.chat.message import Message
from bot.chat.request import Reply, Request, on_press
from bot.daily import days, game, messages
from bot.daily.model import Day, Play
from bot.daily.service import Daily
from bot.daily.standings_handlers import standings
from bot.daily.summaries import ON_ITS_WAY, SavedDays
from bot.daily.visits import Visit
from bot.engine.errors import Refusal
from bot.runtime.outbox import Failed, Sent
from bot.storage.model import NO_SERVER
from bot.tables.handlers.lessons import lesson
from bot.text import lines, phrase


async def daily(request: Request, day: int | None) -> Reply:
    if day is not None:
        return await standings(request, day)
    await require_unblocked(request)
    await note_name(request)
    today, play = await request.services[Daily].begin(request.guild_id, request.member)
    return await _show(request, today, play)


@on_press("daily-play")
async def play_today(request: Request, press: Press) -> Reply:
    return await daily(request, None)


async def _show(request: Request, day: Day, play: Play) -> Message:
    services = request.services
    result, language = await services[Daily].result(day, play), await request.language()
    is_late = not days.is_open(day, request.now())
    return await services.workers.boards.run(
        messages.play_message, day, play, request.member, result, language, is_late
    )


async def _visit(request: Request, press: Press) -> tuple[Visit, Play]:
    """A button names no player, so it can only ever reach the presser's own game."""
    visit = await request.services[Daily].visit(press.key, request.guild_id, request.member)
    request.note_language(visit.person.language)
    if visit.known_as not in (None, request.member[1:]):
        await note_name(request)
    if visit.play is None:
        raise Refusal(SavedDays.gone)
    return visit, visit.play


async def _pressed(request: Request, press: Press) -> tuple[Day, Play]:
    visit, play = await _visit(request, press)
    return visit.day, play


@on_press("daily-show")
async def show_again(request: Request, press: Press) -> Message:
    day, play = await _pressed(request, press)
    if not (play.is_finished or days.takes_moves(day, play, request.now())):
        return messages.closed_message(day)
    board = await _show(request, day, play)
    if press.number == len(play.moves):
        return board
    stale = phrase("That board was out of date. It now shows where the game stands.")
    return replace(board, content=lines(stale, board.content))


@on_press("daily-move", "daily-confirm", at_once=True)
async def move(request: Request, press: Press) -> Reply:
    visit, play = await _visit(request, press)
    if visit.blocked:
        await require_unblocked(request)
    day = visit.day
    if press.number == len(play.moves) and days.takes_moves(day, play, request.now()):
        if visit.person.confirm and press.action == "daily-move":
            return messages.preview_message(day, play, press.argument)
        if after := await request.services[Daily].move(day, play, press.argument, visit.streak):
            request.changed = True
            return await _show(request, day, after)
    return await show_again(request, press)


@on_press("daily-hand")
async def my_cards(request: Request, press: Press) -> Reply:
    day, play = await _pressed(request, press)
    return await request.services.workers.boards.run(
        messages.cards_message, day, play, request.member, await request.language()
    )


@on_press("daily-describe")
async def describe(request: Request, press: Press) -> Reply:
    day, play = await _pressed(request, press)
    return messages.description(day, play, request.member)


@on_press("daily-how-to-play")
async def how_to_play(request: Request, press: Press) -> Reply:
    return await lesson(request, game.GAME)


@on_press("daily-share")
async def share_result(request: Request, press: Press) -> Reply:
    services, me, (day, play) = request.services, request.member, await _pressed(request, press)
    if (result := await services[Daily].result(day, play)) is None:
        raise UnknownButton
    if play.shared:
        raise Refusal(phrase("You have shared this result already."))
    await require_may_share(request)
    language = await request.public_language()
    message, receipts = messages.share_message(day, me, result, language), []

    async def send(nonce: str) -> Sent | Failed:
        receipts.append(await try_to_share(request, message, nonce))
        return receipts[-1]

    # Outside a server no name is stored, so no timer could write the message again.
    channel_id = None if day.guild_id == NO_SERVER else request.channel_id
    if await services[Daily].share(day, me.id, channel_id, send):
        return Message(ON_ITS_WAY, apart=True)
    require_shown(request, receipts[-1])
    return Message(phrase("It is posted."), apart=True)
