"""Gathering players, and starting the game."""

from dataclasses import replace
from datetime import datetime

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.games import Dealer
from bot.opponents.levels import Level
from bot.render.animals import GUESTS, Animal, animal_of
from bot.runtime import outbox
from bot.settings.rules import hours
from bot.tables.labels import COMPUTER_LABELS
from bot.tables.model import Event, PostKind, Presence, Seat, Status
from bot.tables.rules import challenges, endings, lifecycle, opening
from bot.tables.table import Table
from bot.text import Text, joined, phrase, plural
from bot.text.markup import mention


def why_so_few_seats(table: Table) -> Text | None:
    most = table.most_seats
    if most is None or most == table.kind.rules.seat_range(table.options.mode)[-1]:
        return None
    return plural(
        "This deck has cards for only {n} player.",
        "This deck has cards for only {n} players.",
        most,
    )


def require_possible_size(table: Table) -> None:
    allowed, wanted = table.kind.rules.seat_range(table.options.mode), table.options.players
    least, most = allowed[0], table.most_seats or allowed[-1]
    if wanted is not None and not least <= wanted <= most:
        # Translators: `players` is an option of a command.
        limits = phrase("`players` must be from {least} to {most}.", least=least, most=most)
        raise Refusal(joined(" ", [limits, why_so_few_seats(table)]))


def _make_room(table: Table, wanted: int = 1) -> None:
    if wanted > table.free_seats:
        full = plural(
            "The lobby is full: it has {n} seat.",
            "The lobby is full: it has {n} seats.",
            table.seat_range[-1],
        )
        raise Refusal(joined(" ", [full, why_so_few_seats(table)]))


def _show_seats(table: Table, was_full: bool = False) -> None:
    """In the lobby, and in its invitation, which has a Join only while there is room."""
    outbox.owe(table, PostKind.REFRESH)
    if table.invite_id and was_full == bool(table.free_seats):
        outbox.owe(table, PostKind.INVITE, message_id=table.invite_id)


def _empty(table: Table, seats: list[Seat]) -> None:
    was_full = not table.free_seats
    table.seats = [seat for seat in table.seats if not any(seat is gone for gone in seats)]
    if table.is_rematch:
        table.options = replace(table.options, players=len(table.seats))
    _show_seats(table, was_full)


def join(table: Table, now: datetime, member: Member) -> None:
    table.require(Status.LOBBY)
    table.require_welcome(member.id)
    if member.id in table.players:
        raise Refusal(phrase("You already have a seat in this lobby."))
    kept = table.seats_of(member.id)
    if not table.is_rematch:
        _make_room(table, len(kept) or 1)
    elif not kept:
        raise Refusal(phrase("This rematch is only for those who were asked."))
    for seat in kept:
        seat.presence = Presence.HERE
    if not kept:
        table.seats.append(Seat(member.name, member.id, member.username))
    _show_seats(table)
    tell_host(table, now)


def when_to_tell_host(table: Table, now: datetime) -> datetime | None:
    """Once others have joined and the game can start, but not in quiet hours.

    A lobby that deals itself needs its host only if someone's departure has left it full.
    """
    if table.is_challenge:
        return challenges.when_to_tell(table, now)
    ready = len(table.players) > 1 and len(table.seated) >= table.seat_range[0]
    ready &= not table.seats_to_fill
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
        raise Refusal(phrase("You have no seat in this lobby."))
    if table.is_challenge:
        challenges.decline(table, now, user_id)
        return
    _empty(table, [seat for seat in table.seats if seat.user_id == user_id])
    if table.is_rematch and len(table.players) == 1 and not table.invited:
        endings.close(table, now, Event.DECLINED)
        return
    table.host_told &= user_id != table.host_id
    lifecycle.count_heads(table, now)
    tell_host(table, now)


def require_may_add(table: Table, user_id: int) -> None:
    table.require(Status.LOBBY)
    if user_id not in table.players:
        raise Refusal(phrase("Join the game first, then you can add seats."))
    _make_room(table)


def _add(table: Table, user_id: int, labels: tuple[str, ...], seat: Seat) -> None:
    require_may_add(table, user_id)
    taken = {other.name for other in table.seats}
    label = next((label for label in labels if label not in taken), labels[-1])
    table.seats.append(replace(seat, name=str(label)))
    _show_seats(table)


def add_computer(table: Table, now: datetime, user_id: int) -> None:
    _add(table, user_id, COMPUTER_LABELS, Seat("", level=Level.NORMAL))


def add_guest(table: Table, now: datetime, user_id: int) -> None:
    picked = {table.preferences_of(seat.user_id).animal for seat in table.seats}
    labels = tuple(animal.label for animal in free_animals(table) if animal.key not in picked)
    _add(table, user_id, labels, Seat("", user_id, guest=True))


def handle_of(seat: Seat) -> str:
    """Names a seat in a menu, and still does after others have come and gone."""
    return seat.name if seat.guest or seat.user_id is None else str(seat.user_id)


def _require_host(table: Table, user_id: int, why: Text, moderator: Member | None = None) -> None:
    table.require(Status.LOBBY)
    if user_id != table.host_id and moderator is None:
        raise Refusal(why)


def removable(table: Table, user_id: int, moderator: Member | None) -> list[Seat]:
    """The seats that this account may empty."""
    why = phrase(
        "Only the host, {host}, or a moderator can remove a player.", host=mention(table.host_id)
    )
    _require_host(table, user_id, why, moderator)
    return [seat for seat in table.seats if seat.guest or seat.user_id != user_id]


def _find(seats: list[Seat], handle: str) -> Seat:
    if seat := next((seat for seat in seats if handle_of(seat) == handle), None):
        return seat
    raise Refusal(phrase("That player is no longer in the lobby."))


def remove(
    table: Table, now: datetime, user_id: int, handle: str, moderator: Member | None
) -> None:
    seat = _find(removable(table, user_id, moderator), handle)
    if table.is_challenge:  # the challenged member has not declined it
        endings.close(table, now, Event.WITHDRAWN)
        return
    if seat.guest or seat.user_id is None:
        _empty(table, [seat])
        return
    removed = table.remember(table.member(seat.user_id), Presence.REMOVED)
    table.report(Event.REMOVED, by=moderator or table.member(user_id), other=removed)
    leave(table, now, seat.user_id)


def set_level(table: Table, now: datetime, user_id: int, handle: str, level: Level) -> None:
    why = phrase(
        "Only the host, {host}, can choose a computer's level.", host=mention(table.host_id)
    )
    _require_host(table, user_id, why)
    _find([seat for seat in table.seats if seat.user_id is None], handle).level = level
    outbox.owe(table, PostKind.REFRESH)


def require_may_choose_first(table: Table, user_id: int) -> None:
    why = phrase("Only the host, {host}, can choose who starts.", host=mention(table.host_id))
    _require_host(table, user_id, why)


def choose_first(table: Table, now: datetime, user_id: int, handle: str | None) -> None:
    """No handle takes the choice back."""
    require_may_choose_first(table, user_id)
    chosen = None if handle is None else _find(table.seated, handle)
    for seat in table.seats:
        seat.starts = seat is chosen
    outbox.owe(table, PostKind.REFRESH)


def start(
    table: Table, now: datetime, user_id: int, dealer: Dealer, moderator: Member | None
) -> None:
    why = phrase(
        "Only the host, {host}, or a moderator can start the game.", host=mention(table.host_id)
    )
    _require_host(table, user_id, why, moderator)
    if table.is_rematch and len(table.seated) < table.seat_range[0]:
        raise Refusal(phrase("Nobody has accepted yet."))
    if len(table.seated) < table.seat_range[0]:
        raise Refusal(
            plural(
                "This game needs at least {n} player. "
                "Wait for someone to join, or press **Add computer**.",
                "This game needs at least {n} players. "
                "Wait for someone to join, or press **Add computer**.",
                table.seat_range[0],
            )
        )
    opening.begin(table, now, dealer)
    if user_id != table.host_id:
        table.report(Event.STARTED, by=moderator)


def free_animals(table: Table) -> list[Animal]:
    taken = {animal_of(seat.name) for seat in table.seats if seat.guest}
    return [animal for animal in GUESTS if animal not in taken]


def choose_animal(table: Table, now: datetime, user_id: int, old: Animal, new: Animal) -> None:
    """For this account's guest who is `old` now."""
    table.require(Status.LOBBY)
    own = (seat for seat in table.seats_of(user_id) if seat.guest and animal_of(seat.name) == old)
    if (guest := next(own, None)) is None:
        raise Refusal(phrase("That player is no longer in the lobby."))
    if new != old and new not in free_animals(table):
        raise Refusal(phrase("Another guest is that animal. Pick a different one."))
    guest.name = str(new.label)
    outbox.owe(table, PostKind.REFRESH)
