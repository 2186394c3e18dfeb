from collections import Counter
from itertools import combinations

import pytest

from bot.engine.errors import Refusal
from bot.leagues.rules import pairings, sign_up, standings
from tests.leagues.seasons import NOW, ORGANISER, members, play_all, signed_up, started


def accounts_by_group(league):
    return [
        sorted(league.entrants[line.entrant].user_id for line in group)
        for group in standings.standings(league)
    ]


def test_every_size_makes_groups_of_four_to_seven_with_each_player_once_in_each_seat():
    for players in range(4, 101):
        split, fixtures = pairings.split(players), pairings.fixtures_for(players)
        sizes = [len(group) for group in split]
        assert 4 <= min(sizes) <= max(sizes) <= min(7, min(sizes) + 1)
        for seat in range(4):
            assert sorted(fixture.entrants[seat] for fixture in fixtures) == list(range(players))
        for fixture in fixtures:
            assert len(set(fixture.entrants) & set(split[fixture.group])) == 4


@pytest.mark.parametrize(
    ("players", "last"),
    [(4, (3, 0, 1, 2)), (5, (4, 0, 1, 2)), (6, (5, 0, 1, 3)), (7, (6, 0, 1, 3))],
)
def test_games_are_seated_by_the_formula(players, last):
    assert pairings.fixtures_for(players)[-1].entrants == last


def test_among_seven_every_pair_meets_twice():
    pairs = (combinations(sorted(each.entrants), 2) for each in pairings.fixtures_for(7))
    meetings = Counter(pair for its in pairs for pair in its)
    assert meetings == dict.fromkeys(combinations(range(7), 2), 2)


def test_first_groups_go_by_rating_and_the_unrated_count_as_average():
    league = started(8, rated={8: 1200, 6: 1100, 1: 900, 2: 950, 3: 990})
    assert accounts_by_group(league) == [[4, 5, 6, 8], [1, 2, 3, 7]]


def test_next_season_one_goes_up_and_one_down_whatever_the_ratings():
    first = play_all(started(15), strength=lambda who: -who)
    second = started(members(15)[::-1], standings.ladder(first), rated={15: 2000})
    assert accounts_by_group(second) == [[1, 2, 3, 4, 6], [5, 7, 8, 9, 11], [10, 12, 13, 14, 15]]


def test_newcomers_start_at_the_bottom_and_those_below_a_gap_move_up():
    first = play_all(started(8), strength=lambda who: -who)
    second = started(members(9)[1:], standings.ladder(first), rated={9: 2000})
    assert accounts_by_group(second) == [[2, 3, 4, 5], [6, 7, 8, 9]]


def test_a_league_takes_four_to_a_hundred_players():
    with pytest.raises(Refusal, match="Waiting for 1 more player"):
        started(3)
    league = signed_up(members(100))
    with pytest.raises(Refusal, match="full"):
        sign_up.join(league, NOW, ORGANISER)
    assert len(league.entrants) == 100
