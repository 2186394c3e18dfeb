"""The leaderboard."""

from itertools import combinations, product

import pytest

from bot.tables.model import RatedPlace
from bot.tables.rules.ratings import last_changes, marked, ranks, tracks


def ranking(places):
    return ranks(tracks(places), {p.user_id: (p.name, p.username) for p in places if p.user_id})


def game(key, *seats):
    return [RatedPlace(key, user_id, name, place) for user_id, name, place in seats]


def test_better_places_rank_higher_and_level_players_stay_level():
    ann, bo, cy = ranking(game("a", (3, "Cy", 3), (1, "Ann", 1), (2, "Bo", 1)))
    assert cy.name == "Cy" and ann.rating == bo.rating > cy.rating


def test_a_player_is_listed_once_under_their_newest_name():
    games = game("a", (1, "Ann", 1), (2, "Bo", 2)) + game("b", (1, "Annie", 1), (2, "Bo", 2))
    assert [(s.name, s.games) for s in ranking(games)] == [("Annie", 2), ("Bo", 2)]


def test_a_win_against_a_forgotten_player_still_counts():
    (ann,) = ranking(game("a", (1, "Ann", 1), (None, "Former player", 2)))
    assert ann == ranking(game("a", (1, "Ann", 1), (2, "Bo", 2)))[0]


def test_ratings_are_whole_numbers_around_a_thousand():
    ann, bo = ranking(game("a", (1, "Ann", 1), (2, "Bo", 2)))
    assert (ann.rating, bo.rating) == (1005, 995)


def test_equal_ratings_share_a_place_and_the_next_place_is_skipped():
    games = game("a", (1, "Ann", 1), (2, "Bo", 2)) + game("b", (3, "Cy", 1), (4, "Dee", 2))
    assert [rank.place for rank in ranking(games)] == [1, 1, 3, 3]


def test_a_games_changes_lead_from_the_leaderboard_before_it_to_the_one_after():
    first = game("a", (1, "Ann", 1), (2, "Bo", 2))
    both = first + game("b", (2, "Bo", 1), (1, "Ann", 2))
    before, after = ({r.user_id: r.rating for r in ranking(games)} for games in (first, both))
    assert last_changes(tracks(both), "b") == {who: (before[who], after[who], 2) for who in (1, 2)}


def test_namesakes_on_the_leaderboard_get_their_usernames():
    places = [RatedPlace("a", 1, "Ann", 1, "ann_k"), RatedPlace("a", 2, "Ann", 2, "annie")]
    assert [rank.name for rank in ranking(places)] == ["Ann (ann_k)", "Ann (annie)"]


def after(places, gave_up=()):
    placings = [RatedPlace("a", n, "", p, gave_up=n in gave_up) for n, p in enumerate(places)]
    return [track.ratings[-1] for track in tracks(placings).values()]


@pytest.mark.parametrize("players", range(2, 7))
def test_among_equals_a_better_place_always_earns_more(players):
    for steps in product((0, 1), repeat=players - 1):
        places = [1]
        for number, step in enumerate(steps, 2):
            places.append(number if step else places[-1])
        for (upper, more), (lower, less) in combinations(
            zip(places, after(places), strict=True), 2
        ):
            assert more > less if upper < lower else more == less, places


def test_giving_up_together_is_no_better_than_coming_last_alone():
    assert after((1, 3, 3), gave_up=(1, 2))[1:] == [after((1, 2, 3))[2]] * 2


def test_a_rating_is_unsettled_for_five_games_and_listed_below_the_settled_ones():
    def board(games):
        old = [game(f"old {n}", (1, "Ann", 1), (2, "Bo", 2)) for n in range(6)]
        new = [game(f"new {n}", (3, "Cy", 1), (4, "Dee", 2)) for n in range(games)]
        return ranking([placing for each in old + new for placing in each])

    assert [rank.name for rank in board(5)] == ["Ann", "Bo", "Cy", "Dee"]
    assert ["?" in marked(rank.rating, rank.games) for rank in board(5)] == [0, 0, 1, 1]
    assert [rank.place for rank in board(6)] == [1, 1, 3, 3]
