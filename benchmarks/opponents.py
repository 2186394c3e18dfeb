"""Measure `hard` against `normal`, and what its moves cost: python -m benchmarks.opponents

Prints Markdown tables, and exits with 1 if a target is missed. Every deal is played once with
`hard` in each seat, and a shared win is split. No seed here is used for fitting or tuning.
The intervals are Wilson's, and the lead is `hard`'s mean score less its average rival's. Random
decks, such as one with only two foods, show whether it holds up on other people's cards.

`hard` (bot/opponents/drops) knows which cards the deck holds, but not their order or hidden sides.
It counts the sides that nobody has seen, and forecasts its final score after each of the six lines.
In a close call it also guesses the hidden cards, and forecasts the next player's reply. It does a
fixed amount of work, so its wins do not depend on the machine.
"""

import argparse
import sys
import time
from collections import defaultdict
from random import Random
from statistics import fmean

from benchmarks.playing import OTHER_DECKS, play, random_deck, share_of_win
from bot.cli.simulate import interval
from bot.components.shipped import shipped_deck
from bot.engine.drops.scoring import score
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level

LEAST_WINS = {2: 0.8, 4: 0.45}
MOST_COST = 100


def match(name, deck_for, seats, games):
    """Print a row for one `hard` among `normal` players. Returns its wins and its relative cost."""
    spent, wins, leads = defaultdict(list), [], []

    def choose(view, level, rng):
        start = time.process_time()
        line = choose_line(view, level, rng)
        spent[level].append(1000 * (time.process_time() - start))
        return line

    for deal in range(-(-games // seats)):
        for seat in range(seats):
            levels = [Level.HARD if s == seat else Level.NORMAL for s in range(seats)]
            # Hands recur when a deal is played again, and would be cheaper than in real play.
            score.cache_clear()
            outcome = play(deck_for(deal), levels, f"held out {deal}", choose)[-1].outcome()
            wins.append(share_of_win(outcome, seat))
            leads.append((seats * outcome.scores[seat] - sum(outcome.scores)) / (seats - 1))
    share, hard, normal = fmean(wins), fmean(spent[Level.HARD]), fmean(spent[Level.NORMAL])
    low, high = interval(share, len(wins))
    print(
        f"| {name} | {len(wins)} | {share:.1%} | {low:.1%} to {high:.1%} | {fmean(leads):+.1f} "
        f"| {normal:.2f} | {hard:.1f} | {max(spent[Level.HARD]):.0f} | {hard / normal:.0f}x |",
        flush=True,
    )
    return share, hard / normal


def heading(first):
    print(f"\n| {first} | Games | Wins | 95% interval | Lead in points ", end="")
    print("| `normal` ms | `hard` ms | Slowest ms | Cost |\n|" + " --- |" * 9)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=1000, help="a row; 30%% as many on other decks"
    )
    games, met = parser.parse_args().games, True
    heading("Players")
    for seats in range(2, 7):
        share, cost = match(seats, lambda _: shipped_deck(), seats, games)
        met &= share >= LEAST_WINS.get(seats, 1 / seats) and cost <= MOST_COST
    heading("Random decks, two players")
    for name, mix in OTHER_DECKS.items():

        def deck_for(deal, mix=mix):
            return random_deck(Random(f"held out {deal}"), **mix)

        share, cost = match(name, deck_for, 2, games * 3 // 10)
        met &= share >= 0.5 and cost <= MOST_COST
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
