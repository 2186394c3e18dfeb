"""Who starts, and the ways in which a challenge can end."""

import pytest

from bot.settings.model import Preferences
from bot.tables.model import Options, Status
from bot.tables.rules import challenges, lobby, opening, seating, timers
from tests.chance import dealer_of
from tests.tables.kit import (
    ANN,
    BO,
    CY,
    MOD,
    NOW,
    later,
    names,
    notified,
    open_lobby,
    post,
    refused,
)


def started(table):
    lobby.start(table, NOW, ANN.id, dealer_of(table.game), None)
    return table


def chosen(member):
    table = open_lobby(ANN, BO, CY)
    lobby.choose_first(table, NOW, ANN.id, str(member.id))
    return table


def test_the_chosen_player_starts_every_time():
    assert {tuple(names(started(chosen(CY)))) for _ in range(20)} == {("Cy", "Ann", "Bo")}


@pytest.mark.parametrize(
    ("undo", "args"), [(lobby.choose_first, (ANN.id, None)), (lobby.leave, (CY.id,))]
)
def test_the_draw_and_the_rating_return_when_the_choice_goes(undo, args):
    tables = [chosen(CY) for _ in range(30)]
    for table in tables:
        undo(table, NOW, *args)
        assert started(table).rated
    assert {names(table)[0] for table in tables} >= {"Ann", "Bo"}


def challenge():
    table = opening.new_table("drops", Options(), 1, 2, ANN, NOW)
    challenges.issue(table, NOW, BO, Preferences())
    assert notified(table) == [BO.id]
    return table


def test_nobody_else_gets_a_seat_at_a_challenge():
    table = challenge()
    with refused(table, "full"):
        lobby.join(table, NOW, CY)
    with refused(table, "Only Ann can withdraw"):
        challenges.withdraw(table, NOW, BO.id)


@pytest.mark.parametrize("member", [ANN, BO])
@pytest.mark.parametrize(
    ("go", "args"), [(seating.leave, ()), (seating.forget, ()), (seating.depart, (MOD,))]
)
def test_a_challenge_ends_with_its_wait_however_either_member_goes(member, go, args):
    table = challenge()
    go(table, NOW, member.id, *args)
    shown = post(table)
    assert (table.status, table.origin) == (Status.ENDED, challenges.origin(ANN.id, BO.id))
    assert timers.expires_at(table) == later(days=1)
    assert shown and not any(m.controls for m in shown)
    names_sender = member is ANN and go is not seating.forget
    assert any(member.name in m.content for m in shown) == names_sender
    with refused(table, "no longer stands"):
        challenges.accept(table, NOW, BO.id, dealer_of(table.game))
