"""A hand in the small whole numbers that the forecast reads.

Any change here needs new weights: python -m benchmarks.fit_forecast
"""

from operator import mul

from bot.engine.drops.groups import UNFED_PENALTY, Groups
from bot.engine.drops.pantry import FOODS, appetite_of, pantry_of
from bot.engine.drops.scoring import COLOUR_BONUS, DROPS_PER_BROOM, Hand
from bot.opponents.drops.unseen import Odds

_NO_APPETITE = (0,) * len(FOODS)


def describe(hand: Hand, odds: Odds) -> list[int]:
    """The features of `hand`. The first is its score now, or slightly above."""
    appetites = [appetite_of(bunny.needs) for bunny in hand.bunnies]
    stocks, wilds = pantry = pantry_of(hand.food)

    foods = []
    for needs, (singles, doubles, triples), supply, demand in zip(
        zip(_NO_APPETITE, *appetites, strict=True), stocks, odds.supply, odds.demand, strict=True
    ):
        symbols, further = sum(needs), doubles + 2 * triples
        cardless = symbols - singles - doubles - triples
        stretch = min(further, symbols - len(needs) + needs.count(0))
        missing = cardless - stretch if cardless > stretch else 0
        foods.append((missing, cardless, further, supply, demand))
    # In order of want, so that it never matters which food is which.
    foods.sort()
    missing_by_food, cardless_by_food, _, supplies, demands = zip(*foods, strict=True)
    spare_by_food = [-cardless if cardless < 0 else 0 for cardless in cardless_by_food]

    groups = Groups(appetites, pantry)
    gain, *with_more_wilds = [max(groups.ceilings(wilds + more)) for more in (0, 1, 2, 4)]
    symbols = sum(map(sum, appetites))
    penalty = UNFED_PENALTY * len(appetites)

    room = DROPS_PER_BROOM * hand.brooms - hand.drops
    unswept = max(0, -room)
    tags = {bunny.tag for bunny in hand.bunnies}
    differ = len(tags) == len(appetites)
    bonus = COLOUR_BONUS if differ and tags else 0

    return [
        gain - penalty - len(hand.food) + hand.drops - 2 * unswept + bonus,
        *[number for food in foods for number in food],
        *spare_by_food,
        *[more - gain for more in with_more_wilds],
        2 * symbols + penalty - gain,
        len(hand.food) + symbols + penalty - gain,
        max(0, sum(missing_by_food) - wilds),
        sum(map(mul, missing_by_food, supplies)),
        sum(map(mul, spare_by_food, demands)),
        wilds,
        len(appetites),
        max(0, room),
        unswept,
        -(-unswept // DROPS_PER_BROOM),
        differ,
        bonus,
        sum([count for tag, count in odds.tags.items() if tag not in tags]) if differ else 0,
        odds.further_items,
        odds.wilds,
        odds.drops,
        odds.brooms,
    ]
