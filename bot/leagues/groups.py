"""Splitting players into groups, and seating each group's games."""

from math import ceil

from bot.leagues.model import Fixture

SEATS = 4
LARGEST_GROUP = 7


def split(players: int) -> list[range]:
    """Into as few groups as possible, of nearly equal size: 15 players make three of five."""
    groups = ceil(players / LARGEST_GROUP)
    size, larger = divmod(players, groups)
    starts = [group * size + min(group, larger) for group in range(groups + 1)]
    return list(map(range, starts, starts[1:]))


def fixtures_for(players: int) -> list[Fixture]:
    """As many games as players, each of whom has every seat once.

    The steps 0, 1, 2 and 4 spread the meetings most evenly: with seven, every pair meets twice.
    """
    fixtures = []
    for number, group in enumerate(split(players)):
        steps = (0, 1, 2, 4) if len(group) > 5 else (0, 1, 2, 3)
        for first in range(len(group)):
            seated = tuple(group[(first + step) % len(group)] for step in steps)
            fixtures.append(Fixture(number, seated))
    return fixtures
