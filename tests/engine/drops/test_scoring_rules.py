"""Each line of the Bunny Drops scoring table, and each tie-break."""

import pytest

from bot.engine.drops.cards import GREENS, Bunny, Food, Tag
from bot.engine.drops.scoring import DropsOutcome, Hand, score


def hand(*bunnies, food="", brooms=0, drops=0):
    """Bunnies as "red carrot apple", food as "2 carrot, wild"."""
    split = [bunny.split() for bunny in bunnies]
    return Hand(
        tuple(Bunny("Pip", Tag(tag), tuple(map(Food, needs))) for tag, *needs in split),
        brooms,
        tuple(GREENS[card] for card in food.split(", ") if card),
        drops,
    )


def outcome(*hands):
    return DropsOutcome(tuple(map(score, hands)))


def test_the_example_in_the_rules_scores_five():
    got = score(
        hand(
            "red carrot carrot apple",
            "blue lettuce",
            "green berry radish",
            food="2 carrot, wild, 3 lettuce, berry, carrot",
            brooms=1,
            drops=4,
        )
    )
    assert (got.symbols, got.unfed, got.leftover) == (4, 1, 2)
    assert (got.swept, got.unswept, got.bonus) == (3, 1, 3)
    assert got.total == 5


def test_a_fed_bunny_scores_a_point_for_each_symbol():
    assert score(hand("red carrot apple berry", food="carrot, apple, berry")).total == 3 + 3


def test_a_half_fed_bunny_costs_two_and_holds_no_cards():
    got = score(hand("red carrot apple", food="carrot"))
    assert (got.fed, got.leftover, got.total) == (0, 1, -2 - 1 + 3)


@pytest.mark.parametrize("card", ["carrot", "3 carrot", "wild"])
def test_a_leftover_card_costs_one_whatever_it_shows(card):
    assert score(hand(food=card)).total == -1


def test_a_card_is_never_split_between_bunnies():
    assert score(hand("red carrot", "blue carrot", food="3 carrot")).fed == 1


def test_a_wild_is_one_item_of_any_food():
    assert score(hand("red radish", food="wild")).fed == 1
    assert score(hand("red radish radish", food="wild")).fed == 0


def test_a_bunny_takes_no_spare_card():
    assert score(hand("red carrot carrot", food="2 carrot, carrot")).leftover == 1


def test_two_double_cards_feed_a_bunny_that_needs_three():
    got = score(hand("red carrot carrot carrot", food="2 carrot, 2 carrot"))
    assert (got.fed, got.leftover) == (1, 0)


def test_the_hungriest_bunny_goes_unfed_when_that_scores_more():
    got = score(hand("red carrot apple", "blue carrot", "pink apple", food="carrot, apple"))
    assert [bool(meal) for meal in got.feeding.meals] == [False, True, True]


@pytest.mark.parametrize(
    ("brooms", "drops", "total"), [(0, 2, -2), (1, 0, 0), (1, 3, 3), (1, 5, 1), (2, 5, 5)]
)
def test_a_broom_sweeps_up_to_three_drops(brooms, drops, total):
    assert score(hand(brooms=brooms, drops=drops)).total == total


def test_unfed_bunnies_count_for_the_colour_bonus_and_against_it():
    assert score(hand("red carrot", "blue apple")).bonus == 3
    assert score(hand("red carrot", "red apple", food="carrot")).bonus == 0


def test_the_colour_bonus_needs_a_bunny():
    assert score(hand(brooms=1)).bonus == 0


@pytest.mark.parametrize(
    ("loser", "winner", "tie_break"),
    [
        (hand(brooms=1, drops=3), hand("red carrot", food="carrot, apple"), "most bunnies fed"),
        (hand(food="apple"), hand(drops=1), "fewest leftover food cards"),
        (hand(brooms=1, drops=4), hand(brooms=1, drops=2), "fewest unswept drops"),
    ],
)
def test_a_tie_goes_to_most_fed_then_fewest_leftovers_then_fewest_drops(loser, winner, tie_break):
    result = outcome(loser, winner)
    assert result.scores[0] == result.scores[1]
    assert (result.winners, result.places, result.tie_break) == ((1,), (2, 1), tie_break)


def test_the_highest_score_wins_whatever_the_tie_breaks_say():
    result = outcome(hand("red carrot", food="carrot"), hand(brooms=2, drops=7, food=""))
    assert (result.scores, result.winners, result.tie_break) == ((4, 5), (1,), None)


def test_players_who_are_still_level_share_the_win():
    result = outcome(hand(drops=1), hand(drops=2), hand(drops=1))
    assert (result.winners, result.places, result.tie_break) == ((0, 2), (1, 3, 1), None)
