"""Time zones and quiet hours, as people type them."""

import pytest

from bot.engine.errors import Refusal
from bot.tables.typed_settings import read_quiet_hours, read_zone


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("22:00-07:30", 22 * 60, 450),
        (" 22 – 7 ", 22 * 60, 420),
        ("10PM to 7am", 22 * 60, 420),
        ("2200-0730", 22 * 60, 450),
        ("22h-7h30", 22 * 60, 450),
        ("22.30 until 24:00", 1350, 0),
        ("12am-12pm", 0, 720),
        ("1-3pm", 13 * 60, 15 * 60),
        ("9-5pm", 9 * 60, 17 * 60),
        ("11-7am", 23 * 60, 420),
        ("1-7am", 60, 420),
        ("22-7am", 22 * 60, 420),
        ("Off", None, None),
    ],
)
def test_quiet_hours_are_read_as_people_write_them(typed, start, end):
    assert read_quiet_hours(typed) == (start, end)


@pytest.mark.parametrize(
    "typed", ["", "22", "25-7", "24:30-7", "22:60-7", "13pm-7am", "7-7", "10-7", "٢٢-٧", "22-7-9"]
)
def test_unclear_or_overlong_quiet_hours_are_refused(typed):
    with pytest.raises(Refusal, match=r"uiet hours"):
        read_quiet_hours(typed)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/London", "Europe/London"),
        (" new  york ", "America/New_York"),
        ("america/los angeles", "America/Los_Angeles"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_found_by_its_name_or_its_city(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize("typed", ["", "York", "GMT+2", "localtime", "../../etc/passwd"])
def test_nothing_is_guessed_about_a_zone(typed):
    with pytest.raises(Refusal, match="not a time zone"):
        read_zone(typed)
