"""Making a move, by button or by typing, and looking at the board."""

from collections.abc import Sequence
from contextlib import suppress

from bot.chat import places
from bot.chat.answering import Reply
from bot.chat.ask import Ask
from bot.chat.board_message import controls, names
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message
from bot.cogs.presses import on_press
from bot.render.controls import CANCEL, Button, Look
from bot.storage.models import Status
from bot.tables import lifecycle, timers, turns
from bot.tables.table import Table
from bot.text.markup import plain

STARTED = (Status.PLAYING, Status.PAUSED, Status.SHELVED, Status.FINISHED)


def _confirmation(ask: Ask, table: Table, number: int, move: str) -> Message | None:
    """The preview, for a player who has asked for one."""
    if not table.preferences_of(ask.member.id).confirm:
        return None
    turns.require_turn(table, ask.member.id, number)
    move = table.position.play(move).moves[-1]
    if (preview := table.kind.words.preview(table.view, move)) is None:
        return None
    buttons = [Button("Confirm", "confirm", move, Look.GO), CANCEL]
    return Message(preview, Controls([buttons], table.key, number))


async def type_moves(ask: Ask, table: Table, moves: Sequence[str]) -> Reply:
    number = len(table.moves)
    turns.require_turn(table, ask.member.id, number)
    preview = _confirmation(ask, table, number, moves[0])
    return preview or await _play_and_tell(ask, table, number, moves)


async def _play_and_tell(ask: Ask, table: Table, number: int, moves: Sequence[str]) -> str:
    turn = table.view.turns_done
    table = await ask.change(table, turns.play, ask.member, number, moves, typed=True)
    return table.kind.words.turn(table.view, turn, "You")


async def _board_of(ask: Ask, press: Press) -> Table:
    """The pressed table. Buttons that turn out to be stale are put right on the way."""
    table = await ask.pressed(press)
    message = ask.interaction.message
    stale = press.number != len(table.moves) or table.status is not Status.PLAYING
    if stale and message and table.message_id and not table.outbox:
        with suppress(*places.FAILURES):
            if message.id < table.message_id:
                await ask.interaction.edit_original_response(view=None)
            elif table.status is Status.PLAYING:
                await ask.interaction.edit_original_response(view=controls(table).view())
    return table


@on_press("move")
async def move(ask: Ask, press: Press) -> Reply:
    table = await _board_of(ask, press)
    if preview := _confirmation(ask, table, press.number, press.argument):
        return preview
    await ask.change(table, turns.play, ask.member, press.number, [press.argument], typed=False)
    return None


@on_press("confirm")
async def confirm(ask: Ask, press: Press) -> Reply:
    table = await ask.pressed(press)
    turns.require_turn(table, ask.member.id, press.number)
    return await _play_and_tell(ask, table, press.number, [press.argument])


@on_press("finish")
async def finish_turn(ask: Ask, press: Press) -> None:
    await ask.change(await _board_of(ask, press), turns.finish_for, ask.member, press.number)


@on_press("focus")
async def focus(ask: Ask, press: Press) -> None:
    """The first of two taps: it only changes the buttons."""
    table = await _board_of(ask, press)
    turns.require_turn(table, ask.member.id, press.number)
    await ask.interaction.edit_original_response(view=controls(table, press.argument).view())


@on_press("describe")
async def describe(ask: Ask, press: Press) -> Reply:
    table = await ask.pressed(press)
    table.require(*STARTED)
    return table.kind.words.describe(table.view, names(table))


async def board(ask: Ask, game: str) -> Reply:
    before = await ask.tables.active_in(ask.channel_id)
    table = await ask.active(game) or await ask.latest(game, Status.FINISHED, Status.SHELVED)
    if timers.waits_for_person(table):
        table = await ask.check_still_here(table, table.mover.user_id)
    if before is None or before.message_id == table.message_id:  # not just posted on the way here
        table = await ask.follow_up(await ask.tables.change(table, lifecycle.repost))
    return "" if ask.footnote else "Here it is."


async def nudge(ask: Ask, game: str) -> Reply:
    table = await ask.table(game)
    table.require(Status.PLAYING)
    table.require_player(ask.member.id)
    seat = table.mover
    if table is not await ask.check_still_here(table, seat.user_id) or not seat.by_person:
        return f"The computer is playing {plain(seat.name)}'s seat now."
    await ask.change(table, turns.nudge, ask.member.id)
    return f"I nudged {plain(seat.name)}."
