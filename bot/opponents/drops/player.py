"""The line that a computer takes, at each level."""

from random import Random

from bot.engine.drops.lines import LINES, Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.opponents.chance import any_move
from bot.opponents.levels import Level


def choose_line(view: DropsView, level: Level, rng: Random) -> str:
    if level is Level.EASY:
        return any_move(view, level, rng)
    totals = scores_now(view)
    best = max(totals.values())
    return str(rng.choice([line for line in LINES if totals[line] == best]))


def scores_now(view: DropsView) -> dict[Line, int]:
    """The mover's score if the game ended with each line."""
    hand = view.hands[view.turns_done % len(view.hands)]
    return {line: score(hand.plus(*view.cards_in(line))).total for line in LINES}
