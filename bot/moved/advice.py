"""The released calls that reviewed a game in one go. `opponents/drops/review.py` does the work."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.opponents.drops import review_words
from bot.opponents.drops.advice import reason_for
from bot.opponents.drops.review import Choice, Review, review_turns
from bot.text import Text, joined, lines

_Moves = Sequence[tuple[DropsView, Line]]


class Slip(NamedTuple):
    round: int
    taken: Line
    better: Line
    cost: float
    reason: str


class BestMove(NamedTuple):
    round: int
    taken: Line
    reason: str


class Highlights(NamedTuple):
    best: BestMove | None
    slips: list[Slip]


def _review(moves: _Moves, rng: Random) -> Review:
    return review_turns((view, taken, rng) for view, taken in moves)


def _slip(choice: Choice) -> Slip:
    reason = joined(" ", review_words.reasons(choice))
    return Slip(choice.view.round, choice.taken, choice.best, choice.cost, reason)


def review(views_and_moves: _Moves, rng: Random) -> list[Slip]:
    """Every mistake, the costliest first."""
    mistakes = [each for move in views_and_moves for each in _review([move], rng).mistakes]
    return sorted(map(_slip, mistakes), key=lambda slip: -slip.cost)


def highlights(views_and_moves: _Moves, rng: Random) -> Highlights:
    """A player who made only mistakes has the least of them for a best move."""
    if not views_and_moves:
        return Highlights(None, [])
    mistakes, best = _review(views_and_moves, rng)
    view, taken, prospects = best or mistakes.pop()
    reason = reason_for(view, taken, prospects[taken])
    return Highlights(BestMove(view.round, taken, reason), list(map(_slip, mistakes)))


def review_text(views_and_moves: _Moves, name: str, rng: Random) -> Text:
    found = _review(views_and_moves, rng)
    answers = map(review_words.answer, found.mistakes)
    return lines(f"**{name}**", review_words.summary(found), *answers)
