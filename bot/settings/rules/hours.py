"""When a person may be notified, and when their clock runs."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from itertools import count
from zoneinfo import ZoneInfo

from bot.settings.model import Preferences

_NEVER = datetime.max.replace(tzinfo=UTC)


@cache
def zone_of(key: str) -> ZoneInfo:
    """From the tzdata package: mounting a host's /etc/localtime overwrites the system's UTC."""
    with (files("tzdata") / "zoneinfo" / key).open("rb") as file:
        return ZoneInfo.from_file(file, key)


def _instants(day: date, minute: int, zone: ZoneInfo) -> list[datetime]:
    """Both readings of a local time, which differ when the clocks change."""
    local = datetime.combine(day, time(*divmod(minute, 60)), zone)
    return [local.replace(fold=fold).astimezone(UTC) for fold in (0, 1)]


def _free_spans(
    person: Preferences, start: datetime, heed_quiet: bool
) -> Iterator[tuple[datetime, datetime]]:
    """The stretches after `start` that are not holiday and, if asked, not quiet hours."""
    start = max(start, person.away_until or start)
    if not heed_quiet or person.quiet_from is None or person.quiet_until is None:
        yield start, _NEVER
        return
    zone = zone_of(person.time_zone)
    today = start.astimezone(zone).date()
    overnight = timedelta(days=person.quiet_until < person.quiet_from)
    for day in (today + timedelta(days=n) for n in count(-1)):
        hush = min(_instants(day, person.quiet_from, zone))
        if hush > start:
            yield start, hush
        start = max(start, *_instants(day + overnight, person.quiet_until, zone))


def next_reachable(person: Preferences, moment: datetime) -> datetime:
    return next(_free_spans(person, moment, heed_quiet=True))[0]


def is_reachable(person: Preferences, moment: datetime) -> bool:
    return next_reachable(person, moment) == moment


def time_run(person: Preferences, start: datetime, end: datetime, heed_quiet: bool) -> timedelta:
    """How much of the time from `start` to `end` counts on this person's clock."""
    total = timedelta()
    for begins, ends in _free_spans(person, start, heed_quiet):
        if begins >= end:
            break
        total += min(ends, end) - begins
    return total


def when_run(person: Preferences, start: datetime, span: timedelta, heed_quiet: bool) -> datetime:
    """When this person's clock will have counted `span` from `start`."""
    for begins, ends in _free_spans(person, start, heed_quiet):
        if span < ends - begins:
            break
        span -= ends - begins
    return begins + max(span, timedelta())
