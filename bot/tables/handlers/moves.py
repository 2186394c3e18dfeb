"""Making a move, by button or by typing, and nudging whoever is to make one."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from bot.chat import failures
from bot.chat.access import require_own_right, require_unblocked
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Reply, Request
from bot.engine.errors import Refusal
from bot.render.controls import CANCEL, Button, Look
from bot.runtime.saving import Args
from bot.storage.database import DatabaseDown
from bot.tables.handlers import finding
from bot.tables.handlers.changing import change, check_still_here
from bot.tables.handlers.finding import on_table_press
from bot.tables.messages.board import controls
from bot.tables.model import Status
from bot.tables.posting import Poster
from bot.tables.rules import clock, lifecycle, receipts, turns
from bot.tables.service import Rule, Tables
from bot.tables.table import Table, link
from bot.text import lines, phrase, plural

# Translators: the private answer to a typed move. The board below it tells the rest.
_MADE = phrase("Move made.")


def _confirmation(request: Request, table: Table, number: int, move: str) -> Message | None:
    """The preview, for a player who has asked for one."""
    if not table.preferences_of(request.member.id).confirm:
        return None
    turns.require_turn(table, request.member.id, number)
    move = table.position.play(move).moves[-1]
    if (preview := table.kind.words.preview(table.view, move)) is None:
        return None
    if table.options.hints and table.kind.hints:
        preview = lines(preview, table.kind.hints.preview(table.view, move))
    # In a private game the preview takes the board's place, so cancelling brings that back.
    cancel = CANCEL._replace(action="show") if table.venue is Venue.PRIVATE else CANCEL
    buttons = [Button(phrase("Confirm"), "confirm", move, Look.GO), cancel]
    return Message(preview, Controls([buttons], table.key, number))


async def type_moves(request: Request, table: Table, moves: Sequence[str]) -> Reply:
    number = len(table.moves)
    turns.require_turn(table, request.member.id, number)
    await _require_unblocked_in(request, table)
    preview = _confirmation(request, table, number, moves[0])
    return preview or await _play_and_tell(request, table, number, moves)


async def _move(request: Request, table: Table, rule: Rule[*Args], *args: *Args) -> Table:
    if table.anyone:  # a seated player may always move, or their game would stall
        require_own_right(request)

    def once(table: Table, now: datetime) -> None:
        finding.require_new_press(request, table)
        rule(table, now, *args)
        table.last_press = request.interaction.id

    # Most people have one game, and their moves need no second query.
    may_have_others = table.mover_has_others or table.waits_for != request.member.id
    table = await change(request, table, once)
    if may_have_others and not table.mid_turn and table.venue is not Venue.PRIVATE:
        with suppress(DatabaseDown):  # the move is saved, and must not seem to have failed
            request.postscript = await _next_game(request, table)
    return table


async def _next_game(request: Request, played: Table) -> Message | None:
    waiting = await request.services[Tables].waiting_for(request.member.id, but=played.key)
    if not (others := [table for table in waiting if not finding.is_hidden(request, table)]):
        return None
    text = plural("{n} more game waits for you.", "{n} more games wait for you.", len(others))
    button = Button(phrase("Next game"), "", link(min(others, key=clock.urgency)), Look.LINK)
    return Message(text, Controls([[button]]), apart=True, silent=True)


async def _play_and_tell(
    request: Request, table: Table, number: int, moves: Sequence[str]
) -> Reply:
    table = await _move(request, table, turns.play, request.member, number, moves, True)
    return None if table.venue is Venue.PRIVATE else _MADE


async def _require_unblocked_in(request: Request, table: Table) -> None:
    """A block takes a member's seats, but these games need none on the server."""
    if table.anyone or table.venue is Venue.PRIVATE:
        await require_unblocked(request)


async def _check_board(request: Request, table: Table, press: Press) -> None:
    """Buttons that turn out to be stale are put right."""
    request.harmless_twice()  # a button knows its move's number
    await _require_unblocked_in(request, table)
    stale = press.number != len(table.moves) or table.status is not Status.PLAYING
    if stale and table.venue is Venue.PRIVATE:
        await change(request, table, lifecycle.repost)
        raise Refusal(phrase("That board was out of date. It now shows where the game stands."))
    message = request.interaction.message
    if stale and message and table.message_id and not table.outbox:
        if message.id < table.message_id:
            old = receipts.Outdated(table.channel_id, message.id, None)
            if message.attachments and press.number <= len(table.moves):  # or a restore undid it
                old = receipts.left_over(table, message.id, press.number)
            await request.services[Poster].retire(table, old, request)
        elif table.status is Status.PLAYING:
            with suppress(*failures.FAILURES):
                await request.ack.edit(view=controls(table).view(table.language))


@on_table_press("move")
async def move(request: Request, table: Table, press: Press) -> Reply:
    await _check_board(request, table, press)
    if preview := _confirmation(request, table, press.number, press.argument):
        return preview
    await _move(request, table, turns.play, request.member, press.number, [press.argument], False)
    return None


@on_table_press("confirm")
async def confirm(request: Request, table: Table, press: Press) -> Reply:
    request.harmless_twice()
    turns.require_turn(table, request.member.id, press.number)
    await _require_unblocked_in(request, table)
    return await _play_and_tell(request, table, press.number, [press.argument])


@on_table_press("whole-turn", "finish")
async def whole_turn(request: Request, table: Table, press: Press) -> None:
    await _check_board(request, table, press)
    await _move(request, table, turns.whole_turn, request.member, press.number)


def _picker(table: Table, tapped: str) -> Message:
    if table.kind.picker is None or not table.mid_turn:
        raise Refusal(phrase("Your turn has not begun yet."))
    rows, prompt = table.kind.picker.rows(table.view, tapped), table.kind.picker.button.label
    text = table.kind.words.prompt(table.view) or prompt
    return Message(text, Controls(rows, table.key, len(table.moves)))


@on_table_press("focus")
async def focus(request: Request, table: Table, press: Press) -> Reply:
    """The taps before the one that picks a move. They only change a private message."""
    await _require_unblocked_in(request, table)
    turns.require_may_move(table, request.now(), request.member.id, press.number)
    return _picker(table, press.argument)


@on_table_press("pick")
async def pick(request: Request, table: Table, press: Press) -> Reply:
    request.harmless_twice()
    await _require_unblocked_in(request, table)
    turn, me = table.view.turns_done, request.member
    table = await _move(request, table, turns.play, me, press.number, [press.argument], False)
    goes_on = table.view.turns_done == turn
    return _picker(table, "") if goes_on else _MADE


@on_table_press("describe")
async def describe(request: Request, table: Table, press: Press) -> Reply:
    finding.require_dealt(table)
    return Message(table.kind.words.describe(table.view, table.names), apart=True)


@on_table_press("nudge")
async def nudge(request: Request, table: Table, press: Press) -> Reply:
    table.require(Status.PLAYING)
    table.require_player(request.member.id)
    require_own_right(request)
    seat, name = table.mover, table.name_of(table.mover)
    if table is not await check_still_here(request, table, seat.user_id) or not seat.by_person:
        return phrase("The computer is playing {name}'s seat now.", name=name)
    await change(request, table, turns.nudge, request.member.id)
    return phrase("I nudged {name}.", name=name)
