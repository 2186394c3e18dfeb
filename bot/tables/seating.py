"""Seats changing hands once the game has started."""

from datetime import datetime, timedelta

from bot.engine.errors import Refusal
from bot.storage.models import UNFINISHED, Event, PostKind, Presence, Seat, Status
from bot.tables import clock, lifecycle, lobby, outbox, timers, turns
from bot.tables.table import Member, Table, Unreadable
from bot.text.markup import plain

VOTE_AFTER = timedelta(days=3)
OFFERS_A_TURN = 3
"""Each one notifies someone who never asked to play."""
FORGOTTEN = "Former player"

_UNDER_WAY = (Status.PLAYING, Status.PAUSED)


def _reseat(table: Table, now: datetime, seats: list[Seat], to: Presence, why: Event) -> None:
    for seat in seats:
        seat.presence, seat.missed, seat.offered_to = to, 0, None
        table.report(why, seat)
    table.rated = False
    if any(seat is table.mover for seat in seats):
        clock.restart(table, now, notified=to is Presence.HERE)
    if table.status is not Status.SHELVED:
        outbox.owe(table, PostKind.BOARD)
    lifecycle.count_heads(table, now)


def _present_seats(table: Table, user_id: int) -> list[Seat]:
    table.require(*_UNDER_WAY)
    table.require_player(user_id)
    if seats := [seat for seat in table.seats_of(user_id) if seat.by_person]:
        return seats
    raise Refusal("The computer is already playing your seat.")


def leave(table: Table, now: datetime, user_id: int) -> None:
    if table.status is Status.LOBBY:
        lobby.leave(table, now, user_id)
        return
    table.require(*UNFINISHED)
    table.require_player(user_id)
    _reseat(table, now, table.seats_of(user_id), Presence.LEFT, Event.LEFT)


def lend(table: Table, now: datetime, user_id: int) -> None:
    _reseat(table, now, _present_seats(table, user_id), Presence.ABSENT, Event.LENT)


def take_back(table: Table, now: datetime, user_id: int) -> None:
    table.require(*_UNDER_WAY)
    seats = [seat for seat in table.seats_of(user_id) if not seat.by_person]
    if not seats:
        raise Refusal("The computer is not holding a seat of yours in this game.")
    _reseat(table, now, seats, Presence.HERE, Event.RETURNED)


def offer(table: Table, now: datetime, user_id: int, to_id: int, pings: bool) -> None:
    table.require(*_UNDER_WAY)
    table.require_player(user_id)
    if table.seats_of(to_id):
        raise Refusal("That member already has a seat in this game.")
    seat = table.seats_of(user_id)[0]
    number = table.number_of(seat)
    if seat.offered_to == to_id and (number in table.waiting.pinged_for or not pings):
        raise Refusal("You have already offered them your seat.")
    if table.waiting.invitations >= OFFERS_A_TURN:
        raise Refusal(f"A game allows {OFFERS_A_TURN} offers of a seat each turn. Try again later.")
    table.waiting.invitations += 1
    seat.offered_to = to_id
    table.waiting.pinged_for.discard(number)
    if pings:
        table.waiting.pinged_for.add(number)
    outbox.owe(table, PostKind.OFFER, number)


def _offered(table: Table, number: int, user_id: int) -> Seat:
    table.require(*_UNDER_WAY)
    if number >= len(table.seats) or table.seats[number].offered_to != user_id:
        raise Refusal("That offer is not for you, or no longer stands.")
    return table.seats[number]


def accept(table: Table, now: datetime, number: int, member: Member) -> None:
    seat = _offered(table, number, member.id)
    if table.seats_of(member.id):
        raise Refusal("You already have a seat in this game.")
    seat.user_id, seat.name, seat.username = member
    seat.guest = False
    table.waiting.votes = [voter for voter in table.waiting.votes if voter != number]
    _reseat(table, now, [seat], Presence.HERE, Event.TOOK_OVER)


def decline(table: Table, now: datetime, number: int, user_id: int) -> None:
    """Whoever made the offer may withdraw it in the same way."""
    seat = table.seats[number] if number < len(table.seats) else None
    if seat is None or seat.user_id != user_id:
        seat = _offered(table, number, user_id)
    seat.offered_to = None


def voters(table: Table) -> list[int]:
    return [user_id for user_id in table.accounts(Presence.HERE) if user_id != table.mover.user_id]


def votes_needed(table: Table) -> int:
    return len(voters(table)) // 2 + 1


def vote_refusal(table: Table, now: datetime, user_id: int) -> str | None:
    """Why this account cannot vote to hand over the seat to move, if it cannot."""
    name = plain(table.mover.name)
    if user_id not in voters(table):
        return "Only the other players can hand a seat over."
    if table.is_away(table.mover, now):
        return f"{name} is away, so their seat is safe until they are back."
    # Half a turn, such as a roll, shows that they are still there.
    waited = min(clock.elapsed(table, now), now - table.moved_at)
    if not timers.waits_for_person(table) or waited < VOTE_AFTER:
        return f"{name}'s seat can be handed over once their turn has waited three days."
    return None


def vote(table: Table, now: datetime, user_id: int, number: int) -> None:
    table.require(Status.PLAYING)
    if number != len(table.moves):
        raise turns.Stale("That turn has been played in the meantime.")
    if why := vote_refusal(table, now, user_id):
        raise Refusal(why)
    earlier = {table.seats[seat].user_id for seat in table.waiting.votes}
    # Counted before a second vote is refused: others may have gone, so that fewer now suffice.
    if len({*earlier, user_id}.intersection(voters(table))) >= votes_needed(table):
        seats = [s for s in table.seats if s.user_id == table.mover.user_id and s.by_person]
        _reseat(table, now, seats, Presence.ABSENT, Event.VOTED_OUT)
        return
    if user_id in earlier:
        raise Refusal(f"You have already voted. It takes {votes_needed(table)} of you.")
    table.waiting.votes.append(table.number_of(table.seats_of(user_id)[0]))
    if not earlier:
        outbox.owe(table, PostKind.VOTE, table.to_move)


def depart(table: Table, now: datetime, user_id: int) -> None:
    """Someone has gone without saying so. It is no error if they are out already."""
    if table.status is Status.LOBBY and table.seats_of(user_id):
        lobby.leave(table, now, user_id)
    elif table.status in UNFINISHED and user_id in table.players:
        leave(table, now, user_id)


def forget(table: Table, now: datetime, user_id: int) -> None:
    try:
        depart(table, now, user_id)
        timers.expires_at(table)  # as saving it will
    except Unreadable:  # a damaged game must not keep a person's data
        lifecycle.close(table, now, Event.ENDED)
    for seat in table.seats:
        if seat.offered_to == user_id:
            seat.offered_to = None
        if seat.user_id == user_id:
            seat.user_id, seat.username, seat.presence = None, "", Presence.LEFT
            seat.name = seat.name if seat.guest else FORGOTTEN
    if table.host_id == user_id:
        table.host_id = None
