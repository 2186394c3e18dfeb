"""Hints and reviews: what `hard` would take, and why."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from bot.engine.drops.feeding import wilds_short
from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.opponents.drops.search import Prospect, weigh_lines

_NEARLY_FED = 3
"""A hand that is more symbols short than this is nothing to boast of."""
_MOST_MERITS = 2


class Hint(NamedTuple):
    line: Line
    reason: str
    """One sentence. It holds no card's name, so it is safe in any message."""


class Slip(NamedTuple):
    round: int
    taken: Line
    better: Line
    cost: float
    """In expected points: those lost, and those left to the average rival."""
    reason: str
    """Why `better` is good, as in a hint."""


def hint(view: DropsView, rng: Random) -> Hint:
    return _explained(view, weigh_lines(view, rng))


def review(views_and_moves: Sequence[tuple[DropsView, Line]], rng: Random) -> list[Slip]:
    """The turns where `hard` would have chosen otherwise, the costliest first.

    A line that is exactly as good as `hard`'s is no slip.
    """
    slips = []
    for view, taken in views_and_moves:
        prospects = weigh_lines(view, rng)
        better, reason = _explained(view, prospects)
        if cost := prospects[better].worth - prospects[taken].worth:
            slips.append(Slip(view.round, taken, better, cost, reason))
    return sorted(slips, key=lambda slip: -slip.cost)


def _explained(view: DropsView, prospects: dict[Line, Prospect]) -> Hint:
    line, prospect = next(iter(prospects.items()))
    before = view.hands[view.turns_done % len(view.hands)]
    after = before.plus(*view.cards_in(line))
    last_turn = view.round == view.rounds
    merits = list(_merits(before, after, last_turn))[:_MOST_MERITS]
    if prospect.gift < 0:
        merits[_MOST_MERITS - 1 :] = ["should leave the next player a poorer choice"]
    if last_turn:
        ending = f"ends your game on {_count(score(after).total, 'point')}"
    else:
        ending = f"puts you on course for about {_count(round(prospect.own), 'point')}"
    if not merits:
        return Hint(line, f"It is the best line on offer, and {ending}.")
    return Hint(line, f"It {' and '.join(merits)}, which {ending}.")


def _merits(before: Hand, after: Hand, last_turn: bool) -> Iterator[str]:
    """What a turn does for a hand, the most telling first."""
    was, now = score(before), score(after)
    if now.fed > was.fed:
        yield f"feeds {_count(now.fed - was.fed, 'more bunny', 'more bunnies')}"
    if now.swept > was.swept:
        yield f"sweeps {_count(now.swept - was.swept, 'drop')}"
    elif after.brooms > before.brooms and not last_turn:
        yield "gives you a broom for any drops to come"
    if not last_turn and 0 < (short := wilds_short(after.bunnies, after.food)) <= _NEARLY_FED:
        yield f"leaves you {_count(short, 'food item')} short of feeding every bunny"
    if now.bonus and was.bonus:
        yield "keeps your colour bonus"
    if now.leftover < was.leftover:
        yield f"uses up {_count(was.leftover - now.leftover, 'leftover card')}"
    if before.bunnies and not last_turn:
        wanted = wilds_short(before.bunnies, before.food) - wilds_short(before.bunnies, after.food)
        if wanted and now.fed == was.fed:
            yield f"brings {_count(wanted, 'food item')} that your bunnies are waiting for"


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"
