"""Which games are rated, and the ratings: worked out afresh from results, so none is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.storage.models import Event, Presence, RatedPlace
from bot.tables.table import Table, Unreadable
from bot.text import Text, phrase
from bot.text.names import distinct

MAX_GAMES = 2_000
"""A leaderboard counts a server's last so many rated games."""
START = 1_000
_POINTS_PER_SKILL = 20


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


def why_unrated(table: Table) -> Text | None:
    """For a lobby, as it is seated now."""
    if not table.kind.skill:
        return phrase("Unrated: it is a game of luck.")
    if not table.on_server:
        return phrase("Unrated: ratings belong to a server that has added me.")
    if table.components:
        return phrase("Unrated: it has its own deck.")
    if table.hints:
        return phrase("Unrated: hints are on.")
    if len(table.players) < len(table.seated):
        return phrase("Unrated: a computer or a guest is playing.")
    return None


def is_binding(table: Table) -> bool:
    """Once the first round is complete, nothing that a player does can unrate a game."""
    try:
        return table.rated and table.stays_rated and table.view.turns_done >= len(table.seats)
    except Unreadable:
        return False


def is_at_stake(table: Table, user_id: int) -> bool:
    """Whether this account will be rated, however the game goes on."""
    rows = (*table.seats, *(row for row in table.others if row.presence is Presence.REPLACED))
    return is_binding(table) and any(row.user_id == user_id and not row.newcomer for row in rows)


def note_change_of_seats(table: Table) -> None:
    """It unrates a game whose rating is not binding."""
    if table.rated and not is_binding(table):
        table.rated = False
        table.report(Event.UNRATED)


def place_players(table: Table, places: Sequence[int], ended_by: int | None = None) -> None:
    """Whoever is not in their own seat, or ended the game, comes last."""
    last = len(table.seats) + 1
    for seat, place in zip(table.seats, places, strict=True):
        if not seat.newcomer:
            stayed = seat.by_person and seat.user_id != ended_by
            seat.rated_place = place if stayed else last
    for row in table.others:
        if row.presence is Presence.REPLACED and not row.newcomer:
            row.rated_place = last


class _Skills:
    """OpenSkill's estimates, one game after another."""

    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._skills: dict[int, PlackettLuceRating] = {}

    def rating(self, user_id: int) -> int:
        skill = self._skills.get(user_id) or self._model.rating()
        return START + round((skill.mu - self._model.mu) * _POINTS_PER_SKILL)

    def rate(self, placings: Iterable[RatedPlace]) -> None:
        for _, its in groupby(placings, lambda placing: placing.game_key):
            seats = list(its)
            teams = [[self._skills.get(s.user_id or 0) or self._model.rating()] for s in seats]
            rated = self._model.rate(teams, ranks=[float(seat.place) for seat in seats])
            for seat, (skill,) in zip(seats, rated, strict=True):
                if seat.user_id is not None:
                    self._skills[seat.user_id] = skill


def ranking(placings: Iterable[RatedPlace]) -> list[Rank]:
    """Best first. Equal ratings share a place."""
    placings, skills = list(placings), _Skills()
    skills.rate(placings)
    people = {p.user_id: (p.name, p.username) for p in placings if p.user_id is not None}
    names = dict(zip(people, distinct(list(people.values())), strict=True))
    games = Counter(placing.user_id for placing in placings)
    board: list[Rank] = []
    for number, who in enumerate(sorted(people, key=skills.rating, reverse=True), 1):
        rating = skills.rating(who)
        place = board[-1].place if board and board[-1].rating == rating else number
        board.append(Rank(who, names[who], rating, games[who], place, people[who][1]))
    return board


def changes(placings: Sequence[RatedPlace], game_key: str) -> dict[int, Change]:
    """What one game did to each of its players' ratings."""
    skills = _Skills()
    skills.rate(placing for placing in placings if placing.game_key != game_key)
    game = [placing for placing in placings if placing.game_key == game_key]
    before = {p.user_id: skills.rating(p.user_id) for p in game if p.user_id is not None}
    skills.rate(game)
    return {who: Change(rating, skills.rating(who)) for who, rating in before.items()}
