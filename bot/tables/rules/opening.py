"""Making a new table: a lobby, a rematch, or a game that is dealt at once."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from random import Random

from bot.chat.model import Member, Venue
from bot.engine.errors import BadData, Refusal
from bot.engine.protocol import Components
from bot.games import Dealer
from bot.opponents.levels import Level
from bot.render.names import EVERYONE
from bot.runtime import outbox
from bot.settings.model import Pace
from bot.storage.model import NO_SERVER, pack, unpack
from bot.tables.labels import COMPUTER_LABELS, is_nameless
from bot.tables.model import Options, PostKind, Presence, Seat, Status
from bot.tables.rules import clock, endings, ratings
from bot.tables.table import Table
from bot.text import phrase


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
        options=options,
    )
    outbox.owe(table, PostKind.BOARD)
    return table


def _components(table: Table, dealer: Dealer) -> Components:
    own = table.options.components
    return table.kind.rules.read_components(unpack(own)) if own else dealer.components


def limit_seats(table: Table, dealer: Dealer) -> None:
    """To as many as the cards are enough for."""
    components = _components(table, dealer)
    for seats in reversed(table.kind.rules.seat_range(table.options.mode)):
        with suppress(BadData):
            components.deal(seats, table.options.mode, Random(0))
            table.most_seats = seats
            return


def deal(table: Table, now: datetime, dealer: Dealer) -> None:
    """Begin play, with the seats in the order that they are in."""
    try:
        dealt = _components(table, dealer).deal(len(table.seats), table.options.mode, dealer.chance)
    except BadData:
        raise Refusal(
            phrase("The deck has too few cards for so many players. Remove a player first.")
        ) from None
    table.deal, table.salt = pack(dealt.as_json()), dealer.chance.randbytes(32).hex()
    table.rated = ratings.why_unrated(table) is None
    for seat in table.seats:
        seat.rated = table.rated
    table.status, table.moved_at, table.news = Status.PLAYING, now, []
    clock.restart(table, now)
    if table.venue is not Venue.PRIVATE and len(table.seats) > 1:
        outbox.owe(table, PostKind.SEAL)
    outbox.owe(table, PostKind.BOARD)


def begin(table: Table, now: datetime, dealer: Dealer) -> None:
    """Deal to those who are seated. The first is the host's choice, or else drawn."""
    seats = table.seated
    first = next((number for number, seat in enumerate(seats) if seat.starts), None)
    if first is None:  # a rematch has moved its order on already
        first = 0 if table.rematch_of else dealer.chance.randrange(len(seats))
    table.seats = seats[first:] + seats[:first]
    table.origin = None  # it kept only the lobby from being opened twice
    outbox.drop(table, PostKind.READY, PostKind.HOST)
    deal(table, now, dealer)
    endings.close_invite(table)


def begin_if_full(table: Table, now: datetime, dealer: Dealer) -> None:
    if table.status is Status.LOBBY and table.seats_to_fill == 0:
        begin(table, now, dealer)


def against_computer(table: Table, now: datetime, level: Level, dealer: Dealer) -> None:
    """Turn a new table into a game between its host and the computer."""
    table.seats.append(Seat(str(COMPUTER_LABELS[0]), level=level))
    begin(table, now, dealer)


def open_to_anyone(table: Table, now: datetime, host: Member, dealer: Dealer) -> None:
    """Turn a new table into an open garden."""
    if not table.kind.rules.is_cooperative(table.options.mode):
        raise Refusal(phrase("An open garden is cooperative. Leave out `mode` or `anyone`."))
    table.seats = [Seat(str(EVERYONE))]
    table.options = replace(table.options, pace=Pace.RELAXED)
    table.remember(host, Presence.ACTED)
    deal(table, now, dealer)


def practice_origin(game: str, user_id: int) -> str:
    return f"practice:{game}:{user_id}"


def practice(game: str, player: Member, now: datetime, dealer: Dealer) -> Table:
    """The same game wherever it is asked for, so it belongs to no server or channel."""
    table = new_table(game, Options(hints=True), NO_SERVER, 0, player, now)
    table.venue, table.origin = Venue.PRIVATE, practice_origin(game, player.id)
    table.seats.append(Seat(str(COMPUTER_LABELS[0]), level=Level.EASY))
    deal(table, now, dealer)
    return table


def rematch(old: Table, host: Member, now: datetime) -> Table:
    """The same options, computers and order, moved on by one seat. People are invited."""
    old.require(Status.FINISHED)
    # Leaving a game against the computer ends it, which is no reason to refuse another.
    if not old.players and old.seats_of(host.id):
        old.require_welcome(host.id)
    elif host.id not in old.players and not old.anyone:
        raise Refusal(
            phrase(
                "Only this game's players can ask for a rematch. Try `/{game} new`.", game=old.game
            )
        )
    options = replace(old.options, pace=old.terms.rematch_pace or old.options.pace)
    table = new_table(old.game, options, old.guild_id, old.channel_id, host, now)
    table.rematch_of, table.preferences = old.key, old.preferences
    table.waiting.notified = old.waiting.invitations > 0  # however often the lobby is reopened
    moved_on = (*old.seats[1:], old.seats[0])
    kept = [s for s in moved_on if s.presence is not Presence.LEFT or s.user_id == host.id]
    # Whoever gave their own seat away and played on for a guest is not invited.
    owners = {seat.user_id for seat in kept if not seat.guest and not is_nameless(seat)}
    table.seats = [
        Seat(seat.name, seat.user_id, seat.username, seat.guest, seat.level)
        for seat in kept
        if seat.user_id in owners
    ] + ([] if host.id in owners else table.seats)
    for seat in table.seats:
        if seat.user_id not in (None, host.id):
            seat.presence = Presence.INVITED
    # With too few left to ask, it is a lobby that anyone may join.
    is_enough = len(table.seats) >= table.seat_range[0] and not old.anyone
    table.options = replace(options, players=len(table.seats) if is_enough else None)
    return table


def note_rematch(old: Table, now: datetime) -> None:
    old.waiting.invitations += 1
