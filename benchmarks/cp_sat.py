"""The feeding rules as two OR-Tools CP-SAT models: the peers of benchmarks.feeding.

Each gives the symbols on fed bunnies, the bunnies fed and the leftover cards of the best feeding.
Both fold the three goals into one weighted objective and run on one worker, which on models this
small is faster than several.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

from ortools.sat.python import cp_model

from bot.engine.drops.cards import WILD, FoodCard


def card_by_card(hand):
    """The rules as they are written: a yes or no for each card and each bunny that could eat it."""
    model = cp_model.CpModel()
    feeds = [model.new_bool_var("") for _ in hand.bunnies]
    places = [[] for _ in hand.food]
    for bunny, feed in zip(hand.bunnies, feeds, strict=True):
        for food, need in Counter(bunny.needs).items():
            given = []
            for card, place in zip(hand.food, places, strict=True):
                if card is WILD or card.food is food:
                    place.append(model.new_bool_var(""))
                    model.add_implication(place[-1], feed)
                    given.append((1 if card is WILD else card.amount, place[-1]))
            items = sum(amount * gets for amount, gets in given)
            model.add(items >= need * feed)
            for amount, gets in given:
                model.add(items - amount < need).only_enforce_if(gets)
    for place in places:
        model.add_at_most_one(place)
    return _best(model, hand, feeds, sum(map(sum, places)))


def compact(hand):
    """The fastest model that we found.

    Equal cards are counted, not told apart, and a bunny picks one portion of each food from those
    with no spare card, so the linear relaxation is tight.
    """
    held, model = Counter(hand.food), cp_model.CpModel()
    feeds = [model.new_bool_var("") for _ in hand.bunnies]
    eaten = defaultdict(list)
    for bunny, feed in zip(hand.bunnies, feeds, strict=True):
        for food, need in Counter(bunny.needs).items():
            stock = [held[FoodCard(food, size)] for size in (1, 2, 3)]
            stock[0] += held[WILD]
            options = [p for p in _portions(need) if all(map(int.__le__, p, stock))]
            picks = [feed] if len(options) == 1 else [model.new_bool_var("") for _ in options]
            if len(options) != 1:
                model.add_exactly_one([~feed, *picks])
            for portion, pick in zip(options, picks, strict=True):
                for size, count in enumerate(portion, 1):
                    if count:
                        eaten[FoodCard(food, size)].append(count * pick)
    wilds = []
    for card, terms in eaten.items():
        if card.amount == 1:
            wilds.append(model.new_int_var(0, held[WILD], ""))
        model.add(sum(terms) <= held[card] + (wilds[-1] if card.amount == 1 else 0))
    model.add(sum(wilds) <= held[WILD])
    return _best(model, hand, feeds, sum(map(sum, eaten.values())))


@cache
def _portions(need):
    """Each (singles, doubles, triples) that covers `need` with no spare card."""
    found = []
    for counts in product(range(need + 1), repeat=3):
        sizes = [size for size, count in enumerate(counts, 1) for _ in range(count)]
        if sizes and sum(sizes) - min(sizes) < need <= sum(sizes):
            found.append(counts)
    return found


def _best(model, hand, feeds, cards):
    symbols = sum(len(b.needs) * feed for b, feed in zip(hand.bunnies, feeds, strict=True))
    fed = sum(feeds)
    per_bunny = len(hand.food) + 1
    per_point = per_bunny * (len(feeds) + 1)
    model.maximize(per_point * (symbols + 2 * fed + cards) + per_bunny * fed + cards)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if solver.solve(model) != cp_model.OPTIMAL:
        raise RuntimeError(f"CP-SAT did not solve {hand}")
    return solver.value(symbols), solver.value(fed), len(hand.food) - solver.value(cards)
