"""A game's options in words."""

from bot.settings.model import Pace
from bot.text import phrase, phrase_in

PACE_NAMES = {
    Pace.RELAXED: phrase("relaxed pace"),
    Pace.DAILY: phrase("daily pace"),
    Pace.LIVE: phrase("live pace"),
    Pace.NIGHT: phrase("game night"),
}
PACE_RULES = {
    Pace.RELAXED: phrase("Relaxed pace: no time limit."),
    Pace.DAILY: phrase("Daily pace: 24 hours a turn, then the computer plays it."),
    Pace.LIVE: phrase("Live pace: 5 minutes a turn, then the computer plays it."),
}
MODE_NAMES = {
    "cooperative": phrase_in("mode", "cooperative"),
    "competitive": phrase_in("mode", "competitive"),
}


def mode_name(mode: str | None) -> str | None:
    return mode and MODE_NAMES.get(mode, mode)
