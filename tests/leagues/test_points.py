import pytest

from bot.leagues.model import Earnings, Stage
from bot.leagues.rules import season, standings
from bot.leagues.rules.standings import Fate
from bot.tables.model import Event, Presence, Status
from bot.tables.rules import endings, seating, timers, turns
from tests.leagues.seasons import NOW, dealt, finished, play_all, started
from tests.tables import kit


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
        Earnings(0, False, 0, idle=True),
        Earnings(6, True, 15),
        Earnings(4, False, 10),
        Earnings(2, False, 5),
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


def test_a_game_that_everyone_leaves_ends_after_three_days():
    table = dealt(started(4), 0)
    kit.play(table, 4)
    for user_id in table.players:
        seating.leave(table, NOW, user_id, may_end=False)
    kit.post(table)
    assert (table.status, table.due_at) == (Status.PAUSED, kit.later(days=3))
    timers.expire(table, table.due_at)
    assert [(each.halves, each.won) for each in standings.results_of(table)] == [(0, False)] * 4
    assert "Nobody wins." in kit.told(table)


@pytest.mark.parametrize("moves", range(4))
def test_a_game_in_which_somebodys_turn_never_came_gives_no_points_and_no_rating(moves):
    table = dealt(started(4), 0)
    kit.play(table, moves)
    turns.play_out(table, NOW)
    assert standings.results_of(table) == ()
    assert not table.rated and "no result" in kit.told(table)


@pytest.mark.parametrize("how", ["timed out", "withdrawn before the deal"])
def test_whoever_never_moved_is_last_and_the_others_are_rated_among_themselves(how):
    league = started(4)
    if how != "timed out":
        season.withdraw(league, NOW, 1)
    table = dealt(league, 0)
    if how == "timed out":
        turns.play_for_seat(table, NOW, ["row 1"])
    kit.play(table, 3)
    turns.play_out(table, NOW)
    assert [seat.rated for seat in table.seats] == [False, True, True, True]
    idle = standings.results_of(table)[0]
    assert (table.seats[0].place, idle.halves, idle.idle) == (4, 0, True)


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
