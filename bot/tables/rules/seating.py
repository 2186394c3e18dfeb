"""Seats changing hands once the game has started."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.settings.model import MAX_AWAY_DAYS
from bot.tables.labels import FORGOTTEN
from bot.tables.model import UNDER_WAY, UNFINISHED, Event, PostKind, Presence, Seat, Status
from bot.tables.rules import clock, endings, garden, lifecycle, lobby, offers, ratings, timers
from bot.tables.table import Table, Unreadable
from bot.text import Text, phrase

HAND_OVER_AFTER = timedelta(days=3)
LONGEST_RATED_WAIT = timedelta(days=MAX_AWAY_DAYS) + HAND_OVER_AFTER
"""After this, a holiday no longer protects a seat. One after another could put off a loss."""
PARTIAL = phrase("You could gain from that as a player. Ask a moderator who is not playing.")


def _reseat(
    table: Table,
    now: datetime,
    seats: list[Seat],
    to: Presence,
    why: Event,
    by: Member | None = None,
) -> None:
    if to is not Presence.HERE:
        by_choice = why in (Event.LEFT, Event.LENT)
        offers.close(table, seats, Event.WITHDRAWN if by_choice else Event.LAPSED)
    for seat in seats:
        seat.presence, seat.missed = to, 0
        table.report(why, seat, by)
    ratings.note_change_of_seats(table)
    if any(seat is table.mover for seat in seats):
        clock.restart(table, now, notified=to is Presence.HERE)
    if table.status is not Status.SHELVED:
        outbox.owe(table, PostKind.BOARD)
    lifecycle.count_heads(table, now)


def present_seats(table: Table, user_id: int) -> list[Seat]:
    table.require(*UNDER_WAY)
    table.require_player(user_id)
    if seats := [seat for seat in table.seats_of(user_id) if seat.by_person]:
        return seats
    raise Refusal(phrase("The computer is already playing your seat."))


class LastPlayer(Refusal):
    """Leaving would end the game, so it needs a confirmation."""


def leave(table: Table, now: datetime, user_id: int, may_end: bool = True) -> None:
    if table.status is Status.LOBBY:
        lobby.leave(table, now, user_id)
        return
    table.require(*UNFINISHED)
    table.require_player(user_id)
    if table.players == [user_id] and not may_end and not table.terms.outlasts_players:
        raise LastPlayer(phrase("Nobody else is left, so leaving ends this game for good."))
    _reseat(table, now, table.seats_of(user_id), Presence.LEFT, Event.LEFT)


def lend(table: Table, now: datetime, user_id: int) -> None:
    _reseat(table, now, present_seats(table, user_id), Presence.ABSENT, Event.LENT)


def lent_seats(table: Table, user_id: int) -> list[Seat]:
    table.require(*UNDER_WAY)
    table.require_welcome(user_id)
    seats = [seat for seat in table.seats_of(user_id) if not seat.by_person]
    if not seats:
        raise Refusal(phrase("The computer is not holding a seat of yours in this game."))
    return seats


def take_back(table: Table, now: datetime, user_id: int) -> None:
    _reseat(table, now, lent_seats(table, user_id), Presence.HERE, Event.RETURNED)


def accept(table: Table, now: datetime, number: int, member: Member, offer_number: int) -> None:
    seat = offers.standing(table, number, offer_number)
    offers.require_offered(seat, member.id)
    table.require_welcome(member.id)
    if table.seats_of(member.id):
        raise Refusal(phrase("You already have a seat in this game."))
    offers.close(table, [seat], Event.TOOK_OVER)
    offers.close_those_to(table, member.id)
    _remember_holder(table, number)
    seat.user_id, seat.name, seat.username = member
    seat.guest = seat.rated = False
    for row in table.others:
        if (row.user_id, row.former_seat) == (member.id, number) and row.rated:
            # It is their own seat again, so it counts for their rating and the old row does not.
            seat.rated, row.rated = True, False
    _reseat(table, now, [seat], Presence.HERE, Event.TOOK_OVER)


def _remember_holder(table: Table, number: int) -> None:
    """What happened in a seat so far stays with the person who had it."""
    other = len(table.others)
    table.others.append(
        replace(table.seats[number], presence=Presence.REPLACED, former_seat=number)
    )
    for news in table.news:
        if news.seat == number and news.other is None:
            news.other = other
    for turn in range(table.view.turns_done):
        if table.view.turns[turn].seat == number:
            table.credits.others.setdefault(turn, other)
    if table.mid_turn and table.to_move == number:
        table.credits.begun.setdefault(table.view.turns_done, other)


def depart(table: Table, now: datetime, user_id: int, blocked_by: Member | None = None) -> None:
    """Someone has gone without saying so, or must go. It is no error if they are out already."""
    offers.close_those_to(table, user_id)
    garden.pass_on_host(table, user_id)
    if table.status is Status.LOBBY and table.seats_of(user_id):
        if blocked_by:
            removed = table.remember(table.member(user_id), Presence.ACTED)
            table.report(Event.REMOVED, by=blocked_by, other=removed)
        lobby.leave(table, now, user_id)
    elif table.status in UNFINISHED and user_id in table.players:
        why = Event.REMOVED if blocked_by else Event.LEFT
        _reseat(table, now, table.seats_of(user_id), Presence.LEFT, why, blocked_by)


def removable(table: Table) -> list[int]:
    """Also whoever has left, since they could take their seat back."""
    accounts = table.accounts(Presence.HERE, Presence.ABSENT, Presence.LEFT)
    return [user_id for user_id in accounts if not table.has_row(user_id, Presence.REMOVED)]


def require_impartial(table: Table, moderator_id: int) -> None:
    """Whoever is removed is rated last, which must not be a way to win."""
    if table.has_played(moderator_id) and table.rated and table.is_binding:
        raise Refusal(PARTIAL)


def remove(table: Table, now: datetime, user_id: int, moderator: Member) -> None:
    """The computer takes a member's seats, and they cannot come back to this table."""
    table.require(*UNDER_WAY, Status.SHELVED)
    if user_id not in removable(table):
        raise Refusal(phrase("That member is not playing in this game."))
    require_impartial(table, moderator.id)
    table.remember(table.member(user_id), Presence.REMOVED)
    _reseat(table, now, table.seats_of(user_id), Presence.LEFT, Event.REMOVED, moderator)


def kept_waiting(table: Table) -> list[int]:
    """The people whom the person to move holds up."""
    here = table.accounts(Presence.HERE) if timers.waits_for_person(table) else []
    return [user_id for user_id in here if user_id != table.mover.user_id]


def why_seat_is_safe(table: Table, now: datetime) -> Text | None:
    """None once the others may let the computer play for the person to move."""
    name = table.name_of(table.mover)
    if table.is_away(table.mover, now):
        if table.rated and table.is_binding and now - table.moved_at >= LONGEST_RATED_WAIT:
            return None
        return phrase("{name} is away, so their seat is safe until they are back.", name=name)
    # Half a turn, such as a roll, shows that they are still there.
    if min(clock.elapsed(table, now), now - table.moved_at) < HAND_OVER_AFTER:
        return phrase(
            "After three days of silence, you can let the computer play for {name}.", name=name
        )
    return None


def hand_over(table: Table, now: datetime, user_id: int, number: int) -> None:
    """The computer keeps a silent player's seats warm. `number` counts the moves made so far."""
    table.require(Status.PLAYING)
    if number != len(table.moves):
        raise Refusal(phrase("That turn has been played in the meantime."))
    if user_id not in kept_waiting(table):
        raise Refusal(phrase("Only a player who is waiting for this turn can do that."))
    if why := why_seat_is_safe(table, now):
        raise Refusal(why)
    seats = [s for s in table.seats if s.user_id == table.mover.user_id and s.by_person]
    _reseat(table, now, seats, Presence.ABSENT, Event.HANDED_OVER)


def forget(table: Table, now: datetime, user_id: int) -> None:
    try:
        depart(table, now, user_id)
        timers.expires_at(table)  # as saving it will
    except Unreadable:  # a damaged game must not keep a person's data
        endings.close(table, now, Event.ENDED)
    for seat in table.seats_of(user_id):
        seat.presence = Presence.LEFT
    for row in table.everyone:
        if row.user_id == user_id:
            row.user_id, row.username = None, ""
            row.name = row.name if row.guest else str(FORGOTTEN)
    if table.host_id == user_id:
        table.host_id = None
