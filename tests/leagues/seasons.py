"""Leagues and their games, made without Discord."""

from datetime import UTC, datetime

from bot.chat.model import Member
from bot.leagues.rules import season, sign_up
from bot.tables.model import Presence, Status
from tests.chance import CHANCE, dealer_of

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ORGANISER = Member(999, "Olga", "olga")


def members(count, name="Player {}"):
    return [Member(n, name.format(n), f"user{n}") for n in range(1, count + 1)]


def signed_up(players, league=None):
    league = league or sign_up.new_league("Spring", 30, "en", 1 << 22, 20, ORGANISER.id, NOW)
    for member in players:
        sign_up.join(league, NOW, member)
    return league


def started(players, ladder=(), rated=None):
    league = signed_up(members(players) if isinstance(players, int) else players)
    sign_up.start(league, NOW, ORGANISER.id, False, "en", ladder, rated or {}, CHANCE)
    return league


def night_of(players, rounds=3):
    league = sign_up.new_league("Friday", 1, "en", 1 << 22, 20, ORGANISER.id, NOW, rounds)
    signed_up(members(players) if isinstance(players, int) else players, league)
    sign_up.start(league, NOW, ORGANISER.id, False, "en", (), {}, CHANCE)
    return league


def dealt(league, number):
    return season.table_for(league, number, 100 + number, NOW, dealer_of())


def finished(league, number, places, scores=(0, 0, 0, 0), absent=()):
    table = dealt(league, number)
    table.status = Status.FINISHED
    for n, seat in enumerate(table.seats):
        seat.place, seat.score, seat.won = places[n], scores[n], places[n] == 1
        seat.presence = Presence.ABSENT if n in absent else seat.presence
    return table


def play_all(league, strength):
    """In every game, a stronger account beats a weaker one."""
    for number, fixture in enumerate(league.fixtures):
        ranks = [strength(league.entrants[each].user_id) for each in fixture.entrants]
        places = [1 + sum(other > mine for other in ranks) for mine in ranks]
        season.note_game(league, NOW, number, finished(league, number, places))
    return league
