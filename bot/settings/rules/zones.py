"""Time zones as people type them: by city, country, abbreviation or offset."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import Any

from babel import Locale, localedata
from babel.core import get_global

from bot.engine.errors import Refusal, quoted
from bot.engine.text import DASHES, folded, unaccented
from bot.paths import ASSETS
from bot.settings.rules.hours import zone_of
from bot.text import Text, joined, phrase
from bot.text.catalogues import ENGLISH, languages
from bot.text.markup import escape

NAMES_FILE = ASSETS / "zones.toml"
MAX_SUGGESTIONS = 25

_MOST_PLACES_NAMED = 4
_IN_LABELS = " · "
# Any year that is still to come follows today's rules for summer time.
_WEEKS_OF_A_YEAR = [datetime(2040, 1, 1, tzinfo=UTC) + timedelta(weeks=n) for n in range(52)]
_OFFSET = re.compile(r"\(?(?:utc|gmt|ut)?([+-])(\d\d?)(?:[:.h]?(00|30|45)|h)?\)?", re.ASCII)
_FROM_MOSCOW = re.compile(r"(?:мск|msk)([+-][0-9])")
_LISTED_OFFSET = re.compile(r"^\((?:utc|gmt)[^)]*\)")
"""As in "(GMT+01:00) Berlin", where the place says more."""
_ETC_OFFSET = re.compile(r"etc/gmt([+-])0?([1-9]\d?)", re.ASCII)

_AROUND_A_PLACE = re.compile(
    r"^(?:(?:heure|hora|horario|fuso|fuso horario) (?:d[eouae]?|del) |г |город |время )"
    r"|(?: zeit| ortszeit| время|時間|[市府県]|(?<=東京)都)$"
)
"""As in "heure de Paris" and "大阪府", once they are simplified."""

# Places that whoever types just the name, in any language, may not mean: Davis is in Antarctica.
_NEVER_BY_CITY = re.compile(
    r"(Antarctica|Brazil|Canada|Chile|Mexico|US)/.*|America/(Indiana|Kentucky|North_Dakota)/.*"
    r"|Australia/(North|South|West)|Pacific/(Chatham|Midway|Samoa|Wake)|Atlantic/Stanley"
    r"|.*/(Cordoba|La_Rioja|San_Juan|Merida|Santarem)"
)


def read_zone(text: str, language: str) -> str:
    """A key for ZoneInfo. A name that could mean different hours is refused, with the choices."""
    name, shown = text.partition(_IN_LABELS.strip())[0], escape(quoted(text))
    if reverse := _ETC_OFFSET.fullmatch(_compact(name)):
        raise Refusal(
            phrase(
                "{typed} is unclear, because such names have their sign reversed. "
                "Write `UTC+{hours}` or `UTC-{hours}`, or pick a city near you.",
                typed=shown,
                hours=reverse[2],
            )
        )
    meant = _different(_zones_meant(name))
    if not meant:
        raise Refusal(
            phrase(
                "{typed} is not a time zone that I know. Start typing your country or a large "
                "city near you, and pick from the list.",
                typed=shown,
            )
        )
    if len(meant) > 1:
        places = [escape(_name_of(zone, language)) for zone in meant[:_MOST_PLACES_NAMED]]
        more = "…" if len(meant) > len(places) else None
        raise Refusal(
            phrase(
                "{typed} can mean different hours ({places}). Type it again and pick from the "
                "list, which shows each local time.",
                typed=shown,
                places=joined(" / ", [*places, more]),
            )
        )
    return meant[0]


def _find_zones(text: str) -> list[str]:
    """The places that have `text` in one of their names, the likeliest first."""
    wanted, names = simplified(text), zones_by_name()
    rank = {zone: place for place, zone in enumerate(countries())}
    found = sorted(
        (f" {wanted}" not in f" {name}", rank.get(zone, len(rank)), zone)
        for name, zones in names.items()
        if wanted in name
        for zone in zones
    )
    if wanted in names:  # EST is also in Budapest
        found = [match for match in found if not match[0]]
    return list(dict.fromkeys([*names.get(wanted, ()), *(zone for *_, zone in found)]))


def suggest_zones(text: str, now: datetime, language: str) -> list[tuple[str, str]]:
    """Labels that show the local time, each with its value. `read_zone` takes either."""
    name = re.sub(r"(?i)^\s*etc/", "", text.partition(_IN_LABELS.strip())[0])
    if (offset := _offset_in(name)) is None:
        zones = _find_zones(name)
    else:
        # People type the offset that they have today, so their own city is among these.
        zones = [zone for zone in countries() if _offset(zone, now) == offset]
        zones = [*_fixed_zone(offset), *zones]
    return [
        (_label(zone, now, language), _name_of(zone, language) if _is_fixed(zone) else zone)
        for zone in zones[:MAX_SUGGESTIONS]
    ]


def describe_zone(zone: str, now: datetime, language: str) -> Text:
    """Its name and its time, as markup, so that a wrong choice shows at once."""
    place, time = escape(_name_of(zone, language)), _clock(zone, now)
    if len(set(_hours_of(zone))) > 1:
        return phrase("**{place}**, where it is {time}.", place=place, time=time)
    steady = phrase("**{place}**, where it is {time}. No summer time.", place=place, time=time)
    is_offset = _is_fixed(zone) and zone != "UTC"
    return joined(
        " ", [steady, phrase("If your clocks change, pick a city.") if is_offset else None]
    )


def _zones_meant(name: str) -> Iterable[str]:
    if (offset := _offset_in(name)) is not None:
        return _fixed_zone(offset) or (z for z in countries() if offset in _hours_of(z))
    if re.fullmatch(r"etc/(utc|uct|universal|zulu|gmt([+-]?0)?)", _compact(name)):
        return ["UTC"]
    place, names = simplified(_LISTED_OFFSET.sub("", folded(name))), zones_by_name()
    bare = _AROUND_A_PLACE.sub("", place)
    without_umlauts = re.sub("(?<=[aou])e", "", bare)  # "Zuerich"
    if zones := names.get(place) or names.get(bare) or names.get(without_umlauts):
        return zones
    city, _, country = map(simplified, name.rpartition(","))  # "Osaka, Japan"
    return [zone for zone in names.get(city, ()) if city and zone in names.get(country, ())]


def _different(zones: Iterable[str]) -> list[str]:
    """The first of each set of zones whose clocks agree all year."""
    firsts: dict[tuple[int, ...], str] = {}
    for zone in zones:
        firsts.setdefault(_hours_of(zone), zone)
    return list(firsts.values())


def _compact(text: str) -> str:
    return "".join(folded(text).translate(DASHES).split())


def _offset_in(text: str) -> int | None:
    """Minutes ahead of UTC, for `GMT+2`, `-03:30` or `MSK+2`."""
    if from_moscow := _FROM_MOSCOW.fullmatch(_compact(text)):
        return (3 + int(from_moscow[1])) * 60
    if not (match := _OFFSET.fullmatch(_compact(text))):
        return None
    minutes = int(match[2]) * 60 + int(match[3] or 0)
    return minutes if match[1] == "+" else -minutes


def _fixed_zone(offset: int) -> list[str]:
    """The zone that keeps this offset all year, if there is one. Its key has the reverse sign."""
    hours, minutes = divmod(offset, 60)
    if minutes or not -12 <= hours <= 14:
        return []
    return [f"Etc/GMT{-hours:+}" if hours else "UTC"]


def _is_fixed(zone: str) -> bool:
    """Whether it is a bare offset and no place. Any of these may be stored."""
    return bool(re.fullmatch(r"Etc/.*|GMT.*|UTC|UCT|[EMH]ST|Greenwich|Universal|Zulu", zone))


def _offset(zone: str, when: datetime) -> int:
    return (when.astimezone(zone_of(zone)).utcoffset() or timedelta()) // timedelta(minutes=1)


@cache
def _hours_of(zone: str) -> tuple[int, ...]:
    return tuple(_offset(zone, week) for week in _WEEKS_OF_A_YEAR)


def _name_of(zone: str, language: str) -> str:
    if not _is_fixed(zone):
        return place_of(zone, language)
    hours = _hours_of(zone)[0] // 60
    return f"UTC{hours:+}" if hours else "UTC"


def _clock(zone: str, now: datetime) -> str:
    return f"{now.astimezone(zone_of(zone)):%H:%M}"


def _label(zone: str, now: datetime, language: str) -> Text:
    # Translators: this follows a time zone such as UTC+2 in a list.
    warning = phrase("no summer time") if _is_fixed(zone) else None
    return joined(_IN_LABELS, [_name_of(zone, language), _clock(zone, now), warning])


@cache
def listed_names() -> dict[str, Any]:
    """Our own lists: `well_known` zones, and the `aliases` and `cities` of each zone."""
    return tomllib.loads(NAMES_FILE.read_text("utf-8"))


def simplified(name: str) -> str:
    """Without case, accents or punctuation, so that `São Paulo` is `Sao_Paulo`."""
    words = re.findall(r"[^\W_]+", unaccented(name).casefold())
    return " ".join("st" if word == "saint" else word for word in words if word != "time")


def place_of(zone: str, language: str) -> str:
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
    return {zone: codes[zone] for zone in (*listed_names()["well_known"], *codes)}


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
            for kind in ("aliases", "cities")
            for zone, names in listed_names()[kind].items()
            for name in names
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
            well_known = [zone for zone in zones if zone in ("UTC", *listed_names()["well_known"])]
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
