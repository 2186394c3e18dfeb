"""Calendar weeks of daily deals, from Monday to Sunday in the server's time zone."""

from datetime import date, datetime, timedelta

from bot.daily.days import SHORTEST, midnight_after
from bot.settings.rules.hours import zone_of

DAYS_COUNTED = 5
"""A member's best days make their week."""
WORST = -20
"""What a missing or unfinished day counts against par. No finished day counts less."""


def monday_of(closes_at: datetime, zone: str) -> date:
    """For the day that closes then. Its noon keeps its date through most changes of zone."""
    noon = (closes_at - timedelta(hours=12)).astimezone(zone_of(zone))
    return noon.date() - timedelta(days=noon.weekday())


def ends_a_week(closes_at: datetime, zone: str) -> bool:
    return monday_of(midnight_after(closes_at + SHORTEST, zone), zone) > monday_of(closes_at, zone)
