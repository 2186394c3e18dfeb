"""Time zones and quiet hours, as people type them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.engine.errors import Refusal
from bot.tables.typed_settings import describe_zone, read_quiet_hours, read_zone, suggest_zones

WINTER, SUMMER = (datetime(2027, month, 15, 12, tzinfo=UTC) for month in (1, 7))


def hours(zone, when):
    return when.astimezone(ZoneInfo(zone)).utcoffset() / timedelta(hours=1)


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
        ("10:30 P.M. to 7 A. M.", 1350, 420),
        ("midnight till noon", 0, 720),
        ("22 h 30 à 7 h", 1350, 420),
        *((off, None, None) for off in ("Off", "Off.", " ＯＦＦ! ", "`off`", "Aus", "não", "オフ")),
        *(
            (night, 22 * 60, 420)
            for night in (
                "10 p.m. - 7 a.m.",
                "２２：００～０７：００",
                "22h-7h",
                "22 bis 7",
                "von 22 bis 7 Uhr.",
                "de las 22 a las 7",
                "das 22h às 7h",
                "с 22 до 7",
                "22時から7時まで",
                "between 10pm and 7am",
                "10p-7a",
                "10 PM through 7 AM",
                "22:00\u00a0−\u202f7:00",
            )
        ),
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
        ("Etc/UTC", "UTC"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich.", "Europe/Zurich"),
        ("Ｔｏｋｙｏ", "Asia/Tokyo"),
        ("Port au Prince", "America/Port-au-Prince"),
        ("Saint Petersburg", "Europe/Moscow"),
        ("Germany", "Europe/Berlin"),
        ("Mumbai", "Asia/Kolkata"),
        ("Calcutta", "Asia/Kolkata"),
        ("Ashkhabad", "Asia/Ashkhabad"),
        ("US/Eastern", "US/Eastern"),
        ("Pacific time", "America/Los_Angeles"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("New York City", "America/New_York"),
        ("München", "Europe/Berlin"),
        ("(GMT+01:00) Berlin", "Europe/Berlin"),
    ],
)
def test_a_zone_is_found_by_its_name_or_its_city(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(
    "typed",
    ["", "York", "Davis", "Paris, Texas", "UTC+15", "GMT 2", "localtime", "../../etc/passwd"],
)
def test_nothing_is_guessed_about_a_zone(typed):
    with pytest.raises(Refusal, match="not a time zone"):
        read_zone(typed)


@pytest.mark.parametrize(
    ("typed", "in_winter", "in_summer"),
    [
        *(
            (two, 2, 2)
            for two in ("GMT+2", "utc + 2", "+02:00", "+0200", "ＵＴＣ＋２", "(GMT+02:00)")
        ),
        *((five, -5, -5) for five in ("UTC-5", "UTC−5", "GMT–05:00", "-5")),
        ("GMT+0", 0, 0),
        ("UTC+5:30", 5.5, 5.5),
        ("+0545", 5.75, 5.75),
        ("EST", -5, -4),
        ("edt", -5, -4),
        ("PST", -8, -7),
        ("CET", 1, 2),
        ("CEST", 1, 2),
        ("JST", 9, 9),
    ],
)
def test_offsets_and_abbreviations_give_the_hours_that_people_mean(typed, in_winter, in_summer):
    zone = read_zone(typed)
    assert (hours(zone, WINTER), hours(zone, SUMMER)) == (in_winter, in_summer)


@pytest.mark.parametrize(
    "typed",
    [
        "GMT",
        "BST",
        "IST",
        "CST",
        "MST",
        "AEST",
        "Córdoba",
        "Victoria",
        "Georgia",
        "Brazil",
        "+9:30",
    ],
)
def test_a_name_with_several_meanings_is_asked_about(typed):
    with pytest.raises(Refusal, match="can mean different hours"):
        read_zone(typed)
    assert len(suggest_zones(typed, SUMMER)) > 1


@pytest.mark.parametrize("typed", ["Etc/GMT+2", "etc/gmt-2"])
def test_a_name_with_its_sign_reversed_is_refused(typed):
    with pytest.raises(Refusal, match="sign reversed"):
        read_zone(typed)


@pytest.mark.parametrize("typed", ["GMT+2", "Etc/GMT+2", "+02:00"])
@pytest.mark.parametrize(("now", "city"), [(WINTER, "Europe/Athens"), (SUMMER, "Europe/Berlin")])
def test_an_offset_suggests_only_zones_that_have_it_today(typed, now, city):
    found = suggest_zones(typed, now)
    assert found[0] == ("UTC+2 · 14:00 · no summer time", "UTC+2")
    assert city in dict(found).values()
    assert {hours(read_zone(value), now) for _, value in found} == {2}


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("sao p", "São Paulo, Brazil · 09:00"),
        ("EST", "New York, United States · 08:00"),
        ("lond", "London, United Kingdom · 13:00"),
    ],
)
def test_the_likeliest_zone_is_suggested_first_with_its_time(typed, label):
    assert suggest_zones(typed, SUMMER)[0][0] == label


def test_whatever_is_suggested_reads_back_with_the_time_that_it_showed():
    typed = ["", "GMT", "-3", *sorted(available_timezones())]
    for label, value in {found for text in typed for found in suggest_zones(text, SUMMER)}:
        assert len(label) <= 100
        for sent in (label, value):
            assert f" · {SUMMER.astimezone(ZoneInfo(read_zone(sent))):%H:%M}" in label


@pytest.mark.parametrize(
    ("zone", "words"),
    [
        ("Etc/GMT+2", "**UTC-2**, where it is now 10:00. This ignores summer time"),
        ("EST", "**UTC-5**, where it is now 07:00. This ignores summer time"),
        ("Asia/Tokyo", "**Tokyo, Japan**, where it is now 21:00 and there is no summer time."),
        ("America/New_York", "**New York, United States**, where it is now 08:00 and the clocks"),
    ],
)
def test_a_stored_zone_is_described_as_people_know_it(zone, words):
    assert describe_zone(zone, SUMMER).startswith(words)
