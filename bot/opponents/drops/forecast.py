"""The final score to expect from a hand, by one small fitted network for each number of turns left.

benchmarks/fit_forecast.py makes the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from struct import Struct
from typing import NamedTuple

from bot.engine.drops.groups import FOODS, UNFED_PENALTY, Groups, appetite_of, pantry_of
from bot.engine.drops.scoring import COLOUR_BONUS, DROPS_PER_BROOM, Hand, score
from bot.opponents.drops.unseen import Odds
from bot.paths import ASSETS

_NO_APPETITE = (0,) * len(FOODS)


def describe(hand: Hand, odds: Odds) -> list[int]:
    """A hand in small whole numbers. The first is its score now, or slightly above.

    Any change here needs new weights: python -m benchmarks.fit_forecast
    """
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

    room = hand.sweeps_left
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


WEIGHTS_FILE = ASSETS / "forecast.json"
UNIT = 10_000
"""The weights are whole numbers, in this many parts to one."""
_ZERO = 1 << 31


class Network:
    """One hidden layer of rectifiers, which adds what is still to come to the first feature.

    A feature's weights for all the units lie side by side in one long integer, 32 bits each, so
    one multiplication serves them all. That is five times as fast as a loop.
    """

    def __init__(
        self, weights: Sequence[Sequence[int]], biases: Sequence[int], out: Sequence[int], base: int
    ) -> None:
        self._weights = [_side_by_side(row) for row in weights]
        self._biases = _side_by_side([_ZERO + bias for bias in biases])
        self._out, self._base = out, base
        self._units = Struct(f"<{len(out)}I")

    def __call__(self, features: Sequence[int]) -> float:
        packed = sum(map(mul, features, self._weights), self._biases)
        units = self._units.unpack(packed.to_bytes(self._units.size, "little"))
        active = [(u - _ZERO) * out for u, out in zip(units, self._out, strict=True) if u > _ZERO]
        return features[0] + (self._base + sum(active) / UNIT) / UNIT


def _side_by_side(numbers: Sequence[int]) -> int:
    return sum(number << 32 * place for place, number in enumerate(numbers))


@cache
def _networks() -> list[Network]:
    return [Network(**fitted) for fitted in json.loads(WEIGHTS_FILE.read_bytes())]


class Forecast(NamedTuple):
    now: int
    """The score if the game ended here; before the last turn, it may be a little high."""
    final: float


def forecast(hand: Hand, turns_left: int, odds: Odds) -> Forecast:
    """What `hand` will score in the end, if its owner plays `turns_left` more turns well."""
    if turns_left:
        features = describe(hand, odds)
        return Forecast(features[0], _networks()[turns_left - 1](features))
    total, fed, *fewest = score(hand).standing
    # The tie-breaks ride along, each too small to outweigh the step before it.
    return Forecast(total, total + fed / 100 + fewest[0] / 10_000 + fewest[1] / 1_000_000)
