"""Leaving a game, ending it, and a moderator's removing a player from it."""

from bot.chat.buttons import Controls, Press
from bot.chat.message import Message
from bot.chat.model import Member
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.render.controls import CANCEL, Button, Look, Menu
from bot.tables.handlers.changing import change, check_still_here
from bot.tables.handlers.finding import on_table_press
from bot.tables.messages.board import TAKE_BACK
from bot.tables.model import ACTIVE, UNDER_WAY
from bot.tables.rules import endings, ratings, seating
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import Text, joined, phrase
from bot.text.names import for_label

_WARNED = "1"
"""On a confirmation that has warned of the loss."""


@on_table_press("leave-ask")
async def leave(request: Request, table: Table, press: Press) -> Reply:
    try:
        return await _leave(request, table, may_end=False)
    except seating.LastPlayer as last:
        text = joined(" ", [last.text, _loss_warning(table, request.member.id)])
        button = Button(phrase("Leave and end it"), "leave-game", look=Look.DANGER)
        return Message(text, Controls([[button, CANCEL]], table.key))


@on_table_press("leave-game")
async def confirm_leave(request: Request, table: Table, press: Press) -> Reply:
    return await _leave(request, table, may_end=True)


async def _leave(request: Request, table: Table, may_end: bool) -> Reply:
    me = request.member.id
    withdrawn = offer_note(table, me)
    table = await change(request, table, seating.leave, me, may_end)
    if table.status not in UNDER_WAY:
        return phrase("You have left.")
    left = phrase("You have left, and the computer plays your seat.")
    text = joined(" ", [left, withdrawn, absence_note(table, me)])
    return Message(text, Controls([[TAKE_BACK]], table.key))


def offer_note(table: Table, user_id: int) -> Text | None:
    """For someone who is about to give up their seat."""
    offered = any(seat.offered_to for seat in table.seats_of(user_id))
    # Translators: "it" is their seat, which they had offered to someone.
    return phrase("Your offer of it is withdrawn.") if offered else None


def absence_note(table: Table, user_id: int) -> Text | None:
    """What it would cost to be out of one's seat at the end."""
    rated = phrase(
        "This game is rated: if you are not in your seat at the end, you are rated last."
    )
    if ratings.is_at_stake(table, user_id):
        return joined(" ", [rated, table.terms.cost_of_absence])
    loss = phrase("If you are not in your seat at the end, it counts as a loss.")
    return table.terms.cost_of_absence or (loss if table.is_binding else None)


def _loss_warning(table: Table, user_id: int) -> Text | None:
    if ratings.is_at_stake(table, user_id):
        return phrase("This game is rated, and you would be rated last.")
    is_a_loss = table.is_binding and table.has_played(user_id)
    return phrase("You would be last, and it counts as a loss.") if is_a_loss else None


@on_table_press("end-ask")
async def end(request: Request, table: Table, press: Press) -> Reply:
    me = request.member.id
    if not request.moderator:
        table = await check_still_here(request, table, table.host_id)
    endings.require_may_end(table, me, await may_moderate(request, table))
    question = phrase("End this game of {title} for everyone?", title=table.title)
    warning = _loss_warning(table, me)
    if warning:
        outcome = phrase("The others are placed by their scores now. It cannot be resumed.")
    else:
        outcome = phrase("It gets no result, and cannot be resumed.")
    button = Button(phrase("End game"), "end", _WARNED if warning else "", Look.DANGER)
    text = joined(" ", [question, warning, outcome])
    return Message(text, Controls([[button, CANCEL]], table.key))


@on_table_press("end")
async def confirm_end(request: Request, table: Table, press: Press) -> Reply:
    me = request.member
    if table.status in ACTIVE and press.argument != _WARNED and _loss_warning(table, me.id):
        return await end(request, table, press)  # the first round has ended since they were asked
    moderates = await may_moderate(request, table)
    await change(request, table, endings.end, me, moderates)
    return phrase("The game is ended.")


async def may_moderate(request: Request, table: Table) -> bool:
    if request.moderator is None:
        return False
    return not await request.services[Tables].organiser.has_stake(table, request.member.id)


async def impartial_moderator(request: Request, table: Table) -> Member:
    if request.moderator is None:
        raise Refusal(phrase("Only a moderator can remove a player from a game."))
    if not await may_moderate(request, table):
        raise Refusal(seating.PARTIAL)
    seating.require_impartial(table, request.member.id)
    return request.moderator


@on_table_press("eject-menu")
async def choose_whom_to_remove(request: Request, table: Table, press: Press) -> Reply:
    me = (await impartial_moderator(request, table)).id
    others = [who for who in seating.removable(table) if who != me]
    if not others:
        raise Refusal(phrase("There is nobody else to remove."))
    choices = [(for_label(table.label_of(table.seats_of(who)[0])), str(who)) for who in others]
    question = phrase("Who should leave the game? The computer takes their seat for good.")
    menu = Menu(phrase("Choose a player"), "eject", choices)
    return Message(question, Controls([[menu]], table.key))


@on_table_press("eject")
async def remove_player(request: Request, table: Table, press: Press) -> Reply:
    moderator = await impartial_moderator(request, table)
    await change(request, table, seating.remove, press.account, moderator)
    await request.services[Tables].organiser.note_removal(table, press.account, moderator)
    return phrase("Removed.")


@on_press("cancel")
async def cancel(request: Request, press: Press) -> Reply:
    return phrase("Cancelled. Nothing has changed.")
