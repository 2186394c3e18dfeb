"""A loss cannot be erased."""

import pytest

from bot.settings.model import Preferences
from bot.tables.model import Status
from bot.tables.rules import endings, opening, ratings, seating, timers, turns
from tests.tables.kit import (
    ANN,
    BO,
    CY,
    DEE,
    EVE,
    MOD,
    NOW,
    give_seat,
    later,
    play,
    play_to_the_end,
    refused,
    start,
    told,
)

LAST = "last"

WAYS_OUT = {
    "leaves": lambda table: seating.leave(table, NOW, BO.id),
    "lends": lambda table: seating.lend(table, NOW, BO.id),
    "gives the seat away": lambda table: give_seat(table, BO, DEE),
    "is removed": lambda table: seating.remove(table, NOW, BO.id, MOD),
    "quits the server": lambda table: seating.depart(table, NOW, BO.id),
}
each_way_out = pytest.mark.parametrize("bo_goes", WAYS_OUT.values(), ids=WAYS_OUT)


def after_turns(count):
    table = start(ANN, BO, CY)
    play(table, count)
    return table


def rated_places(table):
    return {row.name: LAST if row.gave_up else row.place for row in table.everyone if row.rated}


def places_by_score(table):
    """Among those who are in their seats."""
    places = dict(
        zip(("Ann", "Bo", "Cy"), table.position.view.outcome_so_far().places, strict=True)
    )
    rivals = [
        places[name] for name, seat in zip(places, table.seats, strict=True) if not seat.gave_up
    ]
    return {name: 1 + sum(other < place for other in rivals) for name, place in places.items()}


@each_way_out
def test_whoever_is_out_of_their_seat_at_the_end_is_rated_last(bo_goes):
    table = after_turns(3)
    bo_goes(table)
    play_to_the_end(table)
    assert table.rated and rated_places(table) == places_by_score(table) | {"Bo": LAST}


@each_way_out
def test_a_change_of_seats_in_the_first_round_unrates_the_game_and_the_board_says_so(bo_goes):
    table = after_turns(2)
    bo_goes(table)
    assert not table.rated and "no longer rated" in told(table)


@each_way_out
def test_whoever_goes_before_their_first_move_leaves_the_others_rated(bo_goes):
    table = after_turns(1)
    bo_goes(table)
    assert "no longer rated" not in told(table)
    play_to_the_end(table)
    assert rated_places(table).keys() == {"Ann", "Cy"}


def test_letting_the_computer_begin_is_no_way_to_be_rated_only_for_a_win():
    table = after_turns(1)
    seating.lend(table, NOW, BO.id)
    play(table, 6)
    seating.take_back(table, NOW, BO.id)
    play_to_the_end(table)
    assert rated_places(table).keys() == {"Ann", "Cy"}


def test_missing_three_turns_does_not_unrate_a_game():
    table = after_turns(3)
    for _ in range(3):
        turns.play_for_seat(table, NOW, turns.choose_turn(table))
        play(table, 2)
    play_to_the_end(table)
    assert table.rated and rated_places(table)["Ann"] == LAST


def test_being_forgotten_does_not_unrate_a_game():
    table = after_turns(3)
    seating.forget(table, NOW, BO.id)
    play_to_the_end(table)
    assert table.rated and rated_places(table)["Former player"] == LAST


@pytest.mark.parametrize("lent_to", [None, DEE], ids=["the computer", "a member"])
def test_whoever_is_back_in_their_own_seat_by_the_end_keeps_its_place(lent_to):
    table = after_turns(3)
    if lent_to:
        give_seat(table, BO, lent_to)
        give_seat(table, lent_to, BO)
    else:
        seating.lend(table, NOW, BO.id)
        seating.take_back(table, NOW, BO.id)
    play_to_the_end(table)
    assert rated_places(table) == places_by_score(table)


def test_moving_into_anothers_seat_does_not_earn_its_place():
    table = after_turns(3)
    give_seat(table, BO, DEE)
    give_seat(table, CY, BO)
    give_seat(table, DEE, EVE)
    assert [m for m in (ANN, BO, CY, DEE, EVE) if ratings.is_at_stake(table, m.id)] == [ANN, BO, CY]
    play_to_the_end(table)
    assert rated_places(table) == places_by_score(table) | {"Bo": LAST, "Cy": LAST}


@pytest.mark.parametrize(("by", "moderates"), [(ANN, False), (BO, True)], ids=["host", "moderator"])
def test_a_player_who_ends_the_game_is_rated_last_and_the_others_by_their_scores(by, moderates):
    table = after_turns(4)
    endings.end(table, NOW, by, moderates)
    assert table.rated and rated_places(table) == places_by_score(table) | {by.name: LAST}
    ending, scores = told(table), table.view.outcome_so_far().scores
    assert f"{by.name} ended this game" in ending and f"Cy: {scores[2]}" in ending


@pytest.mark.parametrize("bo_goes", [WAYS_OUT["leaves"], WAYS_OUT["gives the seat away"]])
def test_a_moderator_cannot_void_their_own_loss_by_giving_up_the_seat_first(bo_goes):
    table = after_turns(3)
    bo_goes(table)
    endings.end(table, NOW, BO, True)
    assert table.rated and rated_places(table)["Bo"] == LAST


def test_a_moderator_with_no_seat_voids_the_game():
    table = after_turns(6)
    endings.end(table, NOW, MOD, True)
    assert not table.rated and rated_places(table) == {}
    assert "Mod ended this game of **Bunny Drops**, with no result" in told(table)


def test_a_game_that_is_ended_in_its_first_round_is_not_rated():
    table = after_turns(2)
    endings.end(table, NOW, ANN, False)
    assert table.status is Status.ENDED and not table.rated


def test_a_moderator_cannot_win_by_removing_a_rival():
    table = after_turns(3)
    with refused(table, "who is not playing"):
        seating.remove(table, NOW, BO.id, ANN)


def test_one_holiday_after_another_does_not_put_off_a_loss_for_good():
    table = after_turns(3)
    table.preferences[ANN.id] = Preferences(away_until=later(days=60))
    with refused(table, "is away"):
        seating.hand_over(table, later(days=32), BO.id, 3)
    seating.hand_over(table, later(days=33), BO.id, 3)
    assert not table.seats[0].by_person


def test_the_ending_says_that_whoever_had_left_is_last_too():
    table = after_turns(3)
    seating.leave(table, NOW, BO.id)
    endings.end(table, NOW, ANN, False)
    assert "to the end: Ann and Bo" in told(table) and rated_places(table)["Bo"] == LAST


def test_leaving_a_game_against_the_computer_is_a_loss_with_a_result_and_a_rematch():
    table = start(ANN, computers=1)
    play(table, 2)
    seating.leave(table, NOW, ANN.id)
    assert [(seat.place, seat.won) for seat in table.seats] == [(2, False), (1, True)]
    assert "Computer 1 (normal) wins with" in told(table)
    assert opening.rematch(table, ANN, NOW).players == [ANN.id]


def test_a_game_that_we_cut_off_is_unrated_and_stays_a_loss_for_whoever_had_left():
    table = after_turns(3)
    seating.leave(table, NOW, BO.id)
    endings.cut_off(table, NOW)
    assert not table.rated and [seat.place for seat in table.seats] == [None, 3, None]
    assert timers.expires_at(table) is None
