"""The way to everything that a board has no room for: More, and `/bunny board`.

The rules that judge a press also decide which buttons are offered.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.chat import places
from bot.chat.access import count_showing, is_blocked, require_own_right, require_unblocked
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message, small_print
from bot.chat.model import Venue
from bot.chat.request import Reply, Request
from bot.engine.errors import Refusal
from bot.opponents.levels import Level
from bot.render.controls import DESCRIBE, Button, Look, Menu, Rows
from bot.runtime.saving import Args
from bot.tables.handlers.changing import about, change, check_still_here
from bot.tables.handlers.finding import on_table_press
from bot.tables.handlers.leaving import absence_note, impartial_moderator, may_moderate
from bot.tables.handlers.resuming import may_play_here
from bot.tables.labels import LEVEL_NAMES, labels_of
from bot.tables.messages.board import PLAY_HERE, TAKE_BACK, controls
from bot.tables.messages.listings import state_name
from bot.tables.messages.notes import SEAL, hand_over_button
from bot.tables.model import ACTIVE, UNFINISHED, Status
from bot.tables.rules import endings, lifecycle, lobby, offers, seating, timers, turns
from bot.tables.service import Tables
from bot.tables.table import Table, Unreadable, link
from bot.text import Text, joined, labelled, lines, phrase
from bot.text.markup import timestamp

_ADD_GUEST = Button(phrase("Add guest"), "add-guest")
_WHO_STARTS = Button(phrase("Who starts"), "first-menu")
# Translators: a button that pages through a game's moves.
_HISTORY = Button(phrase("History"), "history")
# Translators: a button that posts a finished game as an animation.
_REPLAY = Button(phrase("Replay"), "replay")
# Translators: a button that gives a finished game as a file. A noun.
_RECORD = Button(phrase("Record"), "record")
# Translators: a button that reminds the player to move.
_NUDGE = Button(phrase("Nudge"), "nudge", look=Look.MAIN)
_LEND = Button(phrase("Let the computer play for me"), "lend")
_OFFER = Button(phrase("Offer my seat"), "offer-menu")
_LEAVE = Button(phrase("Leave"), "leave-ask")
_REMOVE = Button(phrase("Remove a player"), "eject-menu")
_END = Button(phrase("End game"), "end-ask", look=Look.DANGER)

_HOST_MAY_BE_GONE = timedelta(hours=1)
"""Asking Discord takes a request, so it is left for a table that has stood still this long."""

_Row = list[Button | Menu | None]


def _refusal(check: Callable[[*Args], object], *args: *Args) -> str | None:
    try:
        check(*args)
    except Refusal as refusal:
        return refusal.text
    return None


def _if_allowed(button: Button, check: Callable[[*Args], object], *args: *Args) -> Button | None:
    return None if _refusal(check, *args) else button


def _in_lobby(request: Request, table: Table) -> list[_Row]:
    me = request.member.id
    levels = [
        (labelled(labels_of([seat])[0], LEVEL_NAMES[level]), f"{level},{lobby.handle_of(seat)}")
        for seat in table.seats
        if seat.user_id is None and table.kind.skill and me == table.host_id
        for level in Level
    ]
    setting_up: _Row = [
        _if_allowed(_ADD_GUEST, lobby.require_may_add, table, me),
        _if_allowed(_WHO_STARTS, lobby.require_may_choose_first, table, me),
    ]
    going: _Row = [_LEAVE._replace(action="leave") if table.seats_of(me) else None]
    with suppress(Refusal):
        if lobby.removable(table, me, request.moderator):
            going.append(_REMOVE._replace(action="remove-menu"))
    menu = Menu(phrase("Set a computer's level"), "level", levels)
    return [setting_up, [menu if levels else None], going]


def _for_this_turn(request: Request, table: Table, may_post: bool) -> _Row:
    me, now, picker = request.member.id, request.now(), table.kind.picker
    may_move = not _refusal(turns.require_may_move, table, now, me, len(table.moves))
    return [
        picker.button if picker and may_move and table.mid_turn else None,
        _if_allowed(_NUDGE, turns.require_may_nudge, table, now, me) if may_post else None,
        hand_over_button(table, now) if me in seating.kept_waiting(table) else None,
        _if_allowed(TAKE_BACK, seating.lent_seats, table, me),
    ]


def _looking_back(table: Table, may_post: bool) -> list[_Row]:
    cards, is_over = table.kind.cards, table.status is Status.FINISHED
    on_board = not table.obstacle and any(cards in row for row in controls(table).rows)
    may_share = is_over and may_post and table.venue is not Venue.PRIVATE
    return [
        [DESCRIBE, _HISTORY, SEAL],
        [None if on_board else cards, _REPLAY if may_share else None, _RECORD if is_over else None],
    ]


async def _in_game(request: Request, table: Table) -> list[_Row]:
    me, may_post = request.member.id, places.member_may_post(request.interaction)
    if table.venue is Venue.PRIVATE:
        return _looking_back(table, may_post)
    # A block takes a member's seats, so it matters only to someone who is not in one.
    barred = bool(_refusal(seating.present_seats, table, me)) and await is_blocked(request)
    may_post &= not barred
    seat: _Row = [
        _if_allowed(_LEND, seating.present_seats, table, me),
        _if_allowed(_OFFER, offers.require_may_offer, table, me) if may_post else None,
    ]
    going: _Row = [_LEAVE if table.status in UNFINISHED and me in table.players else None]
    if table.status in UNFINISHED and set(seating.removable(table)) - {me}:
        with suppress(Refusal):
            await impartial_moderator(request, table)
            going.append(_REMOVE)
    turn = [] if barred else _for_this_turn(request, table, may_post)
    return [turn, *_looking_back(table, may_post), seat, going]


def _why_wait(request: Request, table: Table) -> Text | None:
    """For a player who is kept waiting, and can do nothing about it yet."""
    me, now = request.member.id, request.now()
    if me not in seating.kept_waiting(table):
        return None
    no_nudge = _refusal(turns.require_may_nudge, table, now, me)
    return joined(" ", [no_nudge, seating.why_seat_is_safe(table, now)]) if no_nudge else None


async def _menu(request: Request, table: Table) -> Message:
    me, notes = request.member.id, list[str | None]()
    offered: list[_Row] = [[]]
    try:
        table.require_readable()
        if table.status is Status.LOBBY and not table.is_challenge:
            offered = _in_lobby(request, table)
        elif table.deal:
            offered = await _in_game(request, table)
            cost = absence_note(table, me) if _LEND in offered[-2] else None
            notes = [small_print(_why_wait(request, table)), small_print(cost)]
    except Unreadable as damaged:
        notes = [damaged.text if table.status in ACTIVE else None]
    if table.venue is not Venue.PRIVATE:
        moderates = table.status in ACTIVE and await may_moderate(request, table)
        offered[-1].append(_if_allowed(_END, endings.require_may_end, table, me, moderates))
    if table.status is Status.SHELVED and may_play_here(request, table):
        offered[0].append(PLAY_HERE)
    rows: Rows = [row for each in offered if (row := [item for item in each if item])]
    nothing = None if rows else phrase("There is nothing more for you to do here.")
    text = lines(joined(" · ", [table.bold_title, state_name(table)]), *notes, nothing)
    return Message(text, Controls(rows, table.key, len(table.moves)), apart=True)


@on_table_press("more", "seat-menu")
async def more(request: Request, table: Table, press: Press) -> Reply:
    stands_still = table.status in ACTIVE and request.now() - table.moved_at >= _HOST_MAY_BE_GONE
    if stands_still and not request.moderator:
        with suppress(Unreadable):
            table = await check_still_here(request, table, table.host_id)
    return await _menu(request, table)


async def board(request: Request) -> Reply:
    """Post the channel's game afresh, or else its last. Failing that, this stands in for More."""
    tables, here = request.services[Tables], request.channel_id
    over = (Status.FINISHED, Status.SHELVED, Status.ENDED)
    if (table := await tables.active_in(here) or await tables.last_in(here, over)) is None:
        raise Refusal(phrase("No game is here to show. Try `/drops new` or `/happy new`."))
    try:
        table = await _repost(request, about(request, table))
    except Unreadable:
        return await _menu(request, table)
    except Refusal as refusal:
        return replace(await _menu(request, table), content=refusal.text)
    if table.obstacle or table.failures:
        return await _menu(request, table)  # the reply's last line says what is wrong
    if table.status in ACTIVE:
        return phrase("Here it is.")
    return phrase(
        "No game is going on here. This is the last one, which stopped {when}.",
        when=timestamp(table.moved_at),
    )


async def _repost(request: Request, table: Table) -> Table:
    await require_unblocked(request)
    require_own_right(request)
    if table.status is not Status.ENDED:
        table.require_readable()
    if table.obstacle is None:
        if request.member.id not in table.players and not request.moderator:
            just_posted = phrase("[The board]({link}) was posted a moment ago.", link=link(table))
            request.services.allowances.bystanders.spend(table.key, request.now(), just_posted)
        count_showing(request)
    if timers.waits_for_person(table):
        table = await check_still_here(request, table, table.mover.user_id)
    return table if request.posted else await change(request, table, lifecycle.repost)
