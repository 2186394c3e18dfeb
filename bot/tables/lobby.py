"""Gathering players, and starting the game."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from random import SystemRandom

from bot.engine.errors import BadData, Refusal
from bot.engine.protocol import Components
from bot.opponents.levels import Level
from bot.storage.models import Pace, PostKind, Presence, Seat, Status
from bot.storage.packing import pack, unpack
from bot.tables import clock, hours, lifecycle, outbox
from bot.tables.table import Member, Table

# Guests get labels of ours, so that nobody is asked for a child's real name.
GUEST_LABELS = tuple(
    f"Guest {word}" for word in ("Acorn", "Fern", "Moss", "Pebble", "Twig", "Wren")
)
COMPUTER_LABELS = tuple(f"Computer {number}" for number in range(1, 7))


@dataclass(frozen=True)
class Options:
    mode: str | None = None
    pace: Pace = Pace.RELAXED
    hints: bool = False
    components: bytes | None = None
    """The group's own, packed."""


def new_table(
    game: str, options: Options, guild_id: int, channel_id: int, host: Member, now: datetime
) -> Table:
    table = Table(
        key=secrets.token_hex(8),
        game=game,
        guild_id=guild_id,
        channel_id=channel_id,
        created_at=now,
        moved_at=now,
        clock_since=now,
        host_id=host.id,
        seats=[Seat(host.name, host.id, host.username)],
        **vars(options),
    )
    outbox.owe(table, PostKind.BOARD)
    return table


def rematch(old: Table, host: Member, now: datetime) -> Table:
    """The same options, computers and order, moved on by one seat. People are invited."""
    old.require(Status.FINISHED)
    if host.id not in old.players:
        raise Refusal(f"Only this game's players can ask for a rematch. Try `/{old.game} new`.")
    options = Options(old.mode, old.pace, old.hints, old.components)
    table = new_table(old.game, options, old.guild_id, old.channel_id, host, now)
    table.rematch_of, table.preferences = old.key, old.preferences
    table.waiting.notified = old.waiting.invitations > 0  # however often the lobby is reopened
    kept = [seat for seat in (*old.seats[1:], old.seats[0]) if seat.presence is not Presence.LEFT]
    # Whoever gave their own seat away and played on for a guest is not invited.
    owners = {seat.user_id for seat in kept if not seat.guest}
    table.seats = [
        Seat(seat.name, seat.user_id, seat.username, seat.guest, seat.level)
        for seat in kept
        if seat.user_id in owners
    ] + ([] if host.id in owners else table.seats)
    for seat in table.seats:
        if seat.user_id not in (None, host.id):
            seat.presence = Presence.INVITED
    return table


def note_rematch(old: Table, now: datetime) -> None:
    old.waiting.invitations += 1


def _make_room(table: Table, wanted: int = 1) -> None:
    if len(table.seated) + wanted > table.seat_range[-1]:
        raise Refusal(f"The table is full: it has {table.seat_range[-1]} seats.")


def join(table: Table, now: datetime, member: Member) -> None:
    table.require(Status.LOBBY)
    if member.id in table.players:
        raise Refusal("You already have a seat in this lobby.")
    kept = table.seats_of(member.id)
    _make_room(table, len(kept) or 1)
    for seat in kept:
        seat.presence = Presence.HERE
    if not kept:
        table.seats.append(Seat(member.name, member.id, member.username))
    outbox.owe(table, PostKind.REFRESH)
    tell_host(table, now)


def when_to_tell_host(table: Table, now: datetime) -> datetime | None:
    """Once others have joined and the game can start, but not in quiet hours."""
    ready = len(table.players) > 1 and len(table.seated) >= table.seat_range[0]
    if table.status is not Status.LOBBY or table.obstacle or table.host_told or not ready:
        return None
    return hours.next_reachable(table.preferences_of(table.host_id), now)


def tell_host(table: Table, now: datetime) -> None:
    if when_to_tell_host(table, now) == now:
        table.host_told = True
        outbox.owe(table, PostKind.READY)


def leave(table: Table, now: datetime, user_id: int) -> None:
    table.require(Status.LOBBY)
    if not table.seats_of(user_id):
        raise Refusal("You have no seat in this lobby.")
    table.seats = [seat for seat in table.seats if seat.user_id != user_id]
    outbox.owe(table, PostKind.REFRESH)
    table.host_told &= user_id != table.host_id
    lifecycle.count_heads(table, now)
    tell_host(table, now)


def _add(table: Table, user_id: int, labels: tuple[str, ...], seat: Seat) -> None:
    table.require(Status.LOBBY)
    if user_id not in table.players:
        raise Refusal("Join the game first, then you can add seats.")
    _make_room(table)
    taken = {other.name for other in table.seats}
    table.seats.append(replace(seat, name=next((n for n in labels if n not in taken), labels[-1])))
    outbox.owe(table, PostKind.REFRESH)


def add_computer(table: Table, now: datetime, user_id: int) -> None:
    _add(table, user_id, COMPUTER_LABELS, Seat("", level=Level.NORMAL))


def add_guest(table: Table, now: datetime, user_id: int) -> None:
    _add(table, user_id, GUEST_LABELS, Seat("", user_id, guest=True))


def handle_of(seat: Seat) -> str:
    """Names a seat in a menu, and still does after others have come and gone."""
    return seat.name if seat.guest or seat.user_id is None else str(seat.user_id)


def _require_host(table: Table, user_id: int, deed: str) -> None:
    table.require(Status.LOBBY)
    if user_id != table.host_id:
        raise Refusal(f"Only the host, <@{table.host_id}>, can {deed}.")


def removable(table: Table, user_id: int) -> list[Seat]:
    _require_host(table, user_id, "remove a player")
    return [seat for seat in table.seats if seat.guest or seat.user_id != user_id]


def _find(seats: list[Seat], handle: str) -> Seat:
    if seat := next((seat for seat in seats if handle_of(seat) == handle), None):
        return seat
    raise Refusal("That player is no longer in the lobby.")


def remove(table: Table, now: datetime, user_id: int, handle: str) -> None:
    seat = _find(removable(table, user_id), handle)
    gone = [seat] if seat.guest or seat.user_id is None else table.seats_of(seat.user_id)
    table.seats = [other for other in table.seats if other not in gone]
    outbox.owe(table, PostKind.REFRESH)


def set_level(table: Table, now: datetime, user_id: int, handle: str, level: Level) -> None:
    _require_host(table, user_id, "choose a computer's level")
    _find([seat for seat in table.seats if seat.user_id is None], handle).level = level
    outbox.owe(table, PostKind.REFRESH)


def start(table: Table, now: datetime, user_id: int, default: Components) -> None:
    _require_host(table, user_id, "start the game")
    seats, rules, chance = table.seated, table.kind.rules, SystemRandom()
    if len(seats) < table.seat_range[0]:
        raise Refusal(
            f"This game needs at least {table.seat_range[0]} players. "
            "Wait for someone to join, or press **Add computer**."
        )
    components = rules.read_components(unpack(table.components)) if table.components else default
    try:
        deal = components.deal(len(seats), table.mode, chance)
    except BadData as error:
        raise Refusal(f"The game cannot start: {error}. Remove a player first.") from None
    first = 0 if table.rematch_of else chance.randrange(len(seats))
    table.seats = seats[first:] + seats[:first]
    table.deal, table.salt = pack(deal.as_json()), secrets.token_hex(32)
    table.rated = table.kind.skill and not table.hints and len(table.players) == len(seats)
    table.status, table.moved_at = Status.PLAYING, now
    clock.restart(table, now)
    outbox.drop(table, PostKind.READY)
    outbox.owe(table, PostKind.SEAL)
    outbox.owe(table, PostKind.BOARD)
