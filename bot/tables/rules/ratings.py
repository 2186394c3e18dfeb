"""Which games are rated, and the ratings: worked out afresh from results, so none is stored."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.tables.model import Event, Presence, RatedPlace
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
    if any(seat.starts for seat in table.seats):
        return phrase("Unrated: the host chose who starts.")
    if not table.kind.skill:
        return phrase("Unrated: it is a game of luck.")
    if not table.on_server:
        return phrase("Unrated: ratings belong to a server that has added me.")
    if table.options.components:
        return phrase("Unrated: it has its own deck.")
    if table.options.hints:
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


class Track(NamedTuple):
    """One person's way through the rated games."""

    ratings: Sequence[int]
    """START, and then their rating after each game."""
    last_game: str


def tracks(placings: Iterable[RatedPlace]) -> dict[int, Track]:
    """By account: OpenSkill's estimates, one game after another."""
    model, last_games = PlackettLuce(), {}
    skills: dict[int, PlackettLuceRating] = {}
    ratings: dict[int, array[int]] = {}
    for key, its in groupby(placings, lambda placing: placing.game_key):
        seats = list(its)
        teams = [[skills.get(seat.user_id or 0) or model.rating()] for seat in seats]
        rated = model.rate(teams, ranks=[float(seat.place) for seat in seats])
        for seat, (skill,) in zip(seats, rated, strict=True):
            if (who := seat.user_id) is not None:
                skills[who], last_games[who] = skill, key
                rating = START + round((skill.mu - model.mu) * _POINTS_PER_SKILL)
                ratings.setdefault(who, array("i", [START])).append(rating)
    return {who: Track(ratings[who], key) for who, key in last_games.items()}


def ranks(tracked: Mapping[int, Track], people: Mapping[int, tuple[str, str]]) -> list[Rank]:
    """Best first, from each account's nickname and username. Equal ratings share a place."""
    names = dict(zip(people, distinct(list(people.values())), strict=True))
    board: list[Rank] = []
    best_first = sorted(tracked.items(), key=lambda each: each[1].ratings[-1], reverse=True)
    for number, (who, (ratings, _)) in enumerate(best_first, 1):
        place = board[-1].place if board and board[-1].rating == ratings[-1] else number
        board.append(Rank(who, names[who], ratings[-1], len(ratings) - 1, place, people[who][1]))
    return board


def ending_with(placings: Iterable[RatedPlace], game_key: str) -> list[RatedPlace]:
    return sorted(placings, key=lambda placing: placing.game_key == game_key)


def last_changes(tracked: Mapping[int, Track], game_key: str) -> dict[int, Change]:
    return {who: Change(*t.ratings[-2:]) for who, t in tracked.items() if t.last_game == game_key}
