"""Hints and reviews: what `hard` would take, and why."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.engine.drops.feeding import wilds_short
from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.opponents.drops.search import Prospect, weigh_lines
from bot.text import Text, joined, phrase, plural

_NEARLY_FED = 3
"""A hand that is more symbols short than this is nothing to boast of."""
_MOST_MERITS = 2
_MOST_SLIPS = 3


class Hint(NamedTuple):
    line: Line
    reason: str
    """A `Text` of a few short sentences. It holds no card's name, so it is safe in any message."""


class Slip(NamedTuple):
    round: int
    taken: Line
    better: Line
    cost: float
    """In expected points: those lost, and those left to the average rival."""
    reason: str
    """Why `better` is good, as in a hint."""


class BestMove(NamedTuple):
    round: int
    taken: Line
    reason: str


class Highlights(NamedTuple):
    best: BestMove | None
    """None only for a player who made no move."""
    slips: list[Slip]
    """At most three, the costliest first."""


class _Choice(NamedTuple):
    view: DropsView
    taken: Line
    prospects: dict[Line, Prospect]

    @property
    def better(self) -> Line:
        return next(iter(self.prospects))

    @property
    def cost(self) -> float:
        return self.prospects[self.better].worth - self.prospects[self.taken].worth

    @property
    def gain(self) -> float:
        """Over taking any line at random."""
        return self.prospects[self.taken].worth - fmean(p.worth for p in self.prospects.values())

    def reason(self, line: Line) -> Text:
        return _reason(self.view, line, self.prospects[line])


def hint(view: DropsView, rng: Random) -> Hint:
    line, prospect = next(iter(weigh_lines(view, rng).items()))
    return Hint(line, _reason(view, line, prospect))


def review(views_and_moves: Sequence[tuple[DropsView, Line]], rng: Random) -> list[Slip]:
    """The turns where `hard` would have chosen otherwise, the costliest first.

    A line that is exactly as good as `hard`'s is no slip.
    """
    return _slips(_weighed(views_and_moves, rng))


def highlights(views_and_moves: Sequence[tuple[DropsView, Line]], rng: Random) -> Highlights:
    """The best move is the one that cost least, and of those the one that gained most."""
    choices = _weighed(views_and_moves, rng)
    if not choices:
        return Highlights(None, [])
    best = min(choices, key=lambda choice: (choice.cost, -choice.gain))
    slips = _slips([choice for choice in choices if choice is not best])
    return Highlights(
        BestMove(best.view.round, best.taken, best.reason(best.taken)), slips[:_MOST_SLIPS]
    )


def _weighed(views_and_moves: Sequence[tuple[DropsView, Line]], rng: Random) -> list[_Choice]:
    return [_Choice(view, taken, weigh_lines(view, rng)) for view, taken in views_and_moves]


def _slips(choices: list[_Choice]) -> list[Slip]:
    slips = [
        Slip(each.view.round, each.taken, each.better, each.cost, each.reason(each.better))
        for each in choices
        if each.cost
    ]
    return sorted(slips, key=lambda slip: -slip.cost)


def _reason(view: DropsView, line: Line, prospect: Prospect) -> Text:
    before = view.hands[view.turns_done % len(view.hands)]
    after = before.plus(*view.cards_in(line))
    last_turn = view.round == view.rounds
    merits = list(_merits(before, after, last_turn))[:_MOST_MERITS]
    if prospect.gift < 0:
        merits[_MOST_MERITS - 1 :] = [phrase("It should leave the next player a poorer choice.")]
    if last_turn:
        ending = plural(
            "That ends your game on {n} point.",
            "That ends your game on {n} points.",
            score(after).total,
        )
    else:
        ending = plural(
            "That puts you on course for about {n} point.",
            "That puts you on course for about {n} points.",
            round(prospect.own),
        )
    return joined(" ", [*merits, ending])


def _merits(before: Hand, after: Hand, last_turn: bool) -> Iterator[Text]:
    """What a turn does for a hand, the most telling first."""
    was, now = score(before), score(after)
    if (fed := now.fed - was.fed) > 0:
        # Translators: in these hints, "it" is the move of taking a row or a column.
        yield plural("It feeds {n} more bunny.", "It feeds {n} more bunnies.", fed)
    if swept := now.swept - was.swept:
        yield plural("It sweeps {n} drop.", "It sweeps {n} drops.", swept)
    elif after.brooms > before.brooms and not last_turn:
        yield phrase("It gives you a broom for any drops to come.")
    if not last_turn and 0 < (short := wilds_short(after.bunnies, after.food)) <= _NEARLY_FED:
        yield plural(
            "It leaves you {n} food item short of feeding every bunny.",
            "It leaves you {n} food items short of feeding every bunny.",
            short,
        )
    if now.bonus and was.bonus:
        yield phrase("It keeps your colour bonus.")
    if (used := was.leftover - now.leftover) > 0:
        yield plural("It uses up {n} leftover card.", "It uses up {n} leftover cards.", used)
    if before.bunnies and not last_turn:
        wanted = wilds_short(before.bunnies, before.food) - wilds_short(before.bunnies, after.food)
        if wanted and now.fed == was.fed:
            yield plural(
                "It brings {n} food item that your bunnies are waiting for.",
                "It brings {n} food items that your bunnies are waiting for.",
                wanted,
            )
