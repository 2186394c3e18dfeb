"""Offering a seat to another member, and every way in which an offer ends."""

from collections.abc import Iterable
from datetime import datetime

from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.tables.model import UNDER_WAY, Event, PostKind, Presence, Seat
from bot.tables.table import Table
from bot.text import phrase, plural

OFFERS_A_TURN = 3
"""Each one notifies someone who never asked to play."""
_NUMBERS = 9_999
"""As many as a button's id can count."""


def require_may_offer(table: Table, user_id: int) -> None:
    table.require(*UNDER_WAY)
    table.require_player(user_id)
    if table.terms.why_seats_stay:
        raise Refusal(table.terms.why_seats_stay)
    if not table.on_server:
        raise Refusal(phrase("A seat can be offered only in a server that has added me."))


def require_may_sit(table: Table, to_id: int) -> None:
    if table.has_row(to_id, Presence.REMOVED):
        raise Refusal(phrase("That member was removed from this game, and cannot rejoin it."))
    if table.seats_of(to_id):
        raise Refusal(phrase("That member already has a seat in this game."))


def offer(table: Table, now: datetime, user_id: int, to_id: int, pings: bool) -> None:
    require_may_offer(table, user_id)
    require_may_sit(table, to_id)
    seat = table.seats_of(user_id)[0]
    if seat.offered_to == to_id and not pings:
        raise Refusal(phrase("You have already offered them your seat."))
    if table.waiting.invitations >= OFFERS_A_TURN:
        raise Refusal(
            plural(
                "A game allows {n} offer of a seat each turn. Try again later.",
                "A game allows {n} offers of a seat each turn. Try again later.",
                OFFERS_A_TURN,
            )
        )
    close(table, [seat], Event.WITHDRAWN)
    table.waiting.invitations += 1
    seat.offered_to, seat.offer_number = to_id, seat.offer_number % _NUMBERS + 1
    outbox.owe(table, PostKind.OFFER, table.number_of(seat))


def standing(table: Table, number: int, offer_number: int) -> Seat:
    """The seat whose offer a button answers."""
    seat = table.seats[number] if number < len(table.seats) else None
    if seat is None or seat.offered_to is None or offer_number != seat.offer_number:
        raise Refusal(phrase("That offer no longer stands."))
    table.require(*UNDER_WAY)
    return seat


def require_offered(seat: Seat, user_id: int) -> None:
    if seat.offered_to != user_id:
        raise Refusal(phrase("That offer is not for you."))


def decline(table: Table, now: datetime, number: int, user_id: int, offer_number: int) -> None:
    """Whoever made the offer may withdraw it in the same way."""
    seat = standing(table, number, offer_number)
    if seat.user_id == user_id:
        close(table, [seat], Event.WITHDRAWN)
    else:
        require_offered(seat, user_id)
        close(table, [seat], Event.DECLINED)


def close(table: Table, seats: Iterable[Seat], how: Event) -> None:
    """Take the buttons off these seats' offers. Whoever did not withdraw theirs is told."""
    for seat in seats:
        if seat.offered_to is None:
            continue
        number = table.number_of(seat)
        table.outbox = [p for p in table.outbox if (p.kind, p.seat) != (PostKind.OFFER, number)]
        if seat.offer_message_id:
            outbox.owe(table, PostKind.OFFER_CLOSED, number, how, seat.offer_message_id)
        if how is not Event.WITHDRAWN:
            outbox.owe(table, PostKind.OFFER_ANSWERED, number, how)
        seat.offered_to = seat.offer_message_id = None


def close_those_to(table: Table, user_id: int) -> None:
    """For a member who can no longer accept."""
    close(table, [seat for seat in table.seats if seat.offered_to == user_id], Event.LAPSED)
