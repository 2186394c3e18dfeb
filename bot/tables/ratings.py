"""A server's leaderboard, worked out afresh from its results so that no rating is stored."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.storage.people_store import Placing

MAX_GAMES = 2_000
"""A leaderboard counts a server's last so many rated games."""


class Standing(NamedTuple):
    user_id: int
    name: str
    rating: float
    """OpenSkill's cautious estimate: skill less three times its uncertainty."""
    games: int


def leaderboard(placings: Iterable[Placing]) -> list[Standing]:
    model = PlackettLuce()
    ratings: dict[int, PlackettLuceRating] = {}
    names: dict[int, str] = {}
    games: Counter[int] = Counter()
    for _, its in groupby(placings, lambda placing: placing.game_key):
        seats = list(its)
        teams = [[ratings.get(seat.user_id or 0) or model.rating()] for seat in seats]
        rated = model.rate(teams, ranks=[float(seat.place) for seat in seats])
        for seat, (rating,) in zip(seats, rated, strict=True):
            if seat.user_id is not None:
                ratings[seat.user_id], names[seat.user_id] = rating, seat.name
                games[seat.user_id] += 1
    board = (Standing(who, names[who], r.ordinal(), games[who]) for who, r in ratings.items())
    return sorted(board, key=lambda standing: -standing.rating)
