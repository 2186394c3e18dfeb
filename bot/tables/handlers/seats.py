"""Passing seats around: to the computer, back, to another member, or by a vote."""

from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.access import require_own_right, require_unblocked
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message
from bot.chat.request import Reply, Request, member_of
from bot.engine.errors import Refusal
from bot.render.controls import Button
from bot.settings.rules import hours
from bot.settings.store import PeopleStore, ServerStore
from bot.tables.handlers import finding
from bot.tables.handlers.changing import change, check_still_here
from bot.tables.handlers.finding import on_table_press, require_may_sit
from bot.tables.handlers.leaving import REMOVE_PLAYER, absence_note, offer_note
from bot.tables.messages.board import TAKE_BACK
from bot.tables.messages.notes import HAND_OVER
from bot.tables.model import UNDER_WAY, Status
from bot.tables.rules import offers, seating, timers
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import Text, joined, lines, phrase
from bot.text.markup import plain

Account = discord.User | discord.Member
"""A DM has users, and no members."""


async def seat(request: Request, game: str, to: Account | None) -> Reply:
    table = await finding.current(request, game)
    table.require(*UNDER_WAY)
    return await (_seat_menu(request, table) if to is None else _offer(request, table, to))


@on_table_press("seat-menu")
async def seat_by_button(request: Request, table: Table, press: Press) -> Reply:
    table.require(*UNDER_WAY)
    return await _seat_menu(request, table)


async def _seat_menu(request: Request, table: Table) -> Reply:
    me, game = request.member.id, table.game
    for_moderators = [REMOVE_PLAYER] if request.moderator and not table.anyone else []
    if not table.seats_of(me):
        if table.anyone:
            table.require_player(me)
        outside = phrase("You are not playing in this game. A player can offer you their seat.")
        return Message(outside, Controls([for_moderators], table.key))
    table.require_welcome(me)
    if timers.waits_for_person(table):
        table = await check_still_here(request, table, table.mover.user_id)
        table.require(*UNDER_WAY)
    told: list[str | None] = [phrase("What should become of your seat?")]
    if table.on_server and not table.terms.why_seats_stay:
        told.append(
            phrase(
                "To give it to another member, use the `to` option of `/{game} seat`.", game=game
            )
        )
    buttons = []
    if any(mine.by_person for mine in table.seats_of(me)):
        buttons.append(Button(phrase("Give to the computer"), "lend"))
    if not all(mine.by_person for mine in table.seats_of(me)):
        buttons.append(TAKE_BACK)
    if timers.waits_for_person(table) and me in seating.voters(table):
        why_not = seating.vote_refusal(table, request.now(), me)
        waited = phrase("{name}'s turn has waited three days.", name=table.name_of(table.mover))
        told.append(why_not or waited)
        buttons += [] if why_not else [HAND_OVER]
    controls = Controls([buttons, for_moderators], table.key, len(table.moves))
    return Message(lines(*told, absence_note(table, me)), controls)


async def _offer(request: Request, table: Table, to: Account) -> Reply:
    require_own_right(request)
    me, name = request.member.id, plain(member_of(to).name)
    offers.require_may_offer(table, me)
    if to.bot:
        raise Refusal(
            phrase(
                "A bot cannot take a seat. Use `/{game} seat` alone for the computer.",
                game=table.game,
            )
        )
    if not table.seats_of(to.id) and (why := await why_cannot_sit(request, table, to, name)):
        raise Refusal(why)
    pings = hours.is_reachable(
        await request.services[PeopleStore].preferences(to.id), request.now()
    )
    table = await change(request, table, offers.offer, me, to.id, pings)
    asked = phrase("I have asked {name}. The seat is yours until they accept.", name=name)
    quiet = phrase("They take no pings just now, so you may ask again later.")
    return joined(" ", [asked, None if pings else quiet, absence_note(table, me)])


async def why_cannot_sit(request: Request, table: Table, to: Account, name: str) -> Text | None:
    """For someone who is to be offered a seat, or challenged."""
    # In a server without the bot, Discord does not tell us who sees what.
    if table.on_server and not await request.services.api.can_see(request.interaction.channel, to):
        return phrase("{name} cannot see this channel, so they could not accept.", name=name)
    timed_out = isinstance(to, discord.Member) and to.is_timed_out()
    if timed_out or await request.services[ServerStore].is_blocked(table.guild_id, to.id):
        return phrase("{name} may not play here just now.", name=name)
    if not await request.services[Tables].has_room(to.id):
        return phrase("{name} is in too many games to take another.", name=name)
    return None


@on_table_press("lend")
async def lend(request: Request, table: Table, press: Press) -> Reply:
    me = request.member.id
    withdrawn = offer_note(table, me)
    table = await change(request, table, seating.lend, me)
    lent = phrase("The computer plays your seat until you take it back.")
    return joined(" ", [lent, withdrawn, absence_note(table, me)])


@on_table_press("take-back")
async def take_back(request: Request, table: Table, press: Press) -> Reply:
    await require_unblocked(request)
    await change(request, table, seating.take_back, request.member.id)
    return phrase("Welcome back! The seat is yours again.")


@on_table_press("accept")
async def accept(request: Request, table: Table, press: Press) -> None:
    await require_may_sit(request)
    await change(request, table, seating.accept, press.ordinal, request.member, press.number)
    await _retire_unnumbered(request, press)


@on_table_press("decline")
async def decline(request: Request, table: Table, press: Press) -> None:
    await change(request, table, offers.decline, press.ordinal, request.member.id, press.number)
    await _retire_unnumbered(request, press)


async def _retire_unnumbered(request: Request, press: Press) -> None:
    """Schema 0001 did not note an offer's message, so its table cannot close it."""
    if press.number == 0:
        await request.ack.edit(view=None)


@on_table_press("vote")
async def vote(request: Request, table: Table, press: Press) -> Reply:
    me = request.member.id
    if table.status is not Status.PLAYING or press.number != len(table.moves):
        await _close_ballot(request)
    table.require(Status.PLAYING)
    if seating.vote_refusal(table, request.now(), me) is None:
        for voter in seating.voters(table):  # one who has left the server must not block it
            table = await check_still_here(request, table, voter)
    number = table.to_move
    table = await change(request, table, seating.vote, me, press.number)
    if not table.seats[number].by_person:
        await _close_ballot(request)
    return phrase("Your vote is counted.")


async def _close_ballot(request: Request) -> None:
    """A vote can also come from the private menu, which its answer replaces."""
    ballot = request.interaction.message
    if ballot and not ballot.flags.ephemeral:
        with suppress(*failures.FAILURES):
            await request.ack.edit(view=None)
