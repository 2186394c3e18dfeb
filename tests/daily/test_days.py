"""When days turn, whatever clocks and zones do."""

from datetime import timedelta
from itertools import pairwise, permutations

import pytest

from bot.daily import rules
from bot.settings.rules.hours import zone_of
from tests.days import NEW_YEAR, hours, utc

# Santiago's summer time skips midnight, and Havana's repeats it.
ZONES = [
    "UTC",
    "Europe/Berlin",
    "America/Santiago",
    "America/Havana",
    "Australia/Lord_Howe",
    "Antarctica/Troll",
    "Pacific/Kiritimati",
    "Pacific/Pago_Pago",
]


@pytest.mark.parametrize("zone", ZONES)
def test_a_year_has_one_day_for_each_date_and_summer_time_excuses_none(zone):
    first = rules.first_day(1, NEW_YEAR, zone)
    year = rules.catch_up(first, NEW_YEAR + timedelta(days=365), zone)
    assert [day.number for day in year] == list(range(2, 367))
    assert [day.closed for day in year] == [True] * 364 + [False]
    assert not any(day.excused for day in year)
    for day, following in pairwise(year):
        assert following.opens_at == day.closes_at
        opens, last, closes = (
            moment.astimezone(zone_of(zone)).date()
            for moment in (day.opens_at, day.closes_at - timedelta(seconds=1), day.closes_at)
        )
        assert opens == last == closes - timedelta(days=1)


def test_after_a_change_of_zone_a_day_is_whole_or_else_breaks_no_streak():
    for old, new in permutations(ZONES, 2):
        first = rules.first_day(1, NEW_YEAR, old)
        closes_at = first.closes_at
        bridge, usual, *_ = rules.catch_up(first, closes_at + hours(48), new)
        length = bridge.closes_at - bridge.opens_at
        assert first.closes_at == closes_at
        assert hours(12) <= length <= hours(36)
        assert bridge.excused == (length < hours(22))
        assert bridge.closes_at.astimezone(zone_of(new)).hour == 0
        assert usual.closes_at - usual.opens_at == hours(24)


def test_a_clock_that_is_put_back_reopens_no_day():
    day = rules.first_day(1, NEW_YEAR, "UTC")
    assert rules.is_open(day, utc("01-01T23:59:59"))
    assert not rules.is_open(day, utc("01-02T00:00"))
    rules.catch_up(day, utc("01-02T00:00"), "UTC")
    assert not rules.is_open(day, utc("01-01T23:00"))
