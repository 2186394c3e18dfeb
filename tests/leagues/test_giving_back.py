"""What an outage does to a league's dates."""

from datetime import timedelta

from bot.leagues.rules import season, work
from tests.leagues.seasons import NOW, ORGANISER, started


def minutes(number):
    return timedelta(minutes=number)


def after_outages(league, *outages):
    league.outages = tuple((NOW + minutes(start), NOW + minutes(end)) for start, end in outages)
    work.give_back(league, league.outages[-1][1])


def test_outages_that_overlap_put_off_the_end_and_a_nights_next_round_once():
    league = started(4)
    ends_at, league.round_at = league.ends_at, NOW + minutes(2)
    after_outages(league, (1, 10), (1, 11))
    after_outages(league, (1, 12))
    assert (league.ends_at, league.round_at) == (ends_at + minutes(11), NOW + minutes(13))


def test_a_season_that_was_ended_stays_ended():
    league = started(4)
    season.end(league, NOW + minutes(5), ORGANISER, moderates=False)
    after_outages(league, (1, 60))
    assert league.ends_at == NOW + minutes(5)
