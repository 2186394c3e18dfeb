"""Reading a person's time zone and quiet hours as they type them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache

from bot.engine.errors import Refusal, quoted
from bot.engine.text import folded
from bot.tables.hours import zone_of
from bot.tables.zone_names import countries, place_of, simplified, zones_by_name
from bot.text import Text, joined, phrase, plural
from bot.text.markup import escape

MAX_QUIET_HOURS = 16
MAX_SUGGESTIONS = 25

_DAY = 24 * 60
_MOST_PLACES_NAMED = 4
_IN_LABELS = " · "
# Any year that is still to come follows today's rules for summer time.
_WEEKS_OF_A_YEAR = [datetime(2040, 1, 1, tzinfo=UTC) + timedelta(weeks=n) for n in range(52)]
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−ー~〜", "-"))
_OFFSET = re.compile(r"\(?(?:utc|gmt|ut)?([+-])(\d\d?)(?:[:.h]?(00|30|45)|h)?\)?", re.ASCII)
_LISTED_OFFSET = re.compile(r"^\((?:utc|gmt)[^)]*\)")
"""As in "(GMT+01:00) Berlin", where the place says more."""
_ETC_OFFSET = re.compile(r"etc/gmt([+-])0?([1-9]\d?)", re.ASCII)

_OFF = {"off", "none", "no", "never", "disable", "disabled", "clear", "aus", "keine", "nein", "non"}
_OFF |= {"aucune", "desactive", "desactivado", "nao", "desligado", "нет", "выкл", "オフ", "なし"}
_TIME = r"(\d{1,2})(?:[:.h時]?(\d\d)分?)? ?(am|pm)? ?(?:h|hrs?|uhr|horas|heures|o'clock|ч|時)?"
_FROM = r"from|between|von|de(?:sde)?(?: las?)?|das|с"
_UNTIL = r"-+|to|until|till?|through|and|bis|à|a(?: las?)?|hasta(?: las?)?|às|as|até|до|から"
_QUIET = re.compile(rf"(?:{_FROM})? ?{_TIME} ?(?:{_UNTIL}) ?{_TIME}(?:まで)?", re.ASCII)


def read_zone(text: str) -> str:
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
        places = [escape(_name_of(zone)) for zone in meant[:_MOST_PLACES_NAMED]]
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


def find_zones(text: str) -> list[str]:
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


def suggest_zones(text: str, now: datetime) -> list[tuple[str, str]]:
    """Labels that show the local time, each with its value. `read_zone` takes either."""
    name = re.sub(r"(?i)^\s*etc/", "", text.partition(_IN_LABELS.strip())[0])
    if (offset := _offset_in(name)) is None:
        zones = find_zones(name)
    else:
        # People type the offset that they have today, so their own city is among these.
        zones = [zone for zone in countries() if _offset(zone, now) == offset]
        zones = [*_fixed_zone(offset), *zones]
    return [
        (_label(zone, now), _name_of(zone) if _is_fixed(zone) else zone)
        for zone in zones[:MAX_SUGGESTIONS]
    ]


def describe_zone(zone: str, now: datetime) -> Text:
    """Its name and its time, as markup, so that a wrong choice shows at once."""
    place, time = escape(_name_of(zone)), _clock(zone, now)
    if _is_fixed(zone):
        return phrase(
            "**{place}**, where it is now {time}. This ignores summer time: "
            "if your clocks change, pick a city instead.",
            place=place,
            time=time,
        )
    if len(set(_hours_of(zone))) == 1:
        return phrase(
            "**{place}**, where it is now {time} and there is no summer time.",
            place=place,
            time=time,
        )
    return phrase(
        "**{place}**, where it is now {time} and the clocks change for summer.",
        place=place,
        time=time,
    )


def _zones_meant(name: str) -> Iterable[str]:
    if (offset := _offset_in(name)) is not None:
        return _fixed_zone(offset) or (z for z in countries() if offset in _hours_of(z))
    if re.fullmatch(r"etc/(utc|uct|universal|zulu|gmt([+-]?0)?)", _compact(name)):
        return ["UTC"]
    place = _LISTED_OFFSET.sub("", folded(name))
    return zones_by_name().get(simplified(place), ())


def _different(zones: Iterable[str]) -> list[str]:
    """The first of each set of zones whose clocks agree all year."""
    firsts: dict[tuple[int, ...], str] = {}
    for zone in zones:
        firsts.setdefault(_hours_of(zone), zone)
    return list(firsts.values())


def _compact(text: str) -> str:
    return "".join(folded(text).translate(_DASHES).split())


def _offset_in(text: str) -> int | None:
    """Minutes ahead of UTC, for `GMT+2` or `-03:30`."""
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


def _name_of(zone: str) -> str:
    if not _is_fixed(zone):
        return place_of(zone)
    hours = _hours_of(zone)[0] // 60
    return f"UTC{hours:+}" if hours else "UTC"


def _clock(zone: str, now: datetime) -> str:
    return f"{now.astimezone(zone_of(zone)):%H:%M}"


def _label(zone: str, now: datetime) -> Text:
    # Translators: this follows a time zone such as UTC+2 in a list.
    warning = phrase("no summer time") if _is_fixed(zone) else None
    return joined(_IN_LABELS, [_name_of(zone), _clock(zone, now), warning])


def read_quiet_hours(text: str) -> tuple[int, int] | tuple[None, None]:
    """Their first and last minute of the day, or no minutes for "off"."""
    if simplified(text) in map(simplified, _OFF):
        return None, None
    match = _QUIET.fullmatch(_plain_times(text))
    start = match and _minute(*match.groups()[:3])
    end = match and _minute(*match.groups()[3:])
    if match is None or start is None or end is None:
        raise Refusal(
            phrase(
                "I cannot read {typed} as quiet hours. Write `22:00-07:30`, `10pm-7am` or `off`.",
                typed=escape(quoted(text)),
            )
        )
    if match[6] and not match[3] and 1 <= int(match[1]) <= 12:
        start = (end - (end - start) % (_DAY // 2)) % _DAY  # "1-3pm" is the shorter reading
    if not 0 < (end - start) % _DAY <= MAX_QUIET_HOURS * 60:
        raise Refusal(
            plural(
                "Quiet hours last from a minute to {n} hour. Use the 24-hour clock, "
                "as in `22:00-07:00`. For a longer break there is `/bunny away`.",
                "Quiet hours last from a minute to {n} hours. Use the 24-hour clock, "
                "as in `22:00-07:00`. For a longer break there is `/bunny away`.",
                MAX_QUIET_HOURS,
            )
        )
    return start, end


def _plain_times(text: str) -> str:
    typed = " ".join(folded(text).translate(_DASHES).strip("\"'`“”!。").split())
    typed = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", typed)
    typed = re.sub(r"(?<=\d)([ap])(?=-| -|$)", r"\1m", typed)
    typed = re.sub(r"(?<=\d) ?([:h]) ?(?=\d\d)", r"\1", typed)
    typed = re.sub(r"(?:12 )?midnight", "12am", typed)
    return re.sub(r"(?:12 )?(?:noon|midday)", "12pm", typed)


def _minute(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if half:
        hours = hours % 12 + 12 * (half == "pm") if 1 <= hours <= 12 else 99
    total = hours * 60 + minutes
    return total % _DAY if total <= _DAY and minutes < 60 else None
