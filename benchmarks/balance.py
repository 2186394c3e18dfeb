"""Measure the shipped deck and garden against their targets: python -m benchmarks.balance

Prints Markdown tables, and exits with 1 if a target is missed. The games are seeded and between
`normal` players. After 5,000, a seat's share of the wins is good to about 1.4 percentage points.
Two targets check that a broom is a real choice, and that a row is as useful as a column.

Happy Bunny's competitive seats have no target, because its rules leave them unequal: the game ends
when the bunny reaches the barn, however far the round has got, so early seats often pull once more.
"""

import argparse
import sys
from collections import Counter

from benchmarks.playing import play, share_of_win
from bot.components.shipped import shipped_deck, shipped_garden
from bot.engine.drops.cards import BROOM
from bot.engine.drops.lines import ROWS
from bot.opponents.levels import Level, any_move

PLAYERS = range(2, 7)
DROPS_TARGETS = {
    "worst seat's gap": (0, 0.04),
    "bunnies fed": (0.65, 0.9),
    "colour bonus": (0.15, 0.7),
    "broom taken when offered": (0.2, 0.8),
    "rows taken": (0.4, 0.6),
}
HAPPY_TARGETS = {"bunny wins": (0.6, 0.65), "games of 8 to 14 turns": (0.75, 1)}


def measure_drops(deck, seats, games):
    """Each seat's share of the wins, and the figures in DROPS_TARGETS."""
    wins, seen = [0] * seats, Counter()
    for game in range(games):
        *before, end = play(deck, [Level.NORMAL] * seats, f"balance {game}")
        outcome = end.outcome()
        for seat, score in enumerate(outcome.seats):
            wins[seat] += share_of_win(outcome, seat) / games
            seen.update(fed=score.fed, bunnies=score.fed + score.unfed, bonus=score.bonus > 0)
        seen["offers"] += sum(BROOM in view.headers for view in before)
        seen["brooms"] += sum(hand.brooms for hand in end.hands)
        seen["rows"] += sum(turn.line in ROWS for turn in end.turns)
        seen["turns"] += len(end.turns)
    figures = (
        max(abs(share - 1 / seats) for share in wins),
        seen["fed"] / seen["bunnies"],
        seen["bonus"] / (games * seats),
        seen["brooms"] / seen["offers"],
        seen["rows"] / seen["turns"],
    )
    return wins, dict(zip(DROPS_TARGETS, figures, strict=True))


def happy_ends(seats, mode, games):
    for game in range(games):
        yield play(shipped_garden(), [Level.NORMAL] * seats, f"balance {game}", any_move, mode)[-1]


def measure_cooperation(games):
    """How many games lasted each number of turns, and the figures in HAPPY_TARGETS."""
    lengths, won = Counter(), 0
    for end in happy_ends(2, "cooperative", games):
        lengths[len(end.turns)] += 1
        won += end.outcome().winner == "bunny"
    usual = sum(lengths[turns] for turns in range(8, 15))
    return lengths, dict(zip(HAPPY_TARGETS, (won / games, usual / games), strict=True))


def measure_competition(seats, games):
    outcomes = [end.outcome() for end in happy_ends(seats, "competitive", games)]
    return [sum(share_of_win(o, seat) for o in outcomes) / games for seat in range(seats)]


def print_figures(columns, targets):
    """Print one column of figures for each heading, and say whether all are on target."""
    print("\n| | Target |", " | ".join(columns), "|\n|" + " --- |" * (len(columns) + 2))
    met = True
    for name, (low, high) in targets.items():
        figures = [column[name] for column in columns.values()]
        met &= all(low <= figure <= high for figure in figures)
        cells = " | ".join(f"{figure:.1%}" for figure in figures)
        print(f"| {name} | {low:.0%} to {high:.0%} | {cells} |")
    return met


def print_seats(wins):
    print("\n| Players | Fair share | Wins, from the first seat on |\n| --- | --- | --- |")
    for seats, shares in wins.items():
        print(f"| {seats} | {1 / seats:.1%} | {', '.join(f'{share:.1%}' for share in shares)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="for each player count")
    args = parser.parse_args()

    print(f"Bunny Drops, {args.games} games for each player count")
    wins, figures = {}, {}
    for seats in PLAYERS:
        wins[seats], figures[seats] = measure_drops(shipped_deck(), seats, args.games)
    met = print_figures({f"{n} players": figures[n] for n in PLAYERS}, DROPS_TARGETS)
    print_seats(wins)

    print(f"\nHappy Bunny, {4 * args.games} cooperative games, {args.games} for each player count")
    lengths, cooperation = measure_cooperation(4 * args.games)
    met &= print_figures({"Measured": cooperation}, HAPPY_TARGETS)
    print(f"\nMean length: {sum(lengths.elements()) / lengths.total():.1f} turns")
    print_seats({seats: measure_competition(seats, args.games) for seats in PLAYERS})
    sys.exit(0 if met else "A target is missed.")


if __name__ == "__main__":
    main()
