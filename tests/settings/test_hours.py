"""Quiet hours and holidays, against a wall clock that is read every quarter of an hour."""

from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.settings.model import Preferences
from bot.settings.rules import hours
from bot.settings.rules.hours import zone_of
from tests.days import utc

STEP = timedelta(minutes=15)
# Each zone, with a day shortly before its clocks change. Lord Howe's change by half an hour.
CHANGES = [
    ("Europe/Berlin", "03-27"),
    ("Europe/Berlin", "10-23"),
    ("America/New_York", "03-06"),
    ("America/New_York", "10-30"),
    ("Australia/Lord_Howe", "04-03"),
    ("Australia/Lord_Howe", "10-02"),
    ("Asia/Kathmandu", "12-30"),
]
# Quarters of an hour, outside the small hours that a change skips or repeats.
QUARTERS = st.sampled_from([0, *range(4 * 60, 24 * 60, 15)])


def is_free(person, moment):
    local = moment.astimezone(zone_of(person.time_zone))
    into_quiet = (local.hour * 60 + local.minute - person.quiet_from) % 1440
    is_quiet = into_quiet < (person.quiet_until - person.quiet_from) % 1440
    return not is_quiet and moment >= person.away_until


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(CHANGES),
    st.tuples(QUARTERS, QUARTERS).filter(lambda ends: 0 < (ends[1] - ends[0]) % 1440 <= 960),
    st.integers(0, 200),
    st.integers(-100, 100),
    st.integers(0, 96),
)
def test_a_clock_counts_exactly_the_time_when_the_person_may_be_notified(
    change, quiet, offset, holiday, steps
):
    start = utc(f"{change[1]} 00:00") + offset * STEP
    person = Preferences(False, change[0], *quiet, away_until=start + holiday * STEP)
    free = [moment for n in range(600) if is_free(person, moment := start + n * STEP)]
    assert hours.next_reachable(person, start) == free[0]
    assert hours.when_run(person, start, steps * STEP, heed_quiet=True) == free[steps]
    assert hours.time_run(person, start, free[steps], heed_quiet=True) == steps * STEP


@pytest.mark.parametrize(
    ("quiet", "moment", "reachable"),
    [
        ((22 * 60, 150), "03-28 23:00", "03-29 01:30"),  # 02:30 is skipped, so 03:30
        ((22 * 60, 150), "10-24 23:00", "10-25 01:30"),  # 02:30 comes twice, so the second
        ((150, 7 * 60), "03-29 00:30", "03-29 05:00"),
        ((150, 7 * 60), "10-25 00:30", "10-25 06:00"),
    ],
)
def test_a_time_that_the_clocks_skip_or_repeat_errs_on_the_quiet_side(quiet, moment, reachable):
    person = Preferences(False, "Europe/Berlin", *quiet)
    assert hours.next_reachable(person, utc(moment)) == utc(reachable)
