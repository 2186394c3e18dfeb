"""Write assets/garden.json, tuned by simulation: python -m benchmarks.make_garden

Every six spaces hold each colour once. Their numbers, a dozen each of 1, 2 and 3, are swapped
about until the competitive seats are as level as they get. Then the bites are chosen to give the
bunny the wanted share of cooperative games. benchmarks.balance checks the result on the engine.

Early seats often get one more turn. The search offsets part of that by starting the path with 1s.
"""

import json
from itertools import product

import numpy as np

from bot.engine.happy.pieces import Carrot, Colour, Lengths, Size, Space
from bot.engine.happy.rules import Garden
from bot.paths import ASSETS

LENGTHS = Lengths(4, 6, 8)
CARROTS = {Size.SMALL: 12, Size.MEDIUM: 10, Size.LARGE: 18}
SPACES = 36
BUNNY_WINS = 0.625
GAMES = 10_000
SWAPS = 600
MOST_TURNS = 24
"""A multiple of most player counts, and more than the turns of all but one game in millions."""


def landings(colours, games, rng):
    """For each game and turn, the space that the bunny lands on; SPACES for the barn."""
    ahead = [
        [next((n for n in range(start, SPACES) if colours[n] == die), SPACES) for die in range(6)]
        for start in range(SPACES + 2)
    ]
    turns = [np.full(games, -1)]
    for _ in range(MOST_TURNS):
        turns.append(np.array(ahead)[turns[-1] + 1, rng.integers(6, size=games)])
    return np.stack(turns[1:], axis=1)


def pulled_by(numbers, landed):
    """For each game and turn, how many carrots are out of the ground."""
    return np.append(numbers, 0)[landed].cumsum(axis=1).clip(max=sum(CARROTS.values()))


def unfairness(numbers, landed, lengths):
    """The squared gaps between each seat's wins and a fair share, over all player counts."""
    running = np.pad(lengths.cumsum(axis=1), ((0, 0), (1, 0)))
    gains = np.diff(np.take_along_axis(running, pulled_by(numbers, landed), axis=1), prepend=0)
    gaps = 0
    for seats in range(2, 7):
        lines = np.stack([gains[:, seat::seats].sum(axis=1) for seat in range(seats)])
        longest = lines == lines.max(axis=0)
        gaps += (((longest / longest.sum(axis=0)).mean(axis=1) - 1 / seats) ** 2).sum()
    return gaps


def plantings(games, rng):
    """For each game, the carrots in the order that they are pulled, as places in the box."""
    return rng.random((games, sum(CARROTS.values()))).argsort(axis=1)


def in_the_box(bites=(0, 0, 0)):
    sizes = zip(CARROTS.items(), bites, strict=True)
    return [Carrot(size, i < bitten) for (size, count), bitten in sizes for i in range(count)]


def level_numbers(colours, rng):
    landed = landings(colours, GAMES, rng)
    lengths = np.array([LENGTHS.of(carrot.size) for carrot in in_the_box()])[plantings(GAMES, rng)]
    numbers = rng.permutation([1, 2, 3] * (SPACES // 3))
    best = unfairness(numbers, landed, lengths)
    for _ in range(SWAPS):
        pair, tried = rng.choice(SPACES, 2, replace=False), numbers.copy()
        tried[pair] = tried[pair[::-1]]
        if (tried != numbers).any() and (gaps := unfairness(tried, landed, lengths)) < best:
            numbers, best = tried, gaps
    return numbers


def choose_bites(colours, numbers, rng):
    games = 20 * GAMES
    total = pulled_by(numbers, landings(colours, games, rng))[:, -1:]
    was_pulled = (plantings(games, rng) < total).astype(float)

    def miss(bites):
        # The hundredths break ties as the rules do: by the larger carrots.
        weight = {Size.SMALL: 0, Size.MEDIUM: 0.01, Size.LARGE: 0.0134}
        leads = [
            (LENGTHS.of(size) + weight[size]) * (1 if bitten else -1)
            for size, bitten in in_the_box(bites)
        ]
        return abs((was_pulled @ leads > 1e-9).mean() - BUNNY_WINS)

    # About half of each size, so that a carrot's size says little about its bite.
    return min(product(*(range(n // 2 - 1, n // 2 + 3) for n in CARROTS.values())), key=miss)


def main():
    rng = np.random.default_rng(0)
    colours = []
    while len(colours) < SPACES:
        six = list(rng.permutation(6))
        if not set(six[:2]) & set(colours[-2:]):
            colours += six
    numbers = level_numbers(colours, rng)
    path = tuple(Space(list(Colour)[c], int(n)) for c, n in zip(colours, numbers, strict=True))
    garden = Garden(LENGTHS, path, tuple(in_the_box(choose_bites(colours, numbers, rng))))
    (ASSETS / "garden.json").write_text(json.dumps(garden.as_json(), indent=1) + "\n")


if __name__ == "__main__":
    main()
