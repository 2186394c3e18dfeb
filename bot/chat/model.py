"""Who is asking, and in what kind of place, as plain data."""

from enum import StrEnum
from typing import NamedTuple


class Member(NamedTuple):
    id: int
    name: str
    username: str = ""


class Venue(StrEnum):
    """Where a table is played, which decides how its boards are shown."""

    CHANNEL = "channel"
    """A server's channel or the bot's DM. The bot posts by itself, so all timers run."""
    REPLIES = "replies"
    """Only a person has installed the app here, so the bot can only answer a press."""
    PRIVATE = "private"
    """One person's private message, edited by each press. It holds no channel."""
