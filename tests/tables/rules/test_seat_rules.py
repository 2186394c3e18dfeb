"""Leaving, lending, offers, removals and silence."""

from functools import partial

import pytest

from bot.leagues.rules.terms import SeasonTerms
from bot.settings.model import Preferences
from bot.tables.messages.story import player_of
from bot.tables.model import Status
from bot.tables.rules import clock, endings, lifecycle, lobby, offers, seating, turns
from tests.tables.kit import (
    ANN,
    BO,
    CY,
    DEE,
    EVE,
    MOD,
    NOW,
    deal,
    give_seat,
    later,
    names,
    notified,
    open_lobby,
    play,
    play_to_the_end,
    post,
    refused,
    start,
    told,
)


def offer(table, giver, taker, pings=True):
    """Returns the number that its buttons carry."""
    offers.offer(table, NOW, giver.id, taker.id, pings)
    post(table)
    return table.seats_of(giver.id)[0].offer_number


def played_by(table):
    return [player_of(table, table.view, turn) for turn in range(len(table.view.turns))]


def test_the_last_player_is_asked_before_leaving_ends_the_game():
    table = start()
    seating.leave(table, NOW, BO.id, may_end=False)
    with refused(table, "Nobody else is left"):
        seating.leave(table, NOW, ANN.id, may_end=False)
    seating.leave(table, NOW, ANN.id, may_end=True)
    assert table.status is Status.ENDED


def test_a_league_game_that_everyone_leaves_only_pauses():
    table = start()
    table.terms = SeasonTerms()
    for member in (ANN, BO):
        seating.leave(table, NOW, member.id, may_end=False)
    assert table.status is Status.PAUSED
    seating.take_back(table, NOW, BO.id)
    assert table.status is Status.PLAYING


def test_no_player_ends_or_gives_away_a_league_game():
    table = start()
    table.terms = SeasonTerms()
    with refused(table, "No player can end"):
        endings.end(table, NOW, ANN, True)
    with refused(table, "cannot be given away"):
        offers.offer(table, NOW, ANN.id, CY.id, True)


def test_the_computer_never_plays_a_game_out_by_itself():
    table = start(ANN, computers=1)
    seating.lend(table, NOW, ANN.id)
    assert "paused" in told(table) and table.moves == ()


def test_accepting_a_seat_wakes_a_paused_game():
    table = start(ANN, computers=1)
    seating.lend(table, NOW, ANN.id)
    give_seat(table, ANN, CY)
    assert table.status is Status.PLAYING and table.mover.user_id == CY.id


@pytest.mark.parametrize("goes", [seating.leave, seating.lend, seating.depart])
def test_the_hosts_role_passes_on_and_is_announced(goes):
    table = start()
    goes(table, NOW, ANN.id)
    assert table.host_id == BO.id and "Bo is the host now" in told(table)


def test_guests_go_and_come_back_with_their_owner():
    table = open_lobby()
    lobby.add_guest(table, NOW, BO.id)
    seating.leave(deal(table), NOW, BO.id)
    assert [seat.by_person for seat in table.seats] == [True, False, False]
    seating.take_back(table, NOW, BO.id)
    assert all(seat.by_person for seat in table.seats)


def test_events_keep_the_name_of_whoever_did_them():
    table = start()
    seating.lend(table, NOW, BO.id)
    seating.take_back(table, NOW, BO.id)
    give_seat(table, BO, CY)
    board = post(table)[-1].content
    assert "Bo lent their seat" in board and "Bo is back" in board
    assert [line for line in board.splitlines() if "Cy" in line] == ["-# Cy took over a seat."]


def test_turns_keep_the_name_of_whoever_played_them():
    table = start()
    play(table, 2)
    seating.lend(table, NOW, BO.id)
    play(table)
    post(table)
    give_seat(table, BO, CY)
    play(table, 2)
    give_seat(table, CY, DEE)
    assert played_by(table) == ["Ann", "Bo", "Ann", "Bo (computer, normal)", "Ann", "Cy"]


def test_a_roll_stays_with_its_player_when_someone_else_finishes_the_turn():
    table = start(game="happy")
    turns.play(table, NOW, ANN, 0, ["roll"], typed=False)
    give_seat(table, ANN, CY)
    assert played_by(table) == ["Ann"]
    play(table)
    assert played_by(table) == ["Ann (finished by Cy)"]


def test_a_cooperative_result_says_who_did_not_play_to_the_end():
    table = start(ANN, BO, CY, game="happy", mode="cooperative")
    seating.leave(table, NOW, BO.id)
    play_to_the_end(table)
    lifecycle.repost(table, NOW)
    assert "Did not play to the end: Bo" in told(table)


def test_only_the_member_who_was_asked_answers_an_offer():
    table = start()
    offer(table, ANN, CY)
    with refused(table, "not for you"):
        seating.accept(table, NOW, 0, DEE, table.seats[0].offer_number)
    with refused(table, "not for you"):
        offers.decline(table, NOW, 0, BO.id, table.seats[0].offer_number)


@pytest.mark.parametrize("second", [CY, DEE], ids=["the same member", "another"])
def test_an_old_offers_buttons_cannot_answer_a_newer_one(second):
    table = start()
    old = offer(table, ANN, CY, pings=False)
    new = offer(table, ANN, second)
    with refused(table, "no longer stands"):
        offers.decline(table, NOW, 0, CY.id, old)
    with refused(table, "no longer stands"):
        seating.accept(table, NOW, 0, CY, old)
    seating.accept(table, NOW, 0, second, new)
    assert names(table) == [second.name, "Bo"]


@pytest.mark.parametrize("goes", [seating.leave, seating.lend])
def test_leaving_or_lending_takes_the_buttons_off_ones_offer(goes):
    table = start()
    offer(table, BO, CY)
    goes(table, NOW, BO.id)
    closed = post(table)[0]
    assert "withdrawn" in closed.content and closed.controls is None
    with refused(table, "no longer stands"):
        seating.accept(table, NOW, 1, CY, table.seats[1].offer_number)


@pytest.mark.parametrize(
    ("happens", "news"),
    [
        (
            lambda table: seating.accept(table, NOW, 1, CY, table.seats[1].offer_number),
            "Cy has accepted your seat",
        ),
        (
            lambda table: offers.decline(table, NOW, 1, CY.id, table.seats[1].offer_number),
            "your offer was declined",
        ),
        (lambda table: seating.forget(table, NOW, CY.id), "has lapsed"),
        (lambda table: seating.depart(table, NOW, CY.id, MOD), "has lapsed"),
        (lambda table: endings.end(table, NOW, MOD, True), "has lapsed"),
        (lambda table: lifecycle.shelve(table, NOW), "has lapsed"),
        (lambda table: turns.play_out(table, NOW), "has lapsed"),
    ],
    ids=["accepted", "declined", "forgotten", "blocked", "ended", "shelved", "finished"],
)
def test_whoever_made_an_offer_learns_how_it_ended(happens, news):
    table = start()
    offer(table, BO, CY)
    happens(table)
    closed, answer, *_ = post(table)
    assert closed.controls is None
    assert answer.content.startswith(f"<@{BO.id}>") and news in answer.content


def test_a_seat_is_offered_only_by_a_player_and_to_someone_without_one():
    table = start()
    with refused(table, "already has a seat"):
        offers.offer(table, NOW, ANN.id, BO.id, True)
    with refused(table, "not playing"):
        offers.offer(table, NOW, CY.id, DEE.id, True)


def test_a_turn_allows_three_offers():
    table = start()
    for member in (CY, DEE, CY):
        offer(table, BO, member)
    with refused(table, "3 offers"):
        offers.offer(table, NOW, BO.id, DEE.id, True)
    play(table)
    offers.offer(table, NOW, BO.id, DEE.id, True)
    assert DEE.id in notified(table)


@pytest.mark.parametrize("had_left", [False, True])
def test_a_removed_player_has_no_way_back(had_left):
    table = start()
    if had_left:
        seating.leave(table, NOW, BO.id)
    seating.remove(table, NOW, BO.id, MOD)
    assert "Mod removed Bo" in told(table) and seating.removable(table) == [ANN.id]
    play(table)
    post(table)
    for way_back, why in [
        (partial(seating.take_back, table, NOW, BO.id), "cannot rejoin"),
        (partial(offers.offer, table, NOW, ANN.id, BO.id, True), "cannot rejoin"),
        (partial(turns.require_turn, table, BO.id, len(table.moves)), "cannot rejoin"),
        (partial(offers.offer, table, NOW, BO.id, CY.id, True), "not playing"),
    ]:
        with refused(table, why):
            way_back()
    lifecycle.shelve(table, NOW)
    with refused(table, "not playing"):
        lifecycle.resume(table, NOW, BO.id, table.channel_id)


def test_someone_removed_from_the_lobby_cannot_be_offered_a_seat_in_its_game():
    table = open_lobby(ANN, BO, CY)
    lobby.remove(table, NOW, MOD.id, str(CY.id), MOD)
    with refused(deal(table), "cannot rejoin"):
        offers.offer(table, NOW, ANN.id, CY.id, True)


def test_removing_a_player_takes_their_guests_seats_too():
    table = open_lobby()
    lobby.add_guest(table, NOW, BO.id)
    seating.remove(deal(table), NOW, BO.id, MOD)
    assert [seat.by_person for seat in table.seats] == [True, False, False]


def hand_over(table, member, days=3):
    seating.hand_over(table, later(days=days), member.id, len(table.moves))


def test_any_other_player_can_hand_a_seat_over_but_only_after_three_days():
    table = start(ANN, BO, CY, DEE)
    with refused(table, "three days"):
        hand_over(table, BO, days=2.99)
    for outsider in (ANN, EVE):
        with refused(table, "who is waiting"):
            hand_over(table, outsider)
    hand_over(table, BO)
    assert [seat.by_person for seat in table.seats] == [False, True, True, True]


def test_going_away_protects_a_seat_even_after_its_three_days():
    table = start(ANN, BO, CY, DEE)
    table.preferences[ANN.id] = Preferences(away_until=later(days=4))
    with refused(table, "is away"):
        hand_over(table, CY)


def test_a_player_who_has_just_rolled_keeps_their_seat():
    table = start(game="happy")
    turns.play(table, later(days=4), ANN, 0, ["roll"], typed=False)
    with refused(table, "three days"):
        hand_over(table, BO, days=6)
    hand_over(table, BO, days=7)
    assert not table.seats[0].by_person


def test_a_newcomer_gets_a_whole_turn_and_nobody_else_gains_time():
    table = start(pace="daily")
    offers.offer(table, NOW, BO.id, DEE.id, True)
    seating.accept(table, later(hours=5), 1, DEE, table.seats[1].offer_number)
    assert clock.deadline(table) == later(hours=24)
    offers.offer(table, NOW, ANN.id, CY.id, True)
    seating.accept(table, later(hours=20), 0, CY, table.seats[0].offer_number)
    assert clock.deadline(table) == later(hours=44)
