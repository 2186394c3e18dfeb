"""Who plays whom: the groups of a season, and the rounds of a game night."""

from collections import Counter
from itertools import accumulate, combinations, pairwise, permutations, product
from math import ceil
from random import Random

from bot.leagues.model import Fixture, League
from bot.leagues.rules import standings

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


FEWEST_PLAYERS, MOST_PLAYERS = 3, 60
USUAL_ROUNDS, MOST_ROUNDS = 3, 5
_ALIKE = 2
"""Halves. Players who are this close may change tables, so that two need not meet again."""


def table_sizes(players: int) -> list[int]:
    """As many fours as leave nobody out: 9 players are 4 and 5, and 10 are 4, 3 and 3."""
    odd = [[], [5], [3, 3], [3]][players % SEATS]
    return [SEATS] * ((players - sum(odd)) // SEATS) + odd


def present(league: League) -> list[int]:
    """The entrants who will be seated in the next round."""
    return [number for number, entrant in enumerate(league.entrants) if not entrant.withdrawn]


def last_round(league: League) -> list[Fixture]:
    return [fixture for fixture in league.fixtures if fixture.round == league.round]


def table_number(league: League, number: int) -> int:
    """A fixture's table, from 0."""
    round_ = league.fixtures[number].round
    return sum(fixture.round == round_ for fixture in league.fixtures[:number])


def last_thread(league: League, number: int) -> int | None:
    """The thread that a fixture's table had before, unless that was lost."""
    table = table_number(league, number)
    earlier = [
        fixture
        for n, fixture in enumerate(league.fixtures[:number])
        if fixture.round and fixture.thread_id and table_number(league, n) == table
    ]
    return earlier[-1].thread_id if earlier and not earlier[-1].thread_lost else None


def next_fixtures(league: League, chance: Random) -> list[Fixture]:
    """Everyone who is present, the leaders at the first table. Level players are drawn."""
    lines = (line for group in standings.standings(league) for line in group)
    halves = Counter({line.entrant: line.halves for line in lines})
    players = present(league)
    chance.shuffle(players)
    players.sort(key=lambda player: -halves[player])
    cuts = accumulate(table_sizes(len(players)), initial=0)
    tables = [players[start:end] for start, end in pairwise(cuts)]
    _part_old_rivals(league, tables, halves)

    began = Counter(fixture.entrants[0] for fixture in league.fixtures)
    for table in tables:
        chance.shuffle(table)
        table.sort(key=began.__getitem__)
    return [Fixture(0, tuple(table), round=league.round + 1) for table in tables]


def _part_old_rivals(league: League, tables: list[list[int]], halves: Counter[int]) -> None:
    met = Counter(pair for each in league.fixtures for pair in permutations(each.entrants, 2))

    def repeats(player: int, table: list[int], instead_of: int) -> int:
        return sum(met[player, other] for other in table if other != instead_of)

    # Measured from the seat's first player, so that a chain of swaps cannot carry anyone far.
    levels = [[halves[player] for player in table] for table in tables]
    for (upper, ups), (lower, lows) in combinations(zip(tables, levels, strict=True), 2):
        for i, j in product(range(len(upper)), range(len(lower))):
            a, b = upper[i], lower[j]
            if max(abs(halves[b] - ups[i]), abs(halves[a] - lows[j])) > _ALIKE:
                continue
            before = repeats(a, upper, a) + repeats(b, lower, b)
            if repeats(b, upper, a) + repeats(a, lower, b) < before:
                upper[i], lower[j] = b, a
