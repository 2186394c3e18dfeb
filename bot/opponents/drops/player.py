"""The line that a computer takes, at each level."""

from random import Random

from bot.engine.drops.lines import LINES
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.opponents.chance import any_move
from bot.opponents.drops.search import weigh_lines
from bot.opponents.levels import Level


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
    hand = view.hands[view.turns_done % len(view.hands)]
    totals = {line: score(hand.plus(*view.cards_in(line))).total for line in LINES}
    best = max(totals.values())
    return str(rng.choice([line for line in LINES if totals[line] == best]))
