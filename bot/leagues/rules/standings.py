"""Points for a game, the table of each group, and who moves up and down."""

from collections import defaultdict
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bot.engine import ranking
from bot.leagues.model import Earnings, League, Stage
from bot.settings.model import Pace
from bot.tables.labels import labels_of
from bot.tables.model import Seat, Status
from bot.tables.table import Table


class Fate(Enum):
    WINNER = auto()
    UP = auto()
    DOWN = auto()


class Standing(NamedTuple):
    entrant: int
    place: int
    """Players who are level on points, wins and score share one."""
    halves: int
    wins: int
    score: int
    """At a game night, the sum of their margins."""
    played: int
    fate: Fate | None = None


class Total(NamedTuple):
    """What a player is ranked by, in order."""

    moved: bool
    halves: int
    wins: int
    stayed: int
    """Or else leaving a night would spare a player the bad margins of later rounds."""
    score: int


SIXTIETHS = 60
"""The mean of three, four or five scores is a whole number of these."""


def results_of(table: Table) -> tuple[Earnings, ...]:
    """Up to three points by the share of rivals beaten, so one for each at a table of four."""
    if table.status is not Status.FINISHED:
        return ()
    places = [seat.place or 0 for seat in table.seats]
    scores = [seat.score or 0 for seat in table.seats]
    size, is_night = len(places), table.options.pace is Pace.NIGHT

    def result(seat: Seat, place: int, score: int) -> Earnings:
        score = min(0, *scores) if seat.gave_up else score  # no tie-break may reward it
        margin = SIXTIETHS * score - SIXTIETHS * sum(scores) // size if is_night else 0
        if seat.gave_up:
            return Earnings(score=score, margin=margin, idle=not table.has_moved(seat))
        beaten, tied = sum(other > place for other in places), places.count(place) - 1
        # A quarter rounds to a whole point, so a table of five gives 0, 1, 1.5, 2 and 3.
        halves = round(3 * (2 * beaten + tied) / (size - 1))
        return Earnings(halves, bool(seat.won), score, margin, stayed=is_night)

    return tuple(map(result, table.seats, places, scores))


def _results(league: League) -> list[dict[int, list[Earnings]]]:
    groups: defaultdict[int, dict[int, list[Earnings]]] = defaultdict(dict)
    for fixture in league.fixtures:
        for seat, entrant in enumerate(fixture.entrants):
            groups[fixture.group].setdefault(entrant, []).extend(fixture.results[seat : seat + 1])
    return list(groups.values())


def _total(league: League, its: list[Earnings]) -> Total:
    score = sum(r.margin if league.is_night else r.score for r in its)
    moved = any(not r.idle for r in its)
    halves, wins = sum(r.halves for r in its), sum(r.won for r in its)
    return Total(moved, halves, wins, sum(r.stayed for r in its), score)


def totals(league: League) -> dict[int, Total]:
    """By entrant."""
    return {who: _total(league, its) for group in _results(league) for who, its in group.items()}


def standings(league: League) -> list[list[Standing]]:
    """Each group from first to last, the top group first."""
    everyone = totals(league)
    tables = [_ranked(results, everyone) for results in _results(league)]
    if league.stage is Stage.FINISHED:
        _decide_fates(tables, everyone)
    return tables


def _ranked(results: dict[int, list[Earnings]], everyone: dict[int, Total]) -> list[Standing]:
    """Level players stay in the order in which they began the season."""
    its = [everyone[entrant] for entrant in results]
    lines = (
        Standing(entrant, place, total.halves, total.wins, total.score, len(results[entrant]))
        for entrant, total, place in zip(results, its, ranking.places(its), strict=True)
    )
    return sorted(lines, key=lambda line: (line.place, line.entrant))


def _decide_fates(groups: list[list[Standing]], everyone: dict[int, Total]) -> None:
    """It takes a move and half a point to win or go up. Only one who goes up sends one down."""
    deserving = {who for who, total in everyone.items() if total.moved and total.halves}
    for number, line in enumerate(groups[0]):
        if line.place == 1 and line.entrant in deserving:
            groups[0][number] = line._replace(fate=Fate.WINNER)
    for upper, lower in pairwise(groups):
        if lower[0].entrant in deserving and upper[-1].fate is None:
            upper[-1] = upper[-1]._replace(fate=Fate.DOWN)
            lower[0] = lower[0]._replace(fate=Fate.UP)


def winners(league: League) -> list[int]:
    return [line.entrant for line in standings(league)[0] if line.fate is Fate.WINNER]


def ladder(league: League) -> list[int | None]:
    """A finished season's accounts, in the order for the next: with one up and one down."""
    lines = [line for group in standings(league) for line in group]
    for number, line in enumerate(lines.copy()):
        if line.fate is Fate.UP:
            lines[number - 1], lines[number] = line, lines[number - 1]
    return [league.entrants[line.entrant].user_id for line in lines]


def labels(league: League) -> tuple[str, ...]:
    """A name for each entrant that tells them from all the others, as unescaped text."""
    return labels_of([Seat(each.name, each.user_id, each.username) for each in league.entrants])
