"""The leaderboard."""

from bot.storage.models import RatedPlace
from bot.tables.ratings import ranking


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
