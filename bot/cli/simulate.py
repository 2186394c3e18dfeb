"""`bunnybot simulate`: computer players play the shipped games against each other."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from random import Random
from time import monotonic
from typing import Annotated

import typer

from bot.cli.console import in_columns, make_folder
from bot.cli.replay import sides_of
from bot.engine.errors import Refusal, quoted
from bot.engine.fields import one_of
from bot.engine.protocol import Deal, Position, Rules, View
from bot.engine.records import Record, write_record
from bot.games import GAMES, Game
from bot.opponents.levels import Level
from bot.text.english import counted

MAX_GAMES = 1_000_000
_SECONDS_BETWEEN_LOG_LINES = 5
_Z_95 = 1.96


def simulate(
    name: Annotated[str, typer.Argument(metavar="|".join(GAMES), help="The game to play.")],
    seats: Annotated[
        str, typer.Option(metavar="LEVEL,LEVEL...", help=f"In turn order: {', '.join(Level)}.")
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="How many games.")
    ] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0,
    mode: Annotated[
        str | None, typer.Option(metavar="M", help="For a game with modes, such as competitive.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each game's record here.")
    ] = None,
) -> None:
    """Let computer players play, and print their win rates."""
    game = GAMES.get(name.lower())
    if game is None:
        raise Refusal(f"{quoted(name)} is not a game; use {', '.join(GAMES)}")
    rules = game.rules
    mode = _checked_mode(rules, mode)
    levels = _checked_levels(rules, mode, seats)
    players = tuple(f"Seat {seat} ({level})" for seat, level in enumerate(levels, 1))
    if records:
        make_folder(records)

    tally = _Tally(players)
    for number in _with_progress(games):
        # Apart from the players' own chance, so that any line-up of this size meets the same deals.
        deal = game.components().deal(len(levels), mode, Random(f"deal {seed} {number}"))
        end = _play(game, deal, levels, Random(f"play {seed} {number}"))
        tally.add(end.view)
        if records:
            path = records / f"{rules.name}-{seed}-{number:0{len(str(games))}}.json"
            path.write_bytes(write_record(Record(rules.name, players, deal, end.moves)))

    title = f"{rules.title}, {mode}" if mode else rules.title
    played = counted(games, "game")
    typer.echo(f"{title}: {played}, seed {seed}, {tally.turns / games:.1f} turns a game")
    typer.echo(tally.by_side() if rules.is_cooperative(mode) else tally.by_seat())


def _checked_mode(rules: Rules, typed: str | None) -> str | None:
    if typed is None:
        return next(iter(rules.modes), None)
    if not rules.modes:
        raise Refusal(f"{rules.title} has no modes; leave out --mode")
    if typed.lower() not in rules.modes:
        raise Refusal(f"{quoted(typed)} is not a mode; use {', '.join(rules.modes)}")
    return typed.lower()


def _checked_levels(rules: Rules, mode: str | None, typed: str) -> list[Level]:
    levels = [one_of(Level, word, "level") for word in typed.replace(",", " ").split()]
    if len(levels) not in (allowed := rules.seat_range(mode)):
        raise Refusal(
            f"{f'{mode} ' if mode else ''}{rules.title} is for {allowed[0]} to {allowed[-1]} "
            f"players, and --seats names {len(levels)}"
        )
    return levels


def _play(game: Game, deal: Deal, levels: Sequence[Level], rng: Random) -> Position:
    position = deal.start()
    while (seat := position.view.to_move) is not None:
        position = position.play(game.choose(position.view, levels[seat], rng))
    return position


def _with_progress(games: int) -> Iterator[int]:
    """Count from 1, with a bar on a terminal, or else a line now and then for the log."""
    numbers = range(1, games + 1)
    if sys.stderr.isatty():
        from rich.console import Console  # late, to keep the other commands quick to start
        from rich.progress import track

        yield from track(numbers, "Playing", console=Console(stderr=True), transient=True)
        return
    last_line = monotonic()
    for number in numbers:
        yield number
        if monotonic() - last_line >= _SECONDS_BETWEEN_LOG_LINES:
            last_line = monotonic()
            typer.echo(f"Played {number} of {games} games ({number / games:.0%})", err=True)


class _Tally:
    def __init__(self, players: Sequence[str]) -> None:
        self.players = players
        self.games = self.turns = 0
        self.wins = [0.0] * len(players)
        self.scores = [0] * len(players)
        self.sides: Counter[str] = Counter()
        """The games won by each side of a cooperative game, in the order of its results."""

    def add(self, end: View) -> None:
        outcome = end.outcome_so_far()
        self.games += 1
        self.turns += end.turns_done
        if "outcome" in (result := outcome.as_json()):
            self.sides.update(dict.fromkeys([*sides_of(result), "draw"], 0))
            self.sides[result["outcome"]] += 1
        for seat in (winners := outcome.winners):
            self.wins[seat] += 1 / len(winners)
        for seat, score in enumerate(outcome.scores):
            self.scores[seat] += score

    def by_seat(self) -> str:
        rows = [
            (player, *self._rate(wins), f"{score / self.games:.1f}")
            for player, wins, score in zip(self.players, self.wins, self.scores, strict=True)
        ]
        return in_columns([("player", "wins", "95% interval", "mean score"), *rows])

    def by_side(self) -> str:
        rows = [(side, *self._rate(wins)) for side, wins in self.sides.items()]
        return in_columns([("outcome", "games", "95% interval"), *rows])

    def _rate(self, wins: float) -> tuple[str, str]:
        share = wins / self.games
        low, high = interval(share, self.games)
        return f"{share:.1%}", f"{low:.1%} to {high:.1%}"


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins."""
    pull = _Z_95**2 / games
    reach = sqrt(pull * max(0, share * (1 - share)) + pull**2 / 4)
    return abs(share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)
