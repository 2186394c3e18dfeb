"""Who may move, who is notified, missed turns and nudges."""

import pytest

from bot.settings.model import Preferences
from bot.tables.model import Status
from bot.tables.rules import lobby, opening, seating, turns
from tests.chance import dealer_of
from tests.tables.kit import (
    ANN,
    BO,
    CY,
    NOW,
    deal,
    notified,
    open_lobby,
    play,
    post,
    refused,
    start,
    told,
)


def take(table, member, number=None):
    turns.play(table, NOW, member, len(table.moves) if number is None else number, ["row 1"], False)


def miss(table, count=1):
    for _ in range(count):
        turns.play_for_seat(table, NOW, turns.choose_turn(table))


@pytest.mark.parametrize(("member", "why"), [(BO, "Ann is to move"), (CY, "not playing")])
def test_only_the_player_to_move_moves(member, why):
    table = start()
    with refused(table, why):
        take(table, member)


def test_a_move_for_an_earlier_position_is_refused():
    table = start()
    play(table, 2)
    with refused(table, "out of date"):
        take(table, ANN, number=0)


def test_a_player_whose_seat_the_computer_has_is_told_how_to_take_it_back():
    table = start()
    seating.lend(table, NOW, BO.id)
    with refused(table, "take it back"):
        take(table, BO)


def test_nobody_moves_before_the_seal_is_posted():
    table = open_lobby()
    opening.deal(table, NOW, dealer_of(table.game))
    with refused(table, "announced"):
        take(table, ANN)


def test_moves_that_run_past_the_turn_are_all_refused():
    table = start()
    with refused(table, "this turn takes only 1"):
        turns.play(table, NOW, ANN, 0, ["row 1", "row 2"], typed=True)


def test_one_press_plays_a_whole_turn_only_in_a_game_of_luck():
    happy, drops = start(game="happy"), start()
    turns.whole_turn(happy, NOW, ANN, 0)
    assert (happy.view.turns_done, happy.mid_turn, notified(happy)) == (1, False, [BO.id])
    with refused(drops, "the choice is yours"):
        turns.whole_turn(drops, NOW, ANN, 0)


def test_the_first_round_states_the_goal_and_the_seal_is_small_print():
    table = open_lobby()
    opening.deal(table, NOW, dealer_of(table.game))
    seal, board = post(table)
    goal = table.kind.words.goal(table.view)
    assert seal.content.splitlines()[-1].startswith("-# ") and goal in board.content
    play(table, 2)
    assert goal not in told(table)


def test_someone_who_moves_again_for_a_guest_is_not_notified():
    table = open_lobby(ANN)
    lobby.add_guest(table, NOW, ANN.id)
    play(deal(table))
    assert notified(table) == []


def test_the_computer_keeps_a_seat_after_three_missed_turns_in_a_row():
    table = start(pace="live")
    for _ in range(3):
        assert table.seats[0].by_person
        miss(table)
        play(table)
    assert not table.seats[0].by_person and table.host_id == BO.id


def test_a_move_forgives_earlier_misses():
    table = start(pace="live")
    miss(table, 4)
    play(table)
    miss(table, 2)
    assert [seat.by_person for seat in table.seats] == [True, False]


def test_a_game_pauses_once_everyone_has_missed_three_turns():
    table = start(pace="live")
    miss(table, 6)
    assert table.status is Status.PAUSED


def test_the_others_have_one_nudge_a_turn_between_them():
    table = start(ANN, BO, CY, game="happy")
    turns.nudge(table, NOW, BO.id)
    assert notified(table) == [ANN.id]
    turns.play(table, NOW, ANN, 0, ["roll"], typed=False)
    with refused(table, "already been nudged"):
        turns.nudge(table, NOW, CY.id)
    play(table)
    post(table)
    turns.nudge(table, NOW, CY.id)
    assert notified(table) == [BO.id]


@pytest.mark.parametrize(
    ("person", "why"),
    [
        (Preferences(quiet_from=22 * 60, quiet_until=7 * 60), "quiet hours"),
        (Preferences(reminders=False), "reminders off"),
        (Preferences(away_until=NOW.replace(day=3)), "is away"),
    ],
)
def test_a_nudge_respects_the_players_settings(person, why):
    table = start()
    table.preferences[ANN.id] = person
    with refused(table, why):
        turns.nudge(table, NOW, BO.id)
