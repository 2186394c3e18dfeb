"""Which games are rated, and the ratings: worked out afresh from results, so none is stored."""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from bot.tables.model import Event, Presence, RatedPlace
from bot.tables.table import Table
from bot.text import Text, phrase
from bot.text.names import distinct

MAX_GAMES = 2_000
"""A leaderboard counts a server's last so many rated games."""
DROPPED_AT_ONCE = 100
"""The oldest stop counting in batches, so that most games only add to what is known."""
START = 1_000
STEP = 10
"""The most that one game can move a rating. benchmarks/ratings.py chooses it."""
UNSETTLED_GAMES = 5


class Rank(NamedTuple):
    user_id: int
    name: str
    rating: int
    games: int
    place: int = 1
    username: str = ""


class Change(NamedTuple):
    before: int
    after: int
    games: int


def why_unrated(table: Table) -> Text | None:
    """For a lobby, as it is seated now."""
    if not table.kind.skill:
        return phrase("Unrated: it is a game of luck.")
    if not table.on_server:
        return phrase("Unrated: ratings belong to a server that has added me.")
    if table.options.components:
        return phrase("Unrated: it has its own deck.")
    if table.options.hints:
        return phrase("Unrated: hints are on.")
    if any(
        seat.guest or (seat.user_id is None and seat.presence is Presence.HERE)
        for seat in table.seated
    ):
        return phrase("Unrated: a computer or a guest is playing.")
    if any(seat.starts for seat in table.seats):
        return phrase("Unrated: the host chose who starts.")
    return None


def is_at_stake(table: Table, user_id: int) -> bool:
    """Whether this account will be rated, however the game goes on."""
    rows = [row for row in table.everyone if row.user_id == user_id and row.rated]
    return table.rated and table.is_binding and any(map(table.has_moved, rows))


def note_change_of_seats(table: Table) -> None:
    """In the first round it unrates the game, or only the person if they had not moved yet."""
    if not table.rated or table.is_binding:
        return
    gone = [row for row in table.everyone if row.rated and not row.by_person]
    for row in gone:
        row.rated = False
    if any(map(table.has_moved, gone)) or sum(seat.rated for seat in table.seats) < 2:
        table.rated = False
        table.report(Event.UNRATED)


def marked(rating: int, games: int) -> str:
    return f"{rating}?" if games <= UNSETTLED_GAMES else str(rating)


class Track(NamedTuple):
    """One person's way through the rated games."""

    ratings: Sequence[int]
    """START, and then their rating after each game."""
    last_game: str
    exact: float
    """The last rating, before it was rounded."""


def _gain(own: RatedPlace, other: RatedPlace, lead: float) -> float:
    """Elo's rule: how one of two players fared, less what their lead in rating promised."""
    fared = 0 if own.gave_up or own.place > other.place else 1 if own.place < other.place else 0.5
    return fared - 1 / (1 + math.pow(10, -lead / 400))


def tracks(
    placings: Iterable[RatedPlace], step: float = STEP, so_far: Mapping[int, Track] | None = None
) -> dict[int, Track]:
    """By account, one game after another. A game's step is shared among each player's rivals."""
    so_far = so_far or {}
    exact: dict[int | None, float] = {who: track.exact for who, track in so_far.items()}
    ratings: dict[int, array[int]] = {}
    last_games = {}
    for key, its in groupby(placings, lambda placing: placing.game_key):
        seats = [(seat, exact.get(seat.user_id, START)) for seat in its]
        for seat, own in seats:
            gains = [
                _gain(seat, rival, own - theirs) for rival, theirs in seats if rival is not seat
            ]
            if (who := seat.user_id) is not None:
                exact[who], last_games[who] = own + step * fmean(gains), key
                if who not in ratings:
                    ratings[who] = array("i", so_far[who].ratings if who in so_far else [START])
                ratings[who].append(round(exact[who]))
    moved = {who: Track(ratings[who], key, exact[who]) for who, key in last_games.items()}
    return {**so_far, **moved}


def ranks(tracked: Mapping[int, Track], people: Mapping[int, tuple[str, str]]) -> list[Rank]:
    """Best first, with the unsettled below. `people` has each account's nickname and username."""
    names = dict(zip(people, distinct(list(people.values())), strict=True))
    games = {who: len(track.ratings) - 1 for who, track in tracked.items()}
    keys = {who: (games[who] > UNSETTLED_GAMES, tracked[who].ratings[-1]) for who in tracked}
    board: list[Rank] = []
    for number, who in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        place = board[-1].place if board and keys[board[-1].user_id] == keys[who] else number
        board.append(Rank(who, names[who], keys[who][1], games[who], place, people[who][1]))
    return board


def ending_with(placings: Iterable[RatedPlace], game_key: str) -> list[RatedPlace]:
    return sorted(placings, key=lambda placing: placing.game_key == game_key)


def last_changes(tracked: Mapping[int, Track], game_key: str) -> dict[int, Change]:
    return {
        who: Change(ratings[-2], ratings[-1], len(ratings) - 1)
        for who, (ratings, last_game, _) in tracked.items()
        if last_game == game_key
    }
