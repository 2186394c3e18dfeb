"""A game night's tables, points and clock, without Discord."""

from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest

from bot.engine.errors import Refusal
from bot.leagues.rules import pairings, season, sign_up, standings
from bot.settings.model import Preferences
from bot.tables.model import Presence
from bot.tables.rules import clock, turns
from tests.chance import CHANCE
from tests.leagues.seasons import (
    LATER,
    NOW,
    ORGANISER,
    check_that_everyone_present_is_seated,
    dealt,
    finished,
    night_of,
    open_numbers,
    seated,
)


def play_round(league, strength):
    for number in open_numbers(league):
        ranks = [strength(league.entrants[n].user_id) for n in league.fixtures[number].entrants]
        places = [1 + sum(other > mine for other in ranks) for mine in ranks]
        season.note_game(league, NOW, number, finished(league, number, places, ranks))
    season.next_round(league, LATER, CHANCE)


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(3, [3]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [4, 5]), (10, [4, 3, 3]), (60, [4] * 15)],
)
def test_tables_are_of_four_where_they_can_be(players, sizes):
    assert pairings.table_sizes(players) == sizes


def test_everyone_present_is_seated_in_every_round():
    check_that_everyone_present_is_seated(nights=58)


def test_later_rounds_put_like_points_together_part_old_rivals_and_vary_who_begins():
    league = night_of(32, rounds=3)
    first = seated(league)
    play_round(league, strength=abs)
    halves = {league.entrants[n].user_id: t.halves for n, t in standings.totals(league).items()}
    assert max(max(map(halves.get, t)) - min(map(halves.get, t)) for t in seated(league)) <= 2
    second = seated(league)
    play_round(league, strength=abs)
    tables = [*first, *second, *seated(league)]
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert sum(count - 1 for count in met.values()) <= 4  # of 144 meetings

    league = night_of(4, rounds=4)
    for _ in range(3):
        play_round(league, strength=abs)
    assert sorted(fixture.entrants[0] for fixture in league.fixtures) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("places", "absent", "points"),
    [
        ((1, 2, 3), [], [3, 1.5, 0]),
        ((1, 1, 3), [], [2, 2, 0]),
        ((1, 2, 3, 4, 5), [], [3, 2, 1.5, 1, 0]),
        ((1, 2, 3), [0], [0, 3, 1.5]),
        ((1, 2, 3, 4, 5), [0, 1], [0, 0, 3, 2, 1.5]),
    ],
)
def test_a_game_gives_up_to_three_points_at_any_table(places, absent, points):
    table = finished(night_of(len(places)), 0, places, [0] * len(places), absent)
    assert [result.halves / 2 for result in standings.results_of(table)] == points


def test_level_winners_are_ranked_by_their_score_above_the_tables_mean():
    league = night_of(7, rounds=1)
    four, three = seated(league)
    season.note_game(league, NOW, 0, finished(league, 0, (1, 2, 3, 4), (14, 4, 1, 1)))
    season.note_game(league, NOW, 1, finished(league, 1, (1, 2, 3), (30, 29, 25)))
    top = standings.standings(league)[0][:2]
    assert [(league.entrants[line.entrant].user_id, line.score / 60) for line in top] == [
        (four[0], 9),
        (three[0], 2),
    ]
    assert [each.user_id for each in league.entrants if each.champion] == [four[0]]


def test_giving_up_earns_no_better_margin_than_coming_last():
    table = finished(night_of(3), 0, (1, 2, 3), (30, 20, -4), absent=[0])
    quitter, _, last = standings.results_of(table)
    assert quitter.margin <= last.margin < 0 and quitter.score <= last.score


def test_sitting_a_round_out_is_no_better_than_playing_it_and_coming_last():
    league = night_of(6, rounds=2)
    leaver, stayer = (table[0] for table in seated(league))
    for number in (0, 1):
        season.note_game(league, NOW, number, finished(league, number, (1, 2, 3), (9, 5, 1)))
    sign_up.leave(league, NOW, leaver)
    season.next_round(league, LATER, CHANCE)
    (table,) = seated(league)
    places = [5 if who == stayer else 1 for who in table]
    season.note_game(league, NOW, 2, finished(league, 2, places, [-place for place in places]))
    order = [league.entrants[line.entrant].user_id for line in standings.standings(league)[0]]
    assert order.index(stayer) < order.index(leaver)


def test_a_turn_has_a_minute_even_in_quiet_hours_and_on_holiday():
    table = dealt(night_of(3), 0)
    asleep = Preferences(quiet_from=0, quiet_until=600, away_until=NOW + timedelta(days=3))
    table.preferences = dict.fromkeys(table.players, asleep)
    assert clock.deadline(table) == NOW + timedelta(minutes=1)


def test_two_missed_turns_lose_the_seat_and_a_table_without_people_plays_on():
    table = dealt(night_of(3), 0)
    for turn in range(6):
        assert table.mover.presence is Presence.HERE, turn
        turns.play_for_seat(table, NOW, ["row 1"])
    assert table.accounts(Presence.HERE) == [] and table.computer_to_move
    turns.play_out(table, NOW)
    assert [(each.halves, each.idle) for each in standings.results_of(table)] == [(0, True)] * 3


def test_nobody_joins_a_full_night_or_its_last_round():
    with pytest.raises(Refusal, match="full, with 60 players"):
        sign_up.join(night_of(60), NOW, ORGANISER)
    with pytest.raises(Refusal, match="last round"):
        sign_up.join(night_of(3, rounds=1), NOW, ORGANISER)
