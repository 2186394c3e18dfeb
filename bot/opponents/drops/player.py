"""The line that a computer takes, at each level."""

from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.engine.drops.cards import Green, Pink
from bot.engine.drops.lines import LINES, Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.opponents.drops.forecast import Forecast, forecast
from bot.opponents.drops.unseen import Unseen
from bot.opponents.levels import Level, any_move

GUESSES = 20
"""How many ways the hidden cards are guessed."""
MOST_SEARCHED = 3
CLOSE_CALL = 2
"""In points, against one rival. A line further behind the best is not worth searching."""
HASTE = 0.5
"""How likely the next player is thought to be to take the most points now."""


class Prospect(NamedTuple):
    own: float
    """The mover's expected final score."""
    gift: float = 0
    """What the line adds to the average rival's expected score, beside the best line for `own`."""

    @property
    def worth(self) -> float:
        return self.own - self.gift


def weigh_lines(view: DropsView, rng: Random) -> dict[Line, Prospect]:
    """What each line is worth to the mover, less what it leaves the next player, the best first.

    The work is bounded by the constants above.
    """
    unseen, seats = Unseen(view), len(view.hands)
    odds = unseen.odds()

    @cache
    def expect(turn: int, header: Pink, greens: tuple[Green, ...]) -> Forecast:
        hand = view.hands[turn % seats].plus(header, greens)
        return forecast(hand, view.rounds - 1 - turn // seats, odds)

    def reply(after: DropsView) -> float:
        """The next player's final score: they may plan ahead, or take the most points now."""
        choices = [expect(after.turns_done, *after.cards_in(line)) for line in LINES]
        most_now = max(choices).now
        hasty = fmean([final for now, final in choices if now == most_now])
        return HASTE * hasty + (1 - HASTE) * max([final for _, final in choices])

    own = {line: expect(view.turns_done, *view.cards_in(line)).final for line in LINES}
    ranked = sorted(LINES, key=own.__getitem__, reverse=True)
    rivals = seats - 1
    close = [x for x in ranked[:MOST_SEARCHED] if own[ranked[0]] - own[x] < CLOSE_CALL / rivals]
    gifts = dict.fromkeys(LINES, 0.0)
    if len(close) > 1 and view.turns_left > 1:
        # Every line meets the same guesses, so their luck cancels out.
        guesses = [unseen.guess(rng) for _ in range(GUESSES)]
        replies = {x: fmean(reply(guess.play(x).view) for guess in guesses) for x in close}
        gifts |= {line: (replies[line] - replies[close[0]]) / rivals for line in close}
    prospects = {line: Prospect(own[line], gifts[line]) for line in ranked}
    return dict(sorted(prospects.items(), key=lambda item: -item[1].worth))


def choose_line(view: DropsView, level: Level, rng: Random) -> str:
    match level:
        case Level.EASY:
            return any_move(view, level, rng)
        case Level.NORMAL:
            return _best_now(view, rng)
        case Level.HARD:
            return str(next(iter(weigh_lines(view, rng))))


def _best_now(view: DropsView, rng: Random) -> str:
    """The best score if the game ended with this move."""
    totals = {line: score(view.hand_after(line)).total for line in LINES}
    best = max(totals.values())
    return str(rng.choice([line for line in LINES if totals[line] == best]))
