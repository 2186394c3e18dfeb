"""The ways to share out the cards of one food among bunnies that must all get enough.

A wild does the job of a single here, so it counts as one. Every total of (singles, doubles,
triples) that the bunnies can eat is one bit of an integer, and giving the next bunny a portion
shifts all those totals at once.

For example, two bunnies need two carrots each, and the stock has one double and no triple. Then
a single is worth 25 places and a double 6 (see `_Layout`), so a portion shifts by 50 or by 6:

    no bunny yet     bit 0          nothing eaten
    the first        bits 6, 50     the double; two singles
    the second       bits 56, 100   the double and two singles; four singles

Bit 12 would be two doubles, and the mask `in_stock` drops it. With two singles in stock, `options`
finds that the bunnies eat three cards with no wild (bit 56), or four with two wilds (bit 100).
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.engine.drops.cards import MAX_NEEDS
from bot.engine.drops.groups import Stock

PORTIONS: dict[int, tuple[Stock, ...]] = {
    1: ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    2: ((2, 0, 0), (0, 1, 0), (0, 0, 1)),
    3: ((3, 0, 0), (1, 1, 0), (0, 2, 0), (0, 0, 1)),
    4: ((4, 0, 0), (2, 1, 0), (0, 2, 0), (1, 0, 1), (0, 1, 1), (0, 0, 2)),
    5: ((5, 0, 0), (3, 1, 0), (1, 2, 0), (0, 3, 0), (2, 0, 1), (0, 1, 1), (0, 0, 2)),
}
"""For each need, the singles, doubles and triples that cover it with no spare card."""

_MOST_BIG_CARDS = 3
"""In one portion."""
_MOST_SINGLES = 8 * MAX_NEEDS
"""For all the bunnies of a hand."""


class _Layout(NamedTuple):
    """A total's bit is `singles * block + (doubles + triples) * row + doubles`.

    So within a block, the highest bit is the total with the most cards.
    """

    block: int
    row: int
    one_block: int
    in_stock: int
    """The totals that take no more doubles and triples than there are."""
    steps: dict[int, dict[int, Stock]]
    """For each need, its portions by how far they shift a total."""


@lru_cache(maxsize=256)
def _layout(doubles: int, triples: int) -> _Layout:
    # The padding keeps one portion too many from spilling into the next row or block.
    row = doubles + 1 + _MOST_BIG_CARDS
    block = row * (doubles + triples + 1 + _MOST_BIG_CARDS)
    one_block = sum(1 << (d + t) * row + d for d in range(doubles + 1) for t in range(triples + 1))
    in_stock = sum(one_block << singles * block for singles in range(_MOST_SINGLES + 1))
    steps = {
        need: {
            s * block + (d + t) * row + d: (s, d, t)
            for s, d, t in portions
            if d <= doubles and t <= triples
        }
        for need, portions in PORTIONS.items()
    }
    return _Layout(block, row, one_block, in_stock, steps)


def _totals(needs: Sequence[int], layout: _Layout) -> list[int]:
    """The totals that no bunny, the first, the first two and so on can eat."""
    totals, steps, in_stock = 1, layout.steps, layout.in_stock
    found = [totals]
    for need in needs:
        grown = 0
        for step in steps[need]:
            grown |= totals << step
        found.append(totals := grown & in_stock)
    return found


@lru_cache(maxsize=4096)
def options(needs: tuple[int, ...], stock: Stock) -> tuple[tuple[int, int], ...]:
    """Each number of wilds worth spending, from the fewest up, with the most cards then eaten."""
    singles, doubles, triples = stock
    symbols = sum(needs)
    if symbols <= singles or not (doubles or triples):
        return ((max(0, symbols - singles), symbols),)
    block, row, one_block, _, _ = layout = _layout(doubles, triples)
    totals, most, found = _totals(needs, layout)[-1], 0, {}
    for eaten in range(symbols + 1):
        if top := (totals >> eaten * block & one_block).bit_length():
            cards = eaten + (top - 1) // row
            if cards > most:
                found[eaten - singles if eaten > singles else 0] = most = cards
                if most == symbols:
                    break
    return tuple(found.items())


def share_out(needs: Sequence[int], stock: Stock, wilds: int, cards: int) -> list[Stock]:
    """Each bunny's portion in the one of `options` that spends `wilds` and eats `cards`."""
    singles, doubles, triples = stock
    layout = _layout(doubles, triples)
    *earlier, totals = _totals(needs, layout)
    candidates = (
        eaten * layout.block + (cards - eaten) * layout.row + d
        for eaten in range(min(cards, singles + wilds), -1, -1)
        for d in range(doubles + 1)
    )
    total = next(total for total in candidates if totals >> total & 1)
    portions = []
    for need, before in zip(reversed(needs), reversed(earlier), strict=True):
        step = next(s for s in layout.steps[need] if s <= total and before >> total - s & 1)
        portions.append(layout.steps[need][step])
        total -= step
    return portions[::-1]
