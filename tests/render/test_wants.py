"""What a plaque says that a hand needs and has to spare."""

from collections import Counter
from itertools import product
from random import Random

from bot.engine.drops.cards import WILD, Bunny, Food, FoodCard, Tag
from bot.engine.drops.feeding import wilds_short
from bot.engine.drops.scoring import Hand, score
from bot.render.drops.wants import as_scored, closest_to_fed, food_must_move, wants

CARROT, LETTUCE, APPLE, BERRY = Food.CARROT, Food.LETTUCE, Food.APPLE, Food.BERRY


def hand(needs, *food):
    return Hand(tuple(Bunny("Pip", Tag.RED, tuple(each)) for each in needs), food=food)


def missing_and_spare(held):
    spare = Counter()
    for card in closest_to_fed(held).spare:
        kind, amount = card if isinstance(card, FoodCard) else (card, 1)
        spare[kind] += amount
    return wants(held), spare


def test_a_fed_bunny_needs_nothing():
    assert missing_and_spare(hand([[CARROT]], FoodCard(CARROT), FoodCard(APPLE, 2))) == (
        {},
        {APPLE: 2},
    )


def test_food_that_a_hungry_bunny_is_waiting_to_eat_is_neither_needed_nor_spare():
    assert missing_and_spare(hand([[CARROT, APPLE]], FoodCard(CARROT))) == ({APPLE: 1}, {})


def test_one_card_is_not_shared_between_two_hungry_bunnies():
    missing = wants(hand([[CARROT, APPLE], [CARROT, BERRY]], FoodCard(CARROT, 3)))
    assert missing == {CARROT: 1, APPLE: 1, BERRY: 1}


def test_cards_are_handed_out_in_the_way_that_leaves_least_missing():
    needs = [[CARROT] * 4 + [APPLE], [CARROT] * 3 + [APPLE]]
    assert missing_and_spare(hand(needs, *(FoodCard(CARROT, n) for n in (3, 2, 2)))) == (
        {APPLE: 2},
        {},
    )


def test_a_card_moves_from_a_fed_bunny_to_one_that_gets_more_from_it():
    food = FoodCard(LETTUCE, 2), FoodCard(BERRY, 3), FoodCard(CARROT)
    held = hand([[LETTUCE] * 3 + [APPLE], [LETTUCE]], *food)
    assert missing_and_spare(held) == ({LETTUCE: 2, APPLE: 1}, {BERRY: 3, CARROT: 1})
    assert [each.lacks for each in closest_to_fed(held).servings] == [(LETTUCE, APPLE), (LETTUCE,)]
    assert food_must_move(held)


def test_a_wild_stands_in_for_a_need_of_the_bunny_that_is_nearest_to_fed():
    assert missing_and_spare(hand([[BERRY] * 3, [CARROT, APPLE]], WILD)) == (
        {APPLE: 1, BERRY: 3},
        {},
    )


def test_a_wild_that_nobody_needs_is_spare():
    assert missing_and_spare(hand([[CARROT]], FoodCard(CARROT), WILD)) == ({}, {WILD: 1})


def fewest_by_brute_force(held):
    """Give each food card to each bunny in turn. A wild then meets any one need that is left."""
    cards = [card for card in held.food if card is not WILD]
    gaps = []
    for owners in product(range(len(held.bunnies)), repeat=len(cards)):
        needs = [Counter(bunny.needs) for bunny in held.bunnies]
        for owner, (food, amount) in zip(owners, cards, strict=True):
            needs[owner][food] -= amount
        gaps.append(sum((+each).total() for each in needs))
    return max(0, min(gaps) - held.food.count(WILD))


def random_hands(count, most_bunnies, most_cards):
    rng, foods = Random(1), (CARROT, APPLE, BERRY)
    cards = [WILD, *(FoodCard(food, n) for food in foods for n in (1, 2, 3))]
    for _ in range(count):
        needs = [
            rng.choices(foods, k=rng.randint(1, 5)) for _ in range(rng.randint(1, most_bunnies))
        ]
        yield hand(needs, *rng.choices(cards, k=rng.randint(0, most_cards)))


def test_needs_are_as_few_as_a_brute_force_search_finds():
    hands = list(random_hands(400, 3, 5))
    assert sum(map(food_must_move, hands)) > 10
    for held in hands:
        assert sum(wants(held).values()) == fewest_by_brute_force(held), held


def test_the_needs_feed_every_bunny_and_no_card_of_them_can_be_spared():
    for held in random_hands(200, 8, 21):
        singles = tuple(map(FoodCard, wants(held).elements()))
        assert score(held._replace(food=held.food + singles)).unfed == 0, held
        assert len(singles) == wilds_short(held.bunnies, held.food), held


def test_what_a_bunny_has_and_lacks_is_what_it_needs_and_agrees_with_the_score():
    for held in random_hands(200, 8, 21):
        for each in (*as_scored(held).servings, *closest_to_fed(held).servings):
            assert len(each.has + each.lacks) == len(each.bunny.needs), held
            assert Counter(each.has + each.lacks).keys() <= {*each.bunny.needs, WILD}, held
        now = score(held)
        assert sum(each.points for each in as_scored(held).servings) == now.symbols - 2 * now.unfed
