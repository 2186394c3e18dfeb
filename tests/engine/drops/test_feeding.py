"""The feeding search, against the rules as written and a brute-force search."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from bot.engine.drops.cards import GREENS, WILD, Bunny, Food, FoodCard, Tag
from bot.engine.drops.feeding import best_feeding, wilds_short
from bot.engine.drops.scoring import Hand, score
from tests.shortcuts import first


def bunny(needs):
    return Bunny("Pip", Tag.RED, tuple(map(Food, needs.split())))


def cards(text):
    return tuple(GREENS[card] for card in text.split(", "))


def covers(meal, needs):
    short = Counter(needs)
    for card in meal:
        if card is not WILD:
            short[card.food] -= card.amount
    return (+short).total() <= meal.count(WILD)


@cache
def is_legal(meal, needs):
    spare = any(covers(meal[:i] + meal[i + 1 :], needs) for i in range(len(meal)))
    return covers(meal, needs) and not spare


@cache
def brute_force(bunnies, food):
    """The best (points, fed, -leftovers), trying every set of cards on every bunny."""
    if not bunnies:
        return -len(food), 0, -len(food)
    needs, others = bunnies[0].needs, bunnies[1:]
    points, fed, leftovers = brute_force(others, food)
    best = (points - 2, fed, leftovers)
    for meal in {m for size in range(len(needs)) for m in combinations(food, size + 1)}:
        if is_legal(meal, needs):
            rest = tuple((Counter(food) - Counter(meal)).elements())
            points, fed, leftovers = brute_force(others, rest)
            best = max(best, (points + len(needs), fed + 1, leftovers))
    return best


def random_hand(rng, bunnies, greens, foods, wilds, fewest_needs=1):
    kinds = rng.sample(list(Food), foods)
    needs = [tuple(rng.choices(kinds, k=rng.randint(fewest_needs, 5))) for _ in range(bunnies)]
    food = [
        WILD if rng.random() < wilds else FoodCard(rng.choice(kinds), rng.choice((1, 1, 2, 3)))
        for _ in range(greens)
    ]
    return tuple(Bunny("Pip", Tag.RED, n) for n in needs), tuple(sorted(food, key=str))


def checked_result(bunnies, food):
    """The (points, fed, -leftovers) of the best feeding, once its meals are seen to be legal."""
    meals, leftovers = best_feeding(bunnies, food)
    assert Counter([*leftovers, *(card for meal in meals for card in meal)]) == Counter(food)
    fed = [(eater, meal) for eater, meal in zip(bunnies, meals, strict=True) if meal]
    assert all(is_legal(meal, eater.needs) for eater, meal in fed)
    symbols = sum(len(eater.needs) for eater, _ in fed)
    scored = score(Hand(bunnies, food=food))
    assert (scored.symbols, scored.fed, scored.leftover) == (symbols, len(fed), len(leftovers))
    return symbols - 2 * (len(bunnies) - len(fed)) - len(leftovers), len(fed), -len(leftovers)


@pytest.mark.parametrize("wilds", [0, 0.3])
@pytest.mark.parametrize("foods", [1, 2, 3, 5])
def test_small_hands_match_a_brute_force_search(foods, wilds):
    rng = Random(f"{foods} {wilds}")
    for _ in range(100):
        hand = random_hand(rng, rng.randint(0, 5), rng.randint(0, 11), foods, wilds)
        assert checked_result(*hand) == brute_force(*hand), hand


@pytest.mark.parametrize("seed", first(2, range(6)))
def test_eight_bunnies_match_a_brute_force_search(seed):
    hand = random_hand(Random(seed), 8, 16, foods=1 + seed % 2, wilds=0.2)
    assert checked_result(*hand) == brute_force(*hand)


@pytest.mark.parametrize("fewest_needs", [1, 5])
@pytest.mark.parametrize("foods", [1, 2, 5])
def test_full_hands_get_legal_meals_and_the_same_result_in_any_order(foods, fewest_needs):
    rng = Random(f"{foods} {fewest_needs}")
    for _ in range(100):
        bunnies, food = random_hand(rng, 8, 24, foods, rng.random() / 2, fewest_needs)
        assert checked_result(bunnies, food) == checked_result(bunnies[::-1], food[::-1])


@pytest.mark.parametrize(
    ("card", "fed", "leftovers"),
    [("carrot", 4, 4), ("2 carrot", 8, 0), ("3 carrot", 8, 8), ("wild", 4, 4), ("apple", 0, 24)],
)
def test_the_largest_hand_of_one_card_is_fed_exactly(card, fed, leftovers):
    bunnies = (bunny("carrot " * 5),) * 8
    assert checked_result(bunnies, cards(card) * 24)[1:] == (fed, -leftovers)


def test_a_bunny_takes_no_spare_card():
    feeding = best_feeding([bunny("carrot carrot")], cards("2 carrot, carrot"))
    assert feeding == ((cards("2 carrot"),), cards("carrot"))


def test_two_doubles_feed_a_bunny_that_needs_three():
    food = cards("2 carrot, 2 carrot")
    assert best_feeding([bunny("carrot carrot carrot")], food).meals == (food,)


def test_a_card_is_never_split():
    meals, _ = best_feeding([bunny("carrot"), bunny("carrot")], cards("3 carrot"))
    assert sorted(map(len, meals)) == [0, 1]


def test_the_hungriest_bunny_goes_unfed_when_that_scores_more():
    bunnies = [bunny("apple berry radish"), bunny("apple"), bunny("berry radish")]
    meals, _ = best_feeding(bunnies, cards("apple, berry, radish"))
    assert meals == ((), cards("apple"), cards("berry, radish"))


def test_level_scores_go_to_the_feeding_with_more_bunnies_fed():
    bunnies = [bunny("apple apple berry berry"), bunny("apple"), bunny("berry")]
    meals, _ = best_feeding(bunnies, cards("2 apple, 2 berry"))
    assert meals == ((), cards("2 apple"), cards("2 berry"))


@pytest.mark.parametrize(
    ("food", "short"), [("3 apple", 2), ("3 apple, wild", 1), ("2 apple, apple, 3 berry, wild", 0)]
)
def test_the_wilds_that_a_hand_is_short_count_whole_cards(food, short):
    assert wilds_short([bunny("apple apple"), bunny("apple berry")], cards(food)) == short
