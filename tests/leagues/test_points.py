import pytest

from bot.leagues.model import Earnings, Stage
from bot.leagues.rules import season, standings
from bot.leagues.rules.standings import Fate
from bot.tables.model import Event, Presence, Status
from bot.tables.rules import endings, lifecycle, seating, turns
from tests.leagues.seasons import NOW, dealt, finished, play_all, started


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((2, 4, 1, 3), [2, 0, 3, 1]),
        ((1, 1, 3, 4), [2.5, 2.5, 1, 0]),
        ((1, 2, 2, 2), [3, 1, 1, 1]),
        ((1, 1, 1, 1), [1.5] * 4),
    ],
)
def test_a_point_for_each_player_beaten_and_a_half_for_a_tie(places, points):
    results = standings.results_of(finished(started(4), 0, places))
    assert [result.halves / 2 for result in results] == points


def test_a_seat_that_the_computer_holds_counts_as_last():
    table = finished(started(4), 0, (1, 2, 3, 4), scores=(20, 15, 10, 5), absent=[0])
    assert standings.results_of(table) == (
        Earnings(0, False, 0),
        Earnings(6, True, 15),
        Earnings(4, False, 10),
        Earnings(2, False, 5),
    )


def test_in_a_season_begun_under_the_old_rule_that_seat_changes_nobody_elses_points():
    league = started(4)
    league.absent_last = False
    table = finished(league, 0, (1, 2, 3, 4), scores=(20, 15, 10, 5), absent=[0])
    assert standings.results_of(table) == (
        Earnings(0, False, 0),
        Earnings(4, False, 15),
        Earnings(2, False, 10),
        Earnings(0, False, 5),
    )


def test_whoever_played_is_above_whoever_never_moved_even_with_a_lower_score():
    league = started(4)
    league.fixtures[0].results = (
        Earnings(idle=True),
        Earnings(0, False, -9),
        Earnings(2),
        Earnings(4),
    )
    assert [line.entrant for line in standings.standings(league)[0]] == [3, 2, 1, 0]


def test_level_points_go_to_wins_then_score_and_are_otherwise_shared():
    league = started(5)
    league.fixtures[0].results = (
        Earnings(4, False, 30),
        Earnings(4, False, 31),
        Earnings(4, True, 1),
        Earnings(4, False, 30),
    )
    (group,) = standings.standings(league)
    assert [(line.entrant, line.place) for line in group] == [
        (2, 1),
        (1, 2),
        (0, 3),
        (3, 3),
        (4, 5),
    ]


def test_a_result_counts_once_however_often_it_is_read():
    league = started(4)
    table = finished(league, 1, (1, 2, 3, 4))
    season.note_games(league, NOW, [table])
    seating.forget(table, NOW, table.seats[0].user_id)
    season.note_games(league, NOW, [table])
    assert [line.halves for line in standings.standings(league)[0]] == [6, 4, 2, 0]


def test_the_last_result_ends_the_season_and_only_the_top_group_has_the_winner():
    league = play_all(started(8), strength=lambda who: who)
    assert league.stage is Stage.FINISHED
    fates = [[line.fate for line in group] for group in standings.standings(league)]
    assert fates == [[Fate.WINNER, None, None, Fate.DOWN], [Fate.UP, None, None, None]]
    assert [league.entrants[n].user_id for n in standings.winners(league)] == [4]


def test_without_a_point_nobody_wins_or_moves():
    league = started(8)
    for number in range(8):
        season.note_game(league, NOW, number, None)
    assert league.stage is Stage.FINISHED
    assert {line.fate for group in standings.standings(league) for line in group} == {None}


def test_a_voided_game_gives_no_points():
    table = dealt(started(4), 0)
    endings.close(table, NOW, Event.ENDED)
    assert standings.results_of(table) == ()


def test_a_game_that_everyone_leaves_waits_for_the_end_of_the_season():
    table = dealt(started(4), 0)
    for user_id in table.players:
        seating.leave(table, NOW, user_id, may_end=False)
    assert table.status is Status.PAUSED
    lifecycle.shelve(table, NOW)
    turns.play_out(table, NOW)
    assert table.status is Status.FINISHED
    assert standings.results_of(table) == (Earnings(idle=True),) * 4


def test_a_game_that_the_computer_plays_almost_alone_gives_points_to_who_moved_and_no_rating():
    table = dealt(started(4), 0)
    assert table.rated
    table.outbox.clear()  # the seal is out
    turns.play(table, NOW, table.member(1), 0, ["row 1"], typed=False)
    turns.play_out(table, NOW)
    assert [result.halves for result in standings.results_of(table)] == [6, 0, 0, 0]
    assert not table.rated and not any(seat.won for seat in table.seats[1:])


def test_a_damaged_game_is_closed_at_the_end_of_the_season():
    table = dealt(started(4), 0)
    table.moves = ("nonsense",)
    for cached in ("_replayed", "view"):
        vars(table).pop(cached, None)
    turns.play_out(table, NOW)
    assert table.status is Status.ENDED


def test_whoever_is_blocked_or_forgotten_before_a_game_opens_is_not_seated_in_it():
    league = started(4)
    season.withdraw(league, NOW, 1)
    season.forget(league, NOW, 2)
    seats = [(seat.user_id, seat.name, seat.presence) for seat in dealt(league, 0).seats[:3]]
    assert seats == [
        (1, "Former player", Presence.LEFT),
        (None, "Former player", Presence.LEFT),
        (3, "Player 3", Presence.HERE),
    ]
