"""Tables in memory, for testing their rules with no database and no Discord."""

import re
from contextlib import contextmanager
from copy import deepcopy
from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.tables.messages.board import words_of
from bot.tables.messages.notes import note_for
from bot.tables.model import Options, PostKind, Status
from bot.tables.rules import lobby, offers, opening, receipts, seating, timers, turns
from bot.tables.store import TableStore
from tests.chance import dealer_of

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ANN, BO, CY, DEE, EVE, MOD = (
    Member(number, name, name.lower())
    for number, name in enumerate(("Ann", "Bo", "Cy", "Dee", "Eve", "Mod"), 11)
)


def later(**span):
    return NOW + timedelta(**span)


def open_lobby(*people, game="drops", computers=0, **options):
    """The first of the people is its host."""
    host, *others = people or (ANN, BO)
    options.setdefault("mode", next(iter(GAMES[game].rules.modes), None))
    table = opening.new_table(game, Options(**options), 1, 2, host, NOW)
    for member in others:
        lobby.join(table, NOW, member)
    for _ in range(computers):
        lobby.add_computer(table, NOW, host.id)
    post(table)
    return table


def deal(table):
    """Start a lobby with its seats in the order that they are in."""
    opening.deal(table, NOW, dealer_of(table.game))
    post(table)
    return table


def start(*people, **options):
    return deal(open_lobby(*people, **options))


def post(table, now=NOW):
    """Play the computer's turns and send what is owed, as the runner does. Returns the messages."""
    while table.computer_to_move:
        turns.play_for_seat(table, now, turns.choose_turn(table))
    sent = []
    while table.outbox:
        owed, message_id = table.outbox[0], (table.message_id or 0) + 1
        if owed.kind in (PostKind.BOARD, PostKind.REFRESH):
            sent.append(words_of(table, now))
            notified = owed.kind == PostKind.BOARD and bool(sent[-1].notify)
            receipts.shown(table, now, owed, receipts.showing(table, message_id, notified))
        else:
            sent.append(note_for(table, owed, now))
            receipts.told(table, now, owed, message_id)
    timers.schedule(table, now, "test")
    return list(filter(None, sent))


def told(table, now=NOW):
    return "\n".join(message.content for message in post(table, now))


def notified(table, now=NOW):
    return [user_id for message in post(table, now) for user_id in message.notify]


def play(table, count=1, now=NOW):
    """So many people each play a turn. The last is not posted yet."""
    for _ in range(count):
        post(table, now)
        mover, moves = table.member(table.mover.user_id), turns.choose_turn(table)
        turns.play(table, now, mover, len(table.moves), moves, typed=False)


def play_to_the_end(table):
    post(table)
    while table.status is Status.PLAYING:
        play(table)
        post(table)


def give_seat(table, giver, taker):
    number = table.number_of(table.seats_of(giver.id)[0])
    offers.offer(table, NOW, giver.id, taker.id, pings=True)
    seating.accept(table, NOW, number, taker, table.seats[number].offer_number)


def names(table):
    return [seat.name for seat in table.seats]


@contextmanager
def refused(table, why):
    """The rule says why, and changes nothing."""
    before = deepcopy((TableStore.row(table), TableStore.people_rows(table)))
    with pytest.raises(Refusal, match=re.escape(why)):
        yield
    assert (TableStore.row(table), TableStore.people_rows(table)) == before
