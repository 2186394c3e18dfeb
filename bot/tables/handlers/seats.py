"""Passing seats around: to the computer and back, or to another member."""

from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.access import require_own_right, require_unblocked
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message
from bot.chat.request import Reply, Request, member_of
from bot.engine.errors import Refusal
from bot.render.controls import Menu
from bot.settings.rules import hours
from bot.tables.handlers import invitations
from bot.tables.handlers.changing import change
from bot.tables.handlers.finding import on_table_press, require_may_sit
from bot.tables.handlers.leaving import absence_note, offer_note
from bot.tables.messages.board import TAKE_BACK
from bot.tables.model import Status
from bot.tables.rules import offers, seating
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import joined, phrase
from bot.text.markup import plain


@on_table_press("offer-menu")
async def choose_whom_to_ask(request: Request, table: Table, press: Press) -> Reply:
    offers.require_may_offer(table, request.member.id)
    menu = Menu(phrase("Choose a player"), "offer", None)
    return Message(phrase("Who should have your seat?"), Controls([[menu]], table.key))


async def chosen_member(request: Request, user_id: str) -> discord.Member:
    if not (user_id.isascii() and user_id.isdecimal()):
        raise UnknownButton
    if member := await request.services.api.member(request.guild_id, int(user_id)):
        return member
    raise Refusal(phrase("I cannot find that member on this server."))


@on_table_press("offer")
async def offer(request: Request, table: Table, press: Press) -> Reply:
    require_own_right(request)
    offers.require_may_offer(table, me := request.member.id)
    to = await chosen_member(request, press.argument)
    name = plain(member_of(to).name)
    if to.bot:
        raise Refusal(phrase("A bot cannot take a seat."))
    offers.require_may_sit(table, to.id)
    pings = hours.is_reachable(await invitations.require_may_ask(request, table, to), request.now())
    table = await change(request, table, offers.offer, me, to.id, pings)
    if pings:
        await invitations.start_wait(request, table, me, to.id)
    asked = phrase("I have asked {name}. The seat is yours until they accept.", name=name)
    quiet = phrase("They take no pings just now, so you may ask again later.")
    return joined(" ", [asked, None if pings else quiet, absence_note(table, me)])


@on_table_press("lend")
async def lend(request: Request, table: Table, press: Press) -> Reply:
    me = request.member.id
    withdrawn = offer_note(table, me)
    table = await change(request, table, seating.lend, me)
    lent = phrase("The computer plays your seat until you take it back.")
    text = joined(" ", [lent, withdrawn, absence_note(table, me)])
    return Message(text, Controls([[TAKE_BACK]], table.key))


@on_table_press("take-back")
async def take_back(request: Request, table: Table, press: Press) -> Reply:
    await require_unblocked(request)
    await change(request, table, seating.take_back, request.member.id)
    await request.services[Tables].organiser.note_return(table, request.member.id)
    return phrase("Welcome back! The seat is yours again.")


@on_table_press("accept")
async def accept(request: Request, table: Table, press: Press) -> None:
    await require_may_sit(request)
    asker = offers.standing(table, press.ordinal, press.number).user_id
    await change(request, table, seating.accept, press.ordinal, request.member, press.number)
    await invitations.end_wait(request, asker or 0, request.member.id)
    await _retire_unnumbered(request, press)


@on_table_press("decline")
async def decline(request: Request, table: Table, press: Press) -> None:
    asker, me = offers.standing(table, press.ordinal, press.number).user_id, request.member.id
    await change(request, table, offers.decline, press.ordinal, me, press.number)
    if asker and asker != me:
        await invitations.start_wait(request, table, asker, me)
    await _retire_unnumbered(request, press)


async def _retire_unnumbered(request: Request, press: Press) -> None:
    """Schema 0001 did not note an offer's message, so its table cannot close it."""
    if press.number == 0:
        await request.ack.edit(view=None)


@on_table_press("hand-over", "vote")
async def hand_over(request: Request, table: Table, press: Press) -> Reply:
    if table.status is not Status.PLAYING or press.number != len(table.moves):
        await _retire_reminder(request)
    table.require(Status.PLAYING)
    name = table.name_of(table.mover)
    await change(request, table, seating.hand_over, request.member.id, press.number)
    await _retire_reminder(request)
    return phrase("The computer is playing {name}'s seat now.", name=name)


async def _retire_reminder(request: Request) -> None:
    """The press can also come from More, which its answer replaces."""
    reminder = request.interaction.message
    if reminder and not reminder.flags.ephemeral:
        with suppress(*failures.FAILURES):
            await request.ack.edit(view=None)
