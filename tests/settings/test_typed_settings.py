"""Time zones and quiet hours, as people type them."""

import zoneinfo
from datetime import UTC, datetime, timedelta
from functools import partial
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.daily.rules import first_day
from bot.engine.errors import Refusal
from bot.settings.rules import zones
from bot.settings.rules.hours import zone_of
from bot.settings.rules.quiet_hours import read_quiet_hours
from bot.settings.rules.zones import countries, listed_names, place_of
from bot.text.catalogues import languages

read_zone = partial(zones.read_zone, language="en")
describe_zone = partial(zones.describe_zone, language="en")
suggest_zones = partial(zones.suggest_zones, language="en")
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
        ("с 23 до 7 часов", 23 * 60, 420),
        ("с полуночи до 7 утра", 0, 420),
        ("c 23-00 до 7-30", 23 * 60, 450),
        ("с часу ночи до 7 часов", 60, 420),
        ("10pm-10", 22 * 60, 600),
        ("22:00 -> 07:00", 22 * 60, 420),
        ("abends um 10 bis morgens um 7", 22 * 60, 420),
        ("meia noite às 7", 0, 420),
        ("夜の10時から朝の7時まで", 22 * 60, 420),
        ("25時〜7時", 60, 420),
        ("minuit à 7h", 0, 420),
        ("de midi à 2h", 720, 14 * 60),
        ("22時半〜7時", 1350, 420),
        ("22時5分から翌朝7時まで", 1325, 420),
        ("午前0時〜午後0時", 0, 720),
        ("halb 11 abends bis 7 Uhr früh", 1350, 420),
        ("22 Uhr 30 bis 7 Uhr", 1350, 420),
        ("de 10 y media de la noche a 7 de la mañana", 1350, 420),
        ("de la medianoche al mediodía", 0, 720),
        ("da meia-noite às 7h30min", 0, 450),
        ("12 midnight - 12 noon", 0, 720),
        ("с 2 ночи до 2 дня", 120, 14 * 60),
        ("1pm-3", 13 * 60, 15 * 60),
        ("11pm-12", 23 * 60, 0),
        ("午後1時〜3時", 13 * 60, 15 * 60),
        ("1pm-03:00", 13 * 60, 180),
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
                "10pm-7",
                "10 at night to 7 in the morning",
                "zwischen 22 und 7 Uhr",
                "10 Uhr abends bis 7 Uhr morgens",
                "entre las 22 y las 7",
                "22 hs a 7 hs",
                "de 10h du soir jusqu’à 7h du matin",
                "das 10 da noite até as 7 da manhã",
                "с 10 вечера до 7 утра",
                "午後10時〜午前7時",
                "夜10時から朝7時まで",
                "10 PM through 7 AM",
                "22:00\u00a0−\u202f7:00",
            )
        ),
    ],
)
def test_quiet_hours_are_read_as_people_write_them(typed, start, end):
    assert read_quiet_hours(typed) == (start, end)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "22", "25-7", "24:30-7", "22:60-7", "13pm-7am", "7-7", "10-7", "٢٢-٧", "22-7-9"),
        *("-7", "night-7", "12 in the morning to 7", "22 morgens bis 7", "22:30半-7"),
    ],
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
        ("Санкт-Петербург", "Europe/Moscow"),
        ("г. Казань", "Europe/Moscow"),
        ("московское время", "Europe/Moscow"),
        ("МСК+2", "Etc/GMT-5"),
        ("Zuerich", "Europe/Zurich"),
        ("Muenchen", "Europe/Berlin"),
        ("München, Deutschland", "Europe/Berlin"),
        ("Valencia, España", "Europe/Madrid"),
        ("fuso horário de Brasília", "America/Sao_Paulo"),
        ("静岡県", "Asia/Tokyo"),
        ("大阪", "Asia/Tokyo"),
        ("京都", "Asia/Tokyo"),
        ("東京都", "Asia/Tokyo"),
        ("日本標準時", "Asia/Tokyo"),
        ("Horário de Brasília", "America/Sao_Paulo"),
        ("Mitteleuropäische Zeit", "Europe/Berlin"),
        ("heure de Paris", "Europe/Paris"),
        ("hora de Colombia", "America/Bogota"),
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
        "Бразилия",
        "Valencia",
        "Greenwich Mean Time",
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
            assert f" · {SUMMER.astimezone(zone_of(read_zone(sent))):%H:%M}" in label


@pytest.mark.parametrize(
    ("zone", "words"),
    [
        ("Etc/GMT+2", "**UTC-2**, where it is 10:00. No summer time. If your clocks change"),
        ("EST", "**UTC-5**, where it is 07:00. No summer time. If your clocks change"),
        ("Asia/Tokyo", "**Tokyo, Japan**, where it is 21:00. No summer time."),
        ("America/New_York", "**New York, United States**, where it is 08:00."),
    ],
)
def test_a_stored_zone_is_described_as_people_know_it(zone, words):
    assert describe_zone(zone, SUMMER).startswith(words)


def test_a_zone_is_named_in_its_readers_language():
    assert "Москва, Россия" in describe_zone("Europe/Moscow", SUMMER, language="ru")
    assert suggest_zones("wien", SUMMER, language="de")[0] == (
        "Wien, Österreich · 14:00",
        "Europe/Vienna",
    )


@pytest.mark.parametrize("language", languages()[1:])
def test_every_translated_place_reads_back_with_its_hours(language):
    for zone in countries().keys() - {"America/Grenada"}:  # "Granada" is also in Spain
        named = read_zone(place_of(zone, language))
        assert [hours(named, when) for when in (WINTER, SUMMER)] == [
            hours(zone, when) for when in (WINTER, SUMMER)
        ]


def test_every_city_has_a_real_zone():
    assert listed_names()["cities"].keys() <= countries().keys()


def test_a_system_whose_utc_is_overwritten_does_not_move_the_hours(tmp_path):
    """As in a container that has its host's /etc/localtime mounted."""
    (tmp_path / "UTC").write_bytes((files("tzdata") / "zoneinfo/Asia/Tokyo").read_bytes())
    zoneinfo.reset_tzpath([tmp_path])
    ZoneInfo.clear_cache()
    zone_of.cache_clear()
    try:
        assert hours("UTC", SUMMER) == 9
        assert "it is 12:00" in describe_zone("UTC", SUMMER)
        assert first_day(1, SUMMER, "UTC").closes_at == SUMMER + timedelta(hours=12)
    finally:
        zoneinfo.reset_tzpath()
        ZoneInfo.clear_cache()
