"""The names that people know time zones by: cities, countries and abbreviations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from babel import Locale, localedata
from babel.core import get_global

from bot.engine.text import unaccented
from bot.settings.cities import CITIES
from bot.text.catalogues import ENGLISH, languages

# Suggested before smaller places that keep the same hours.
WELL_KNOWN = """
    Europe/London America/New_York America/Chicago America/Denver America/Los_Angeles Europe/Berlin
    Europe/Paris Europe/Madrid America/Sao_Paulo America/Mexico_City Europe/Moscow Asia/Tokyo
    Asia/Kolkata Asia/Shanghai Australia/Sydney America/Toronto America/Argentina/Buenos_Aires
    America/Bogota Europe/Athens Europe/Istanbul Africa/Johannesburg Africa/Lagos Asia/Jakarta
    Asia/Manila Pacific/Auckland Europe/Kyiv Europe/Lisbon Africa/Cairo Asia/Dubai Asia/Karachi
    Asia/Seoul America/Phoenix America/Halifax Australia/Brisbane Australia/Adelaide Australia/Perth
""".split()  # noqa: SIM905

# These come before the zone database, whose EST has no summer time and whose Córdoba is not
# Spain's. A name under two zones is one that the person is asked about.
_OTHER_NAMES = {
    "UTC": "UTC, UCT, GMT, Greenwich, Universal, Zulu",
    "Europe/London": (
        "GMT, Greenwich, BST, British Summer, UK, England, Scotland, Wales, Britain, Great Britain"
    ),
    "Europe/Dublin": "IST",
    "Europe/Lisbon": "WET, WEST, Santarem",
    "Europe/Berlin": (
        "CET, CEST, MET, MEZ, MESZ, Central European, Central European Standard, "
        "Central European Summer, deutsche Zeit"
    ),
    "Europe/Madrid": "Cordoba, Granada, La Rioja, Merida, hora peninsular",
    "Europe/Paris": "heure française",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Europe/Moscow": "MSK, МСК, Московское время, Московское, по Москве",
    "Africa/Johannesburg": "SAST",
    "Asia/Tbilisi": "Georgia",
    "Asia/Jerusalem": "IST",
    "Asia/Riyadh": "AST",
    "Asia/Kolkata": "IST",
    "Asia/Dhaka": "BST",
    "Asia/Jakarta": "WIB",
    "Asia/Shanghai": "CST",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST, Korea",
    "Australia/Perth": "AWST",
    "Australia/Darwin": "ACST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Sydney": "AEST, AEDT",
    "Australia/Brisbane": "AEST",
    "Australia/Melbourne": "Victoria",
    "Pacific/Auckland": "NZST, NZDT",
    "Pacific/Norfolk": "Norfolk",
    "Pacific/Honolulu": "HST, Hawaii",
    "America/New_York": (
        "USA, EST, EDT, ET, Eastern, Eastern Standard, Eastern Daylight, Georgia, Norfolk, "
        "Washington"
    ),
    "America/Chicago": ("USA, CST, CDT, CT, Central, Central Standard, Central Daylight"),
    "America/Mexico_City": "CST, Central Standard",
    "America/Merida": "Merida",
    "America/Denver": "USA, MST, MDT, MT, Mountain, Mountain Standard, Mountain Daylight",
    "America/Phoenix": "MST, Mountain Standard, Arizona",
    "America/Los_Angeles": (
        "USA, PST, PDT, PT, Pacific, Pacific Standard, Pacific Daylight, West, LA, California, "
        "Washington"
    ),
    "America/Vancouver": "Victoria",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/Puerto_Rico": "AST, San Juan",
    "America/Toronto": "heure de l'Est",
    "America/Sao_Paulo": "BRT",
    "America/Grenada": "Grenada, Granada",
    "America/Santarem": "Santarem",
    "America/Argentina/Cordoba": "Cordoba",
    "America/Argentina/La_Rioja": "La Rioja",
    "America/Argentina/San_Juan": "San Juan",
}
# Places that whoever types just the name, in any language, may not mean: Davis is in Antarctica.
_NEVER_BY_CITY = re.compile(
    r"(Antarctica|Brazil|Canada|Chile|Mexico|US)/.*|America/(Indiana|Kentucky|North_Dakota)/.*"
    r"|Australia/(North|South|West)|Pacific/(Chatham|Midway|Samoa|Wake)|Atlantic/Stanley"
    r"|.*/(Cordoba|La_Rioja|San_Juan|Merida|Santarem)"
)


def simplified(name: str) -> str:
    """Without case, accents or punctuation, so that `São Paulo` is `Sao_Paulo`."""
    words = re.findall(r"[^\W_]+", unaccented(name).casefold())
    return " ".join("st" if word == "saint" else word for word in words if word != "time")


def place_of(zone: str, language: str = ENGLISH) -> str:
    """As in "São Paulo, Brazil". An old name, such as `US/Eastern`, stays as it is."""
    if zone not in countries():
        return zone.replace("_", " ")
    return ", ".join(dict.fromkeys(_city_and_country(zone, language)))


@cache
def countries() -> dict[str, str]:
    """The code of each inhabited zone's country, the well-known zones first."""
    table = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    codes = {zone: code for code, _, zone, *_ in rows}
    return {zone: codes[zone] for zone in (*WELL_KNOWN, *codes)}


@cache
def zones_by_name() -> dict[str, tuple[str, ...]]:
    """Every simplified name, with the zones that it may mean."""
    every_key = (files("tzdata") / "zones").read_text("utf-8").split()
    keys = {key for key in every_key if not re.search("^Etc/|GMT|Fact", key)}
    return (
        _grouped(_names_of_times())
        | _grouped((key, key) for key in sorted(keys))
        | _grouped(_old_city_names(keys - countries().keys()))
        | _grouped(_place_names())
        | _grouped(
            (name, zone)
            for zone, names in (*_OTHER_NAMES.items(), *CITIES.items())
            for name in names.split(",")
        )
    )


def _grouped(names: Iterator[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    found = defaultdict(list)
    for name, zone in names:
        found[simplified(name)].append(zone)
    return {name: tuple(dict.fromkeys(zones)) for name, zones in found.items()}


def _old_city_names(keys: set[str]) -> Iterator[tuple[str, str]]:
    """Such as Calcutta and Kiev."""
    return (
        (key.rpartition("/")[2], key) for key in sorted(keys) if not _NEVER_BY_CITY.fullmatch(key)
    )


def _place_names() -> Iterator[tuple[str, str]]:
    for zone in countries():
        if by_city := not _NEVER_BY_CITY.fullmatch(zone):
            yield zone.rpartition("/")[2], zone
        for language in languages():
            city, country = _city_and_country(zone, language)
            yield place_of(zone, language), zone
            yield country, zone
            if by_city:
                yield city, zone


def _names_of_times() -> Iterator[tuple[str, str]]:
    """Such as "Horário de Brasília". Each means the well-known zones that keep it, or else all."""
    keeping = defaultdict(list, GMT=["UTC"])
    for zone in countries():
        if not _NEVER_BY_CITY.fullmatch(zone):
            keeping[get_global("meta_zones").get(zone, "")].append(zone)
    for locale in locales():
        for time, zones in keeping.items():
            well_known = [zone for zone in zones if zone in ("UTC", *WELL_KNOWN)]
            for name in locale.meta_zones.get(time, {}).get("long", {}).values():
                yield from ((name, zone) for zone in well_known or zones)


def locales() -> list[Locale]:
    """Babel's data for each of our languages."""
    return list(map(_locale, languages()))


@cache
def _locale(language: str) -> Locale:
    known = language.partition("-")[0]
    return Locale(known if localedata.exists(known) else ENGLISH)


def _city_and_country(zone: str, language: str) -> tuple[str, str]:
    locale, code = _locale(language), countries()[zone]
    city = locale.time_zones.get(zone, {}).get("city") or zone.rpartition("/")[2].replace("_", " ")
    return city, locale.territories.get(code, code)
