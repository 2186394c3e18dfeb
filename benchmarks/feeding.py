"""Time exact scoring against CP-SAT, and check that they agree: python -m benchmarks.feeding

Prints Markdown tables. Times are CPU time. Exits with 1 if any answer differs, or if the search is
not 30 times faster than the faster model.

The card-by-card model states the rules as they are written, and the compact one is the fastest that
we found. Times start from empty caches, and include building the model.
"""

import argparse
import sys
import time
from random import Random
from statistics import median

from benchmarks import cp_sat
from benchmarks.playing import HARD_TO_SCORE, play, random_deck
from bot.components.shipped import shipped_deck
from bot.engine.drops import groups, portions, scoring
from bot.opponents.levels import Level

LEAST_SPEED_UP = 30


def empty_caches():
    for module in (groups, portions, scoring):
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def search(hand):
    found = scoring.score(hand)
    return found.symbols, found.fed, found.leftover


def timed(solve, hands, before_each=lambda: None):
    """The answers, and the milliseconds that each took, starting from empty caches."""
    empty_caches()
    answers, times = [], []
    for hand in hands:
        before_each()
        start = time.process_time()
        answers.append(solve(hand))
        times.append(1000 * (time.process_time() - start))
    return answers, times


def check(hands, ours, theirs):
    for hand, one, other in zip(hands, ours, theirs, strict=True):
        if one != other:
            sys.exit(f"The search gives {one} and CP-SAT {other} for {hand}")


def ordinary_hands(count):
    """Compare the solvers on the shipped deck. Returns each CP-SAT model's median, and ours."""
    games = (play(shipped_deck(), [Level.NORMAL] * 2, f"feeding {n}") for n in range(count // 2))
    hands = [hand for views in games for hand in views[-1].hands]
    peers = {
        "CP-SAT, compact": timed(cp_sat.compact, hands),
        "CP-SAT, card by card": timed(cp_sat.card_by_card, hands),
    }
    runs = peers | {
        "Search": timed(search, hands),
        "Search, caches emptied before every hand": timed(search, hands, empty_caches),
    }
    medians = [median(times) for _, times in peers.values()]
    print(
        f"| {len(hands)} hands | Median ms | Slowest ms | Against compact | Against card by card |"
    )
    print("|" + " --- |" * 5)
    for name, (answers, times) in runs.items():
        check(hands, runs["Search"][0], answers)
        ratios = " | ".join(f"{peer / median(times):.1f}x" for peer in medians)
        print(f"| {name} | {median(times):.3f} | {max(times):.2f} | {ratios} |")
    return medians, median(runs["Search"][1])


def hard_hands(count):
    print(f"\n| {2 * count} hands each | Median ms | Slowest ms | Slowest, compact CP-SAT |")
    print("|" + " --- |" * 4)
    for name, deck in HARD_TO_SCORE.items():
        seeds = (f"{name} {number}" for number in range(count))
        games = (play(random_deck(Random(s), **deck), [Level.NORMAL, Level.EASY], s) for s in seeds)
        hands = [hand for views in games for hand in views[-1].hands]
        answers, times = timed(search, hands)
        theirs, their_times = timed(cp_sat.compact, hands)
        check(hands, answers, theirs)
        print(f"| {name} | {median(times):.3f} | {max(times):.2f} | {max(their_times):.0f} |")
    print("\nAll answers agree.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000, help="ordinary hands")
    parser.add_argument("--games", type=int, default=500, help="of each hard kind")
    args = parser.parse_args()
    peers, ours = ordinary_hands(args.hands)
    hard_hands(args.games)
    sys.exit(0 if min(peers) / ours >= LEAST_SPEED_UP else 1)


if __name__ == "__main__":
    main()
