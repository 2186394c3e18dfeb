"""What the notepad says that a hand needs and has to spare."""

from bot.engine.drops.cards import WILD, Bunny, Food, FoodCard, Tag
from bot.engine.drops.scoring import Hand
from bot.render.drops.wants import wants

CARROT, APPLE, BERRY = Food.CARROT, Food.APPLE, Food.BERRY


def hand(needs, *food):
    return Hand(tuple(Bunny("Pip", Tag.RED, tuple(each)) for each in needs), food=food)


def test_a_fed_bunny_needs_nothing():
    assert wants(hand([[CARROT]], FoodCard(CARROT), FoodCard(APPLE, 2))) == ({}, {APPLE: 2})


def test_food_that_a_hungry_bunny_is_waiting_to_eat_is_neither_needed_nor_spare():
    assert wants(hand([[CARROT, APPLE]], FoodCard(CARROT))) == ({APPLE: 1}, {})


def test_one_card_is_not_shared_between_two_hungry_bunnies():
    missing, _ = wants(hand([[CARROT, APPLE], [CARROT, BERRY]], FoodCard(CARROT, 3)))
    assert missing == {CARROT: 1, APPLE: 1, BERRY: 1}


def test_cards_are_handed_out_in_the_way_that_leaves_least_missing():
    needs = [[CARROT] * 4 + [APPLE], [CARROT] * 3 + [APPLE]]
    assert wants(hand(needs, *(FoodCard(CARROT, n) for n in (3, 2, 2)))) == ({APPLE: 2}, {})


def test_an_unused_wild_is_spare():
    assert wants(hand([[CARROT, APPLE]], WILD)) == ({CARROT: 1, APPLE: 1}, {WILD: 1})
