"""Time exact scoring against CP-SAT, and check that they agree: python -m benchmarks.feeding

Prints Markdown tables. Times are CPU time. Exits with 1 if any answer differs, or if the search is
not 30 times faster than the faster model.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import fmean, median

from benchmarks import cp_sat
from benchmarks.playing import HARD_TO_SCORE, play, random_deck
from bot.components.shipped import shipped_deck
from bot.engine.drops import groups, pantry, portions, scoring
from bot.engine.drops.position import cards_needed
from bot.engine.drops.rules import DropsDeal
from bot.engine.records import Record, write_record
from bot.opponents.levels import Level

BUNNYBOT = Path(sys.executable).with_name("bunnybot")
LEAST_SPEED_UP = 30


def empty_caches():
    for module in (groups, pantry, portions, scoring):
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


def hard_games(name, count):
    """Each game's record and last view. As in tests/cases, a record has just the cards dealt."""
    for number in range(count):
        seed = f"{name} {number}"
        deck = random_deck(Random(seed), **HARD_TO_SCORE[name])
        end = play(deck, [Level.NORMAL, Level.EASY], seed)[-1]
        deal = DropsDeal(deck.deal(2, None, Random(f"deal {seed}")).deck[: cards_needed(2)], 2)
        yield Record("drops", ("Ann", "Bo"), deal, tuple(turn.line for turn in end.turns)), end


def run_replay(paths):
    """The results that `bunnybot replay` prints, and its milliseconds."""

    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    start = spent()
    done = subprocess.run([BUNNYBOT, "replay", "--json", *paths], capture_output=True, check=True)
    return list(map(json.loads, done.stdout.splitlines())), spent() - start


def replay_time(games):
    """The mean milliseconds for a file, and those for starting the command."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(len(games))]
        for path, (record, _) in zip(paths, games, strict=True):
            path.write_bytes(write_record(record))
        start_up = median(run_replay(paths[:1])[1] for _ in range(5))
        runs = [run_replay(paths) for _ in range(5)]
    if runs[0][0] != [end.outcome().as_json() for _, end in games]:
        sys.exit("A replay gave another result than its game.")
    return (median(spent for _, spent in runs) - start_up) / (len(paths) - 1), start_up


def hard_hands(count, peers):
    print(
        f"\n| {2 * count} hands each | Median ms | Slowest ms | Slowest, compact CP-SAT "
        "| Whole game replayed, ms | Of compact's median | Of card by card's |\n|" + " --- |" * 7
    )
    start_ups = []
    for name in HARD_TO_SCORE:
        games = list(hard_games(name, count))
        hands = [hand for _, end in games for hand in end.hands]
        answers, times = timed(search, hands)
        theirs, their_times = timed(cp_sat.compact, hands)
        check(hands, answers, theirs)
        each, start_up = replay_time(games)
        start_ups.append(start_up)
        print(
            f"| {name} | {median(times):.3f} | {max(times):.2f} | {max(their_times):.0f} "
            f"| {each:.2f} | {' | '.join(f'{each / peer:.3f}' for peer in peers)} |"
        )
    print(f"\nStarting `bunnybot replay` takes {fmean(start_ups):.0f} ms. All answers agree.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000, help="ordinary hands")
    parser.add_argument("--games", type=int, default=500, help="of each hard kind")
    args = parser.parse_args()
    peers, ours = ordinary_hands(args.hands)
    hard_hands(args.games, peers)
    sys.exit(0 if min(peers) / ours >= LEAST_SPEED_UP else 1)


if __name__ == "__main__":
    main()
