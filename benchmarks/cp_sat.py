"""The feeding rules as an OR-Tools CP-SAT model: the peer that benchmarks.feeding measures against.

It is written to be quick. Equal cards are counted, not told apart; a bunny picks one portion of
each food from those with no spare card, so the linear relaxation is tight; the three goals are one
weighted objective; and one worker runs it, which on a model this small beats several.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product

from ortools.sat.python import cp_model

from bot.engine.drops.cards import WILD, FoodCard


@cache
def portions(need):
    """Each (singles, doubles, triples) that covers `need` with no spare card.

    A wild stands in for a single.
    """
    found = []
    for counts in product(range(need + 1), repeat=3):
        sizes = [size for size, count in enumerate(counts, 1) for _ in range(count)]
        if sizes and sum(sizes) - min(sizes) < need <= sum(sizes):
            found.append(counts)
    return found


def solve(hand, **parameters):
    """The symbols on fed bunnies, the bunnies fed and the leftover cards of the best feeding."""
    held, model = Counter(hand.food), cp_model.CpModel()
    feeds = [model.new_bool_var("") for _ in hand.bunnies]
    eaten = defaultdict(list)
    for bunny, feed in zip(hand.bunnies, feeds, strict=True):
        for food, need in Counter(bunny.needs).items():
            stock = [held[FoodCard(food, size)] for size in (1, 2, 3)]
            stock[0] += held[WILD]
            options = [p for p in portions(need) if all(map(int.__le__, p, stock))]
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

    cards = sum(term for terms in eaten.values() for term in terms)
    symbols = sum(len(b.needs) * feed for b, feed in zip(hand.bunnies, feeds, strict=True))
    fed = sum(feeds)
    per_bunny = len(hand.food) + 1
    per_point = per_bunny * (len(feeds) + 1)
    model.maximize(per_point * (symbols + 2 * fed + cards) + per_bunny * fed + cards)

    solver = cp_model.CpSolver()
    for name, value in {"num_workers": 1, **parameters}.items():
        setattr(solver.parameters, name, value)
    if solver.solve(model) != cp_model.OPTIMAL:
        raise RuntimeError(f"CP-SAT did not solve {hand}")
    return solver.value(symbols), solver.value(fed), len(hand.food) - solver.value(cards)
