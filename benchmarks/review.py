"""Check Review's mistakes by playing them out: python -m benchmarks.review

One seat of each seeded game is reviewed. For each mistake that is listed, the cards that its player
had not seen are shuffled many times, and the game is played to its end after both lines. The rules
score the result, and a mistake holds if its mean final score is the lower one. Prints a Markdown
table, and exits with 1 if too few mistakes hold.

The rivals are `normal`. The reviewed player goes on once as `normal`, which never uses the forecast
that is being checked, and once by the forecast without the search.
"""

import argparse
import sys
from collections import defaultdict
from itertools import cycle
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.playing import play
from bot.cli.simulate import interval
from bot.components.shipped import shipped_deck
from bot.engine.drops.cards import Card
from bot.engine.drops.lines import LINES
from bot.engine.drops.position import DropsPosition
from bot.opponents.drops.forecast import forecast
from bot.opponents.drops.player import choose_line
from bot.opponents.drops.review import review_turns
from bot.opponents.drops.unseen import Unseen
from bot.opponents.levels import Level

LEAST_HELD = 0.9
TABLES = (2, 2, 3, 2, 4, 2, 5, 2, 6)
"""Seats, game after game. Practice and the daily deal have two."""
REVIEWED = (Level.NORMAL, Level.EASY)


class Outcome(NamedTuple):
    """What the computer's line gained over the one taken, in the mean of the playouts."""

    level: Level
    claimed: float
    points: float
    lead: float


def hasty(view, rng):
    """`normal` shares nothing with Review but the rules."""
    return choose_line(view, Level.NORMAL, rng)


def planning(view, rng):
    hand, odds, left = view.hands[view.to_move], Unseen(view).odds(), view.rounds - view.round
    return max(LINES, key=lambda line: forecast(hand.plus(*view.cards_in(line)), left, odds).final)


def shuffled(view, unseen, rng):
    """A whole position that fits the view."""
    pinks = [*view.headers, view.pile_top, *rng.sample(unseen.pinks, view.pile_size - 1)]
    cards = tuple(map(Card, pinks, rng.sample(unseen.greens, len(pinks))))
    return DropsPosition(view, cards[: len(LINES)], cards[len(LINES) :])


def play_out(position, line, afterwards, rng):
    """The mover's final score, and their lead over the average rival."""
    seat, position = position.view.to_move, position.play(line)
    while (mover := position.view.to_move) is not None:
        position = position.play((afterwards if mover == seat else hasty)(position.view, rng))
    scores = position.view.outcome().scores
    return scores[seat], scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def gains(mistake, afterwards, playouts, rng):
    unseen, points, leads = Unseen(mistake.view), [], []
    for _ in range(playouts):
        position = shuffled(mistake.view, unseen, rng)
        better = play_out(position, mistake.best, afterwards, rng)
        taken = play_out(position, mistake.taken, afterwards, rng)
        points.append(better[0] - taken[0])
        leads.append(better[1] - taken[1])
    return fmean(points), fmean(leads)


def reviews(games):
    for game, seats, level in zip(range(games), cycle(TABLES), cycle(REVIEWED)):
        seat, rng = game // len(REVIEWED) % seats, Random(f"review {game}")
        levels = [level if other == seat else Level.NORMAL for other in range(seats)]
        views = play(shipped_deck(), levels, f"review {game}")
        turns = list(zip(views, views[-1].turns, strict=False))[seat::seats]
        yield level, review_turns((view, turn.line, rng) for view, turn in turns)


def print_row(title, outcomes):
    held = fmean(outcome.points > 0 for outcome in outcomes)
    low, high = interval(held, len(outcomes))
    print(
        f"| {title} | {len(outcomes)} | {held:.1%} | {low:.1%} to {high:.1%} "
        f"| {fmean(outcome.lead > 0 for outcome in outcomes):.1%} "
        f"| {fmean(outcome.claimed for outcome in outcomes):.1f} "
        f"| {fmean(outcome.points for outcome in outcomes):.1f} |",
        flush=True,
    )
    return held


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--playouts", type=int, default=100, help="of each line")
    args = parser.parse_args()
    by_level = defaultdict(list)
    for level, review in reviews(args.games):
        by_level[level].append(review.mistakes)
    for level, games in by_level.items():
        print(f"{level}: {sum(not found for found in games)} of {len(games)} games had no mistake")

    print("\n| Mover plays on | Mistakes | Fewer points | 95% interval | Smaller lead ", end="")
    print("| Cost told | Cost found |\n|" + " --- |" * 7)
    met = True
    for afterwards in (hasty, planning):
        rng = Random("playouts")
        outcomes = [
            Outcome(level, mistake.cost, *gains(mistake, afterwards, args.playouts, rng))
            for level, games in by_level.items()
            for found in games
            for mistake in found
        ]
        met &= print_row(afterwards.__name__, outcomes) >= LEAST_HELD
        for level in by_level:
            if own := [outcome for outcome in outcomes if outcome.level is level]:
                print_row(f"{afterwards.__name__}, mistakes of `{level}`", own)
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
