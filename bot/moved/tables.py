"""Rules of tables whose arguments or results have changed."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Concatenate, NamedTuple, ParamSpec

from bot.moved.storage import Placing
from bot.services.tables import Tables
from bot.storage.models import Event, RatedPlace
from bot.tables import endings, ratings
from bot.tables.table import Member, Table

P = ParamSpec("P")
Rule = Callable[Concatenate[Table, datetime, P], object]


def with_arguments(
    rule: Rule[P], /, *args: P.args, **kwargs: P.kwargs
) -> Callable[[Table, datetime], object]:
    """A rule could be given keywords, which the runner does not pass on."""
    return lambda table, now: rule(table, now, *args, **kwargs)


async def change(
    self: Tables, table: Table, rule: Rule[P], *args: P.args, **kwargs: P.kwargs
) -> Table:
    return await self.apply(table, with_arguments(rule, *args, **kwargs))


def end(table: Table, now: datetime, user_id: int, manages_channel: bool) -> None:
    """An id gives no name, so the ending names only someone whom the table knows."""
    endings.require_may_end(table, user_id, manages_channel)
    known = (s for s in (*table.seats, *table.others) if s.user_id == user_id and not s.guest)
    member = next((Member(user_id, seat.name, seat.username) for seat in known), None)
    endings.close(table, now, Event.ENDED, member)


def names(table: Table) -> list[str]:
    return [table.name_of(seat) for seat in table.seats]


class Standing(NamedTuple):
    user_id: int
    name: str
    rating: float
    games: int


def leaderboard(placings: Iterable[Placing]) -> list[Standing]:
    ranks = ratings.ranking(RatedPlace(*placing) for placing in placings)
    return [Standing(rank.user_id, rank.name, rank.rating, rank.games) for rank in ranks]
