"""Points for a game, the table of each group, and who moves up and down."""

from collections import defaultdict
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bot.engine import ranking
from bot.storage.league_models import League, Result, Stage
from bot.storage.models import Seat, Status
from bot.tables.labels import labels_of
from bot.tables.table import Table


class Fate(Enum):
    WINNER = auto()
    UP = auto()
    DOWN = auto()


class Line(NamedTuple):
    entrant: int
    place: int
    """Players who are level on points, wins and score share one."""
    halves: int
    wins: int
    score: int
    played: int
    fate: Fate | None = None


def results_of(table: Table) -> tuple[Result, ...]:
    """A point for each player beaten and a half for a tie, but nothing for the computer's seats."""
    if table.status is not Status.FINISHED:
        return ()
    places = [seat.place or 0 for seat in table.seats]

    def result(seat: Seat, place: int) -> Result:
        beaten, tied = sum(other > place for other in places), places.count(place) - 1
        return Result(2 * beaten + tied, bool(seat.won), seat.score or 0)

    seated = zip(table.seats, places, strict=True)
    return tuple(result(seat, place) if seat.by_person else Result() for seat, place in seated)


def standings(league: League) -> list[list[Line]]:
    """Each group from first to last, the top group first."""
    groups: defaultdict[int, dict[int, list[Result]]] = defaultdict(dict)
    for fixture in league.fixtures:
        for seat, entrant in enumerate(fixture.entrants):
            groups[fixture.group].setdefault(entrant, []).extend(fixture.results[seat : seat + 1])
    tables = [_ranked(results) for results in groups.values()]
    if league.stage is Stage.FINISHED:
        _decide_fates(tables)
    return tables


def _ranked(results: dict[int, list[Result]]) -> list[Line]:
    """Level players stay in the order in which they began the season."""
    totals = {
        entrant: (sum(r.halves for r in its), sum(r.won for r in its), sum(r.score for r in its))
        for entrant, its in results.items()
    }
    places = ranking.places(list(totals.values()))
    lines = (
        Line(entrant, place, *total, played=len(results[entrant]))
        for (entrant, total), place in zip(totals.items(), places, strict=True)
    )
    return sorted(lines, key=lambda line: (line.place, line.entrant))


def _decide_fates(groups: list[list[Line]]) -> None:
    """It takes a point to win or go up, and nobody goes down unless someone takes their place."""
    for number, line in enumerate(groups[0]):
        if line.place == 1 and line.halves:
            groups[0][number] = line._replace(fate=Fate.WINNER)
    for upper, lower in pairwise(groups):
        if lower[0].halves and upper[-1].fate is None:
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
