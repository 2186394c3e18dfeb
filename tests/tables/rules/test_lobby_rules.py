"""Gathering players, removing them, starting, and rematches."""

from dataclasses import replace

import pytest

from bot.opponents.levels import Level
from bot.settings.model import Preferences
from bot.tables.model import Status
from bot.tables.rules import lobby, opening, seating, timers
from tests.chance import dealer_of
from tests.tables.kit import (
    ANN,
    BO,
    CY,
    DEE,
    MOD,
    NOW,
    later,
    names,
    notified,
    open_lobby,
    play_to_the_end,
    post,
    refused,
    start,
    told,
)


def press_start(table, member=ANN, moderator=None):
    lobby.start(table, NOW, member.id, dealer_of(table.game), moderator)


def test_nobody_joins_twice():
    table = open_lobby()
    with refused(table, "already have a seat"):
        lobby.join(table, NOW, BO)


def test_the_seventh_seat_is_refused():
    table = open_lobby(computers=4)
    with refused(table, "full"):
        lobby.join(table, NOW, CY)
    for add in (lobby.add_computer, lobby.add_guest):
        with refused(table, "full"):
            add(table, NOW, ANN.id)


@pytest.mark.parametrize("add", [lobby.add_computer, lobby.add_guest])
def test_only_a_player_adds_seats(add):
    table = open_lobby()
    with refused(table, "Join the game first"):
        add(table, NOW, CY.id)


def test_guests_have_different_labels_and_leave_with_their_owner():
    table = open_lobby()
    for _ in range(4):
        lobby.add_guest(table, NOW, BO.id)
    assert len(set(names(table))) == 6
    lobby.leave(table, NOW, BO.id)
    assert names(table) == ["Ann"]


def test_the_host_is_not_told_of_their_own_computers():
    table = open_lobby(ANN)
    lobby.add_computer(table, NOW, ANN.id)
    assert notified(table) == []


def test_the_host_hears_once_that_the_game_can_start():
    table = open_lobby(ANN)
    lobby.join(table, NOW, BO)
    assert notified(table) == [ANN.id]
    lobby.join(table, NOW, CY)
    assert notified(table) == []


def test_the_host_hears_only_after_their_quiet_hours():
    table = open_lobby(ANN)
    table.preferences[ANN.id] = Preferences(quiet_from=22 * 60, quiet_until=7 * 60)
    lobby.join(table, NOW, BO)
    assert notified(table) == [] and table.due_at == later(hours=7)


def test_a_lobbys_new_host_is_announced():
    table = open_lobby(ANN, BO, CY)
    lobby.leave(table, NOW, ANN.id)
    assert table.host_id == BO.id and "Bo is the host now" in told(table)


def test_a_lobby_closes_when_its_last_person_leaves():
    table = open_lobby(ANN, computers=1)
    lobby.leave(table, NOW, ANN.id)
    assert table.status is Status.ENDED and table.held_channel is None


def test_a_lobby_lasts_seven_days_whatever_happens_in_it():
    table = open_lobby()
    lobby.join(table, later(days=6), CY)
    assert timers.expires_at(table) == later(days=7)


@pytest.mark.parametrize("options", [{"game": "drops"}, {"game": "happy", "mode": "competitive"}])
def test_one_player_is_too_few(options):
    table = open_lobby(ANN, **options)
    with refused(table, "at least 2 players"):
        press_start(table)


def test_only_the_host_or_a_moderator_starts_and_the_board_names_the_moderator():
    table = open_lobby()
    with refused(table, "Only the host"):
        press_start(table, BO)
    press_start(table, MOD, MOD)
    assert "Mod started the game" in told(table) and sorted(names(table)) == ["Ann", "Bo"]


def test_the_first_player_is_drawn_and_play_follows_the_joining_order():
    orders = set()
    for _ in range(60):
        table = open_lobby(ANN, BO, CY, game="happy")
        press_start(table)
        orders.add(" ".join(names(table)))
    assert orders == {"Ann Bo Cy", "Bo Cy Ann", "Cy Ann Bo"}


def test_only_the_host_sets_a_computers_level():
    table = open_lobby(computers=2)
    with refused(table, "Only the host"):
        lobby.set_level(table, NOW, BO.id, "Computer 2", Level.HARD)
    lobby.set_level(table, NOW, ANN.id, "Computer 2", Level.HARD)
    assert [seat.level for seat in table.seats[2:]] == ["normal", "hard"]


def test_a_player_cannot_remove_another():
    table = open_lobby(ANN, BO, CY)
    with refused(table, "Only the host"):
        lobby.remove(table, NOW, BO.id, str(CY.id), None)


@pytest.mark.parametrize(("by", "moderator"), [(ANN, None), (MOD, MOD)])
def test_the_lobby_says_who_removed_whom_and_they_have_no_way_back(by, moderator):
    table = open_lobby(ANN, BO, CY)
    lobby.add_guest(table, NOW, BO.id)
    lobby.remove(table, NOW, by.id, str(BO.id), moderator)
    assert names(table) == ["Ann", "Cy"] and f"{by.name} removed Bo" in told(table)
    with refused(table, "cannot rejoin"):
        lobby.join(table, NOW, BO)
    with refused(table, "Join the game first"):
        lobby.add_guest(table, NOW, BO.id)


def test_a_lobby_whose_only_player_is_removed_says_who_closed_it():
    table = open_lobby(ANN)
    lobby.remove(table, NOW, MOD.id, str(ANN.id), MOD)
    assert table.status is Status.ENDED and "Mod removed Ann" in told(table)


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ({}, "Rated: after the first round"),
        ({"hints": True}, "Unrated: hints are on"),
        ({"computers": 1}, "Unrated: a computer or a guest"),
        ({"game": "happy"}, "Unrated: it is a game of luck"),
    ],
)
def test_the_lobby_says_truly_whether_its_game_is_rated(options, terms):
    table = open_lobby(ANN, **options)
    lobby.join(table, NOW, BO)
    assert terms in told(table)
    press_start(table)
    assert table.rated == terms.startswith("Rated")


def finished(*people, **options):
    table = start(*people, game="happy", **options)
    play_to_the_end(table)
    return table


def test_a_rematch_moves_the_order_on_by_one_seat():
    table = opening.rematch(finished(ANN, BO, CY), ANN, NOW)
    assert notified(table) == [BO.id, CY.id]
    for member in (CY, BO):
        lobby.join(table, NOW, member)
    press_start(table)
    assert names(table) == ["Bo", "Cy", "Ann"]


def test_a_rematch_can_start_without_someone_who_stays_away():
    table = opening.rematch(finished(), ANN, NOW)
    press_start(table)
    assert names(table) == ["Ann"]


def test_a_rematch_lobby_of_an_earlier_release_stays_open_to_all_until_it_is_full():
    table = opening.rematch(finished(), ANN, NOW)
    table.options = replace(table.options, players=None)
    (message,) = post(table)
    assert "fancy a rematch" in message.content and message.controls.rows[0][0].label == "Join"
    lobby.join(table, NOW, CY)
    while table.free_seats:
        lobby.add_computer(table, NOW, ANN.id)
    assert "fancy a rematch" not in told(table)
    with refused(table, "full"):
        lobby.join(table, NOW, BO)


def test_a_rematch_that_a_departure_leaves_full_calls_its_host():
    table = opening.rematch(finished(ANN, BO, CY), ANN, NOW)
    post(table)
    lobby.join(table, NOW, BO)
    assert notified(table) == []
    seating.depart(table, NOW, CY.id)
    assert notified(table) == [ANN.id]


def test_whoever_left_or_never_played_cannot_ask_for_a_rematch():
    table = start(ANN, BO, CY, game="happy")
    seating.leave(table, NOW, CY.id)
    play_to_the_end(table)
    for member in (CY, DEE):
        with refused(table, "Only this game's players"):
            opening.rematch(table, member, NOW)
    assert notified(opening.rematch(table, ANN, NOW)) == [BO.id]
