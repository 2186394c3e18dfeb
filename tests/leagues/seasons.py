"""Leagues and their games, made without Discord."""

from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

from bot.chat.model import Member
from bot.leagues.model import Stage
from bot.leagues.rules import pairings, season, sign_up
from bot.settings.model import Pace
from bot.tables.model import Options, Presence, Seat, Status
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


def judge(seats, places, scores, absent):
    """Those who are absent are last, and the others move up."""
    rivals = [place for n, place in enumerate(places) if n not in absent]
    for n, seat in enumerate(seats):
        seat.score, seat.gave_up = scores[n], n in absent
        seat.place = len(seats) if seat.gave_up else 1 + sum(p < places[n] for p in rivals)
        seat.won = seat.place == 1
        seat.presence = Presence.ABSENT if seat.gave_up else seat.presence


def finished(league, number, places, scores=(0, 0, 0, 0), absent=()):
    table = dealt(league, number)
    table.status = Status.FINISHED
    judge(table.seats, places, scores, absent)
    return table


def play_all(league, strength):
    """In every game, a stronger account beats a weaker one."""
    for number, fixture in enumerate(league.fixtures):
        ranks = [strength(league.entrants[each].user_id) for each in fixture.entrants]
        places = [1 + sum(other > mine for other in ranks) for mine in ranks]
        season.note_game(league, NOW, number, finished(league, number, places))
    return league


LATER = NOW + season.BREAK


def sketch(league, number, places, asleep):
    """What a league reads of a finished table. Real deals would make 1,000 nights take a minute."""
    entrants = [league.entrants[each] for each in league.fixtures[number].entrants]
    seats = [Seat(each.name, each.user_id) for each in entrants]
    absent = [n for n, seat in enumerate(seats) if seat.user_id in asleep]
    judge(seats, places, [-place for place in places], absent)
    fixed = {
        "status": Status.FINISHED,
        "options": Options(pace=Pace.NIGHT),
        "news": [],
        "failures": 0,
    }
    return SimpleNamespace(
        seats=seats, channel_id=1, obstacle=None, has_moved=lambda seat: True, **fixed
    )


def open_numbers(league):
    return [number for number, each in enumerate(league.fixtures) if not each.ended_at]


def seated(league):
    tables = pairings.last_round(league)
    return [[league.entrants[n].user_id for n in fixture.entrants] for fixture in tables]


def check_that_everyone_present_is_seated(nights):
    """At nights of every size, while people come, go and fall asleep."""
    chance, dealt_rounds = Random(1), 0
    for n in range(nights):
        crowd = members(3 + n % 58 + 6)
        league = night_of(crowd[:-6], rounds=1 + n % 5)
        present = {member.id for member in crowd[:-6]}
        while league.stage is Stage.PLAYING:
            tables, dealt_rounds = seated(league), dealt_rounds + 1
            assert sorted(who for table in tables for who in table) == sorted(present)
            assert {len(table) for table in tables} <= {3, 4, 5}
            asleep = {who for who in present if chance.random() < 0.08}
            present -= asleep
            for member in chance.sample(crowd, 4):  # during the round
                if member.id in present:
                    sign_up.leave(league, NOW, member.id)
                    present.remove(member.id)
                elif league.round < league.rounds and sign_up.free_seats(league):
                    sign_up.join(league, NOW, member)
                    present.add(member.id)
            for number, table in zip(open_numbers(league), tables, strict=True):
                places = chance.choices(range(1, 6), k=len(table))
                season.note_game(league, NOW, number, sketch(league, number, places, asleep))
            season.next_round(league, LATER, CHANCE)
        assert league.stage is Stage.FINISHED
        assert league.round == league.rounds or len(present) < 3
    assert dealt_rounds > 2.5 * nights
