"""Reading a person's settings as they type them."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.engine.errors import Refusal, quoted
from bot.text.markup import escape

MAX_QUIET_HOURS = 16

_DAY = 24 * 60
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(am|pm|h)?"
_QUIET = re.compile(rf"{_TIME}\s*(?:-|–|—|to|until)\s*{_TIME}", re.ASCII)


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name.lower().replace("_", " "): name for name in names}


def find_zones(text: str) -> list[str]:
    """Zones whose name contains `text`, those whose city starts with it first."""
    wanted = " ".join(text.lower().replace("_", " ").split())
    found = [key for key in _zones() if wanted in key]
    found.sort(key=lambda key: (key != wanted, not key.rpartition("/")[2].startswith(wanted)))
    return [_zones()[key] for key in found]


def read_zone(text: str) -> str:
    wanted = "_".join(text.lower().split())
    for zone in find_zones(text):
        # Not the Etc/GMT+2 zones by their last part: their sign is the reverse of what people mean.
        if wanted == zone.lower() or (zone.lower().endswith(f"/{wanted}") and "gmt" not in wanted):
            return zone
    raise Refusal(
        f"{escape(quoted(text))} is not a time zone. Start typing a large city near you and pick "
        "from the list, such as Europe/London."
    )


def _minute(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if half in ("am", "pm"):
        hours = hours % 12 + 12 * (half == "pm") if 1 <= hours <= 12 else 99
    total = hours * 60 + minutes
    return total % _DAY if total <= _DAY and minutes < 60 else None


def read_quiet_hours(text: str) -> tuple[int, int] | tuple[None, None]:
    typed = text.strip().lower()
    if typed in ("off", "none", "no"):
        return None, None
    match = _QUIET.fullmatch(typed)
    start = match and _minute(*match.groups()[:3])
    end = match and _minute(*match.groups()[3:])
    if match is None or start is None or end is None:
        raise Refusal(
            f"I cannot read {escape(quoted(text))} as quiet hours. "
            "Write `22:00-07:30`, `10pm-7am` or `off`."
        )
    if match[6] in ("am", "pm") and not match[3] and 1 <= int(match[1]) <= 12:
        start = (end - (end - start) % (_DAY // 2)) % _DAY  # "1-3pm" is the shorter reading
    if not 0 < (end - start) % _DAY <= MAX_QUIET_HOURS * 60:
        raise Refusal(
            f"Quiet hours last from a minute to {MAX_QUIET_HOURS} hours. Use the 24-hour clock, "
            "as in `22:00-07:00`. For a longer break there is `/bunny away`."
        )
    return start, end
