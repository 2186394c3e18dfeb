"""Which groups of a hand's bunnies could be fed, and the most that each could be worth.

Eight bunnies make 256 groups; group `g` holds bunny `i` if bit `i` of `g` is set. A *row* is one
long integer with a byte for each group, so a single addition does the sum for all of them. The
bytes must stay under 128, which eight bunnies and 24 cards do with room to spare.

For example, Ann needs two carrots and Bo needs one, and there are two single carrots and no wild:

    group                     nobody  Ann  Bo  both
    Ann's row                      0    1   0     1
    Bo's row                       0    0   1     1
    symbols, 2 * Ann + 1 * Bo      0    2   1     3
    missing, above the 2 cards     0    0   0     1
    ideal gain                     0    6   4    10   (a symbol, its card, 2 for each bunny)
    ceiling                        0    6   4     0   (0 where more is missing than there are wilds)

So the search tries Ann alone first. She does gain 6, and no other group can match that.
"""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from operator import mul
from typing import NamedTuple

from bot.engine.drops.cards import WILD, Food, FoodCard, Green

FOODS = tuple(Food)
AMOUNTS = (1, 2, 3)

Appetite = tuple[int, ...]
"""How many symbols of each food a bunny has."""
Stock = tuple[int, int, int]
"""How many cards show one, two and three of a food: its singles, doubles and triples."""

_KINDS: tuple[Green, ...] = (*(FoodCard(food, n) for n in AMOUNTS for food in FOODS), WILD)
_SLOTS = {card: slot for slot, card in enumerate(_KINDS)}


class Pantry(NamedTuple):
    """Food cards as counts, in the order of FOODS, which is all that feeding looks at."""

    stocks: tuple[Stock, ...]
    wilds: int


def pantry_of(food: Sequence[Green]) -> Pantry:
    counts = [0] * len(_KINDS)
    for card in food:
        counts[_SLOTS[card]] += 1
    return Pantry(tuple(zip(counts[:5], counts[5:10], counts[10:15], strict=True)), counts[15])


@cache  # Five foods make 3,905 lists of one to five needs.
def appetite_of(needs: tuple[Food, ...]) -> Appetite:
    return tuple(map(needs.count, FOODS))


UNFED_PENALTY = 2


@cache
def _rows(bunnies: int) -> tuple[int, tuple[int, ...]]:
    """A row of ones, and for each bunny a row with a one for the groups that hold it."""
    runs = [1 << i for i in range(bunnies)]
    members = [(b"\0" * run + b"\1" * run) * (runs[-1] // run) for run in runs]
    ones, *rows = (int.from_bytes(row, "little") for row in (b"\1" * (1 << bunnies), *members))
    return ones, tuple(rows)


class Groups:
    """Every group of the bunnies with these `appetites`, measured against `pantry`."""

    def __init__(self, appetites: Sequence[Appetite], pantry: Pantry) -> None:
        ones, members = _rows(len(appetites))
        self._size, self._ones, self._top_bits = 1 << len(appetites), ones, ones << 7
        all_symbols = all_cardless = all_missing = 0
        by_food = zip(*appetites, strict=True)
        for needs, (singles, doubles, triples) in zip(by_food, pantry.stocks, strict=False):
            if not (eaters := list(compress(members, needs))):
                continue
            symbols = sum(map(mul, eaters, filter(None, needs)))
            all_symbols += symbols
            cards = singles + doubles + triples
            if sum(needs) > cards:
                cardless = missing = self._above(symbols, cards)
                if further := doubles + 2 * triples:
                    # A card's further items can only go to a bunny's further symbols.
                    first = sum(eaters)
                    missing = self._above(first + self._above(symbols - first, further), cards)
                all_cardless += cardless
                all_missing += missing
        self._missing = all_missing
        """Symbols that no food card can cover."""
        self._cardless = all_cardless
        """Symbols that cannot have a food card to themselves."""
        self._ideal = 2 * all_symbols + UNFED_PENALTY * sum(members)
        """The gain if every symbol had a card to itself."""

    def ceilings(self, wilds: int) -> bytes:
        """For each group, the most that feeding it could gain; 0 if it surely cannot be fed.

        The gain is over feeding nobody: the symbols, the penalties saved and the cards used up.
        """
        gains = self._ideal - self._above(self._cardless, wilds)
        enough = (self._top_bits + wilds * self._ones - self._missing) & self._top_bits
        return (gains & (enough - (enough >> 7))).to_bytes(self._size, "little")

    def _above(self, row: int, limit: int) -> int:
        """`max(0, byte - limit)` for each byte of `row`.

        Adding `128 - limit` sets a byte's top bit if it reaches the limit, and leaves the excess in
        the other seven. With a limit of 2, a 3 becomes 0x81 and a 1 becomes 0x7F. The top bit less
        one is the mask 0x7F, which keeps the first excess, 1. The second byte gets no mask, so 0.
        """
        lifted = row + (128 - limit) * self._ones
        reached = lifted & self._top_bits
        return lifted & (reached - (reached >> 7))
