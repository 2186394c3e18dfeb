"""A person's results on one server, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.model import Member
from bot.daily.model import DailyHistory
from bot.leagues.model import Title


class Tally(NamedTuple):
    """How often a person finished ahead of an opponent, behind, and level."""

    won: int = 0
    lost: int = 0
    drawn: int = 0


class Finish(NamedTuple):
    game_key: str
    place: int | None
    """None for someone who gave up."""
    won: bool


class Totals(NamedTuple):
    game: str
    mode: str | None
    played: int
    won: int
    best: int | None
    left: int = 0


class Profile(NamedTuple):
    member: Member
    totals: Sequence[Totals]
    ratings: Sequence[int]
    """From the start, and after each rated game. Empty without one."""
    daily: DailyHistory
    computers: dict[str, Tally]
    titles: Sequence[Title]
    against_reader: Tally | None = None
    """Where somebody else reads it."""
    animal: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.totals or self.daily.against_par or self.titles)
