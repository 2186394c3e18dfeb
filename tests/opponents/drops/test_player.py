"""How each level chooses its line."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from benchmarks.playing import OTHER_DECKS, play, random_deck
from bot.components.shipped import shipped_deck
from bot.engine.drops.cards import BROOM, DROP, WILD, Bunny, Card, Food, FoodCard, Tag
from bot.engine.drops.lines import LINES
from bot.engine.drops.position import DropsPosition, cards_needed
from bot.engine.drops.rules import Deck
from bot.engine.drops.scoring import score
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level
from tests.shortcuts import first

EASY, NORMAL, HARD = Level


def choices(view, level):
    return {choose_line(view, level, Random(seed)) for seed in range(40)}


def hard_lead(deck, seats, games):
    """Hard's mean score less its normal rivals', over games in every seat."""
    lead = 0
    for game in range(games):
        levels = [HARD if seat == game % seats else NORMAL for seat in range(seats)]
        scores = play(deck, levels, f"test {game}")[-1].outcome().scores
        lead += (seats * scores[game % seats] - sum(scores)) / (seats - 1)
    return lead / games


def test_easy_takes_any_line(table):
    assert choices(table({"row 2": "apple, apple, drop, drop"}), EASY) == set(LINES)


def test_normal_takes_the_best_score_if_the_game_ended_now():
    for view in play(shipped_deck(), [EASY] * 3, "normal")[:-1]:
        hand = view.hands[view.to_move]
        totals = {line: score(hand.plus(*view.cards_in(line))).total for line in LINES}
        assert choices(view, NORMAL) == {x for x in LINES if totals[x] == max(totals.values())}


def test_hard_plays_the_last_turn_for_the_best_score_and_tie_breaks():
    for game in range(60):
        view = play(shipped_deck(), [EASY] * 2, game)[-2]
        standings = {x: score(view.hands[1].plus(*view.cards_in(x))).standing for x in LINES}
        assert standings[choose_line(view, HARD, Random(0))] == max(standings.values())


@pytest.mark.parametrize(("wanted", "line"), [("apple", "row 1"), ("berry", "row 3")])
def test_hard_takes_the_food_that_its_rival_needs_when_that_costs_nothing(table, wanted, line):
    lines = {"row 1": "broom, 3 apple, drop, drop", "row 3": "broom, drop, drop, 3 berry"}
    view = table(lines, hands=([], [f"{wanted} " * 3]), turns_left=2)
    assert choices(view, HARD) == {line}


@pytest.mark.parametrize("seats", range(2, 7))
def test_hard_moves_alike_whatever_the_hidden_cards_are(seats):
    rng = Random(seats)
    deck = shipped_deck().deal(seats, None, rng).deck
    # The first fifteen cards and the top of the pile show one side each.
    pinks, greens = [card.pink for card in deck], [card.green for card in deck]
    hidden_pinks = [*range(6, 15), *range(16, len(deck))]
    hidden_greens = [*range(6), *range(15, len(deck))]
    for sides, places in ((pinks, hidden_pinks), (greens, hidden_greens)):
        for place, side in zip(
            places, rng.sample([sides[p] for p in places], len(places)), strict=True
        ):
            sides[place] = side
    other = tuple(map(Card, pinks, greens))
    assert other != deck
    one, two = (DropsPosition.lay_out(cards, seats).view for cards in (deck, other))
    assert one == two
    for seed in range(5):
        assert choose_line(one, HARD, Random(seed)) == choose_line(two, HARD, Random(seed))


@pytest.mark.parametrize("seats", first(1, range(2, 7)))
def test_hard_outscores_normal_at_every_table(seats):
    assert hard_lead(shipped_deck(), seats, games=18) > 1


@pytest.mark.parametrize("name", first(1, ["plain", "two foods", "30% wilds", "five symbols"]))
@pytest.mark.thorough
def test_hard_outscores_normal_with_other_cards(name):
    assert hard_lead(random_deck(Random(name), **OTHER_DECKS[name]), 2, games=12) > 0


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("green", [DROP, WILD, FoodCard(Food.APPLE, 3)])
@pytest.mark.parametrize("pink", [BROOM, Bunny("Pip", Tag.RED, (Food.APPLE,) * 5)])
def test_hard_finishes_a_game_with_the_fewest_cards_all_alike(pink, green, seats):
    deck = Deck(((Card(pink, green), False),) * cards_needed(seats))
    assert play(deck, [HARD] * seats, "alike")[-1].outcome().winners == tuple(range(seats))


@pytest.mark.thorough
def test_hard_moves_alike_in_many_threads():
    views = play(shipped_deck(), [NORMAL] * 2, "threads")[:-1] * 4

    def move(view):
        return choose_line(view, HARD, Random(0))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(move, views)) == list(map(move, views))
