"""Choose the ratings' step by simulation: python -m benchmarks.ratings

Computer players play a pool of games once. Each trial draws 30 games a player from it. The step
is the smallest after which `hard`, `normal` and `easy` stand in order nine times in ten, and that
gives each of six equals two points more than the next, so that rounding cannot hide a place.
Prints a Markdown table, and exits with 1 if the bot uses another.
"""

import argparse
import sys
from itertools import combinations, pairwise
from random import Random
from statistics import fmean

from benchmarks.playing import play
from bot.components.shipped import shipped_deck
from bot.opponents.levels import Level
from bot.tables.model import RatedPlace
from bot.tables.rules.ratings import STEP, tracks

LEVELS = (Level.HARD, Level.NORMAL, Level.EASY)
STEPS = (1, 2, 4, 6, 8, 10, 16, 24, 32, 64, 106)
GAMES, IN_ORDER = 30, 0.9


def pool_of(players, games):
    """Each game as its players' places. The first seat goes round."""
    pool = []
    for deal in range(games):
        first = deal % len(players)
        seats = players[first:] + players[:first]
        end = play(shipped_deck(), [LEVELS[who] for who in seats], f"ratings {deal}")[-1]
        pool.append(dict(zip(seats, end.outcome().places, strict=True)))
    return pool


def ratings_after(games, step):
    placings = [
        RatedPlace(str(number), who, "", place)
        for number, game in enumerate(games)
        for who, place in game.items()
    ]
    return [track.ratings[-1] for _, track in sorted(tracks(placings, step).items())]


def is_falling(ratings, by=1):
    return all(upper - lower >= by for upper, lower in pairwise(ratings))


def drawn(pools, rng):
    """Of three players, each is in all of one pool, or in two of three."""
    each = GAMES if len(pools) == 1 else GAMES // 2
    games = [game for pool in pools for game in rng.choices(pool, k=each)]
    return rng.sample(games, len(games))


def among_equals(rng):
    """Six players, who meet in pairs and win by chance."""
    rounds = (rng.sample(range(6), 6) for _ in range(GAMES))
    return [{order[n]: 1, order[n + 1]: 2} for order in rounds for n in (0, 2, 4)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200, help="in each of four pools")
    parser.add_argument("--trials", type=int, default=1000)
    options, rng = parser.parse_args(), Random("ratings")
    pairs = [pool_of(pair, options.games) for pair in combinations(range(3), 2)]
    threes = [pool_of((0, 1, 2), options.games)]
    trials = [[drawn(pools, rng) for _ in range(options.trials)] for pools in (pairs, threes)]
    equals = [among_equals(rng) for _ in range(options.trials // 5)]
    print("| Step | In order, in pairs | In threes | Range of six equals | Every place shows |")
    print("| --- | --- | --- | --- | --- |")
    enough = []
    for step in STEPS:
        shares = [fmean(is_falling(ratings_after(games, step)) for games in its) for its in trials]
        ends = [ratings_after(games, step) for games in equals]
        spread = fmean(max(ratings) - min(ratings) for ratings in ends)
        shows = is_falling(ratings_after([{who: who + 1 for who in range(6)}], step), by=2)
        print(f"| {step} | {shares[0]:.1%} | {shares[1]:.1%} | {spread:.0f} | {shows} |")
        enough += [step] if min(shares) >= IN_ORDER and shows else []
    sys.exit(0 if enough[:1] == [STEP] else f"The step is {STEP}. These would do: {enough}")


if __name__ == "__main__":
    main()
