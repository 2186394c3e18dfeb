"""What people and servers can choose, as plain data."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.render.animals import drawn_by_lot

MAX_AWAY_DAYS = 30


class Pace(StrEnum):
    RELAXED = "relaxed"
    DAILY = "daily"
    LIVE = "live"
    NIGHT = "night"
    """A game night's. Nobody can choose it."""


@dataclass(frozen=True)
class Preferences:
    confirm: bool = False
    time_zone: str = "UTC"
    quiet_from: int | None = None
    quiet_until: int | None = None
    """Minutes after local midnight."""
    reminders: bool = True
    by_dm: bool = False
    away_until: datetime | None = None
    language: str | None = None
    """None follows their Discord."""
    challenges: bool = True
    told_of_language: bool = False
    """They have been told how to play or read in another language."""
    animal: str | None = None
    """The key of the one that they have picked."""

    def animal_of(self, user_id: int) -> str:
        return self.animal or drawn_by_lot(user_id)


@dataclass(frozen=True)
class ServerSettings:
    summary_channel_id: int | None = None
    """Without one, a day's summary goes to where somebody last shared a result."""
    summaries: bool = True
    time_zone: str = "UTC"
    language: str = "en"
    pace: Pace = Pace.RELAXED
    threads: bool = False
    decks: bool = True
    welcomed: bool = False
    language_chosen: bool = False
    """Until it is, `language` follows the server's Discord language."""
    old_boards: str = "shrink"
    """Or "keep": what becomes of a board once the next one is up."""
