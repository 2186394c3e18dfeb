"""Quiet hours as people type them, such as `10pm-7am` or `minuit à 7h`, in any of our languages."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from bot.engine.errors import Refusal, quoted
from bot.engine.text import DASHES, folded, unaccented
from bot.settings.rules.zones import locales, simplified
from bot.text import phrase, plural
from bot.text.markup import escape

MAX_QUIET_HOURS = 16
DAY = 24 * 60
_LATEST_IN_JAPANESE = 30 * 60
"""Japanese counts on past midnight, so 25時 is 01:00."""

_NOON, _MIDNIGHT = (12, 13, 14), (0,)
# The hours that each of Babel's parts of the day can mean. A time that fits twice, such as "12 in
# the morning", is unclear. A word that Babel gives for two parts has the meaning that comes first.
_HOURS: dict[str, Collection[int]] = {
    "am": range(12),
    "pm": range(12, 24),
    "noon": _NOON,
    "midnight": _MIDNIGHT,
    "morning": range(13),
    "afternoon": range(11, 21),
    "evening": (*range(12, 24), 0),
    "night": (*range(18, 24), *range(7)),
}
_NOT_IN_BABEL: dict[str, Collection[int]] = {
    **dict.fromkeys(("midday", "mittag", "meio dia", "полудня"), _NOON),
    **dict.fromkeys(("medianoche", "meia noite", "полуночи"), _MIDNIGHT),
    "früh": _HOURS["morning"],
    "深夜": _HOURS["night"],
}

_OFF = (
    "off, none, no, never, disable, disabled, clear, aus, keine, nein, nie, non, aucun, aucune, "
    "jamais, désactivé, désactiver, desactivado, desactivar, ninguna, ninguno, nunca, apagado, "
    "não, nenhum, desligado, desligar, desativado, desativar, нет, никогда, выкл, выключить, "
    "откл, отключить, オフ, なし, 無し, 無効, いいえ"
)
_FROM = "from|between|von|ab|zwischen|de|desde|entre|du|das?|do|del|[сc]|со|от|между"
_UNTIL = (
    "-+>?|→|to|until|till?|through|and|bis|und|a|al|hasta|y|jusqu'a|et|as|ao|ate|e|до|по|и|"
    "から|より"
)
_ARTICLE = "(?:las?|el|as?|o|um|翌日?の?)?"
_UNIT = "h|hr?s?|uhr|horas?|heures?|o'clock|ч\\.?|час|часа|часов|時"
_TIME = (
    "(?:(?P<before>{parts}) ?(?:um|の)?)? ?(?:(?P<half_before>halb|half past)? ?(?P<hour>\\d\\d?)"
    f"(?: ?(?:[:.]|{_UNIT})? ?(?P<minute>\\d\\d|(?<=時)\\d(?=分)) ?(?:分|min|мин|минут)?)? ?"
    f"(?:{_UNIT})? ?(?P<half_after>半|y media|et demie?|e meia)?)? ?(?P<after>{{parts}})?"
)


class _Time(NamedTuple):
    minute: int
    may_be_either: bool
    """It could be before or after noon, as the 3 in `1pm-3`."""
    has_part_of_day: bool


def read_quiet_hours(text: str) -> tuple[int, int] | tuple[None, None]:
    """Their first and last minute of the day, or no minutes for "off"."""
    if simplified(text) in map(simplified, _OFF.split(",")):
        return None, None
    if (stretch := _read_stretch(text)) is None:
        raise Refusal(
            phrase(
                "I cannot read {typed} as quiet hours. Write `22:00-07:30`, `10pm-7am` or `off`.",
                typed=escape(quoted(text)),
            )
        )
    start, end = stretch
    if not 0 < (end - start) % DAY <= MAX_QUIET_HOURS * 60:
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


def _read_stretch(text: str) -> tuple[int, int] | None:
    """Its first and last minute of the day, or None if it is unclear."""
    stretch = _patterns()[0].fullmatch(_plain(text))
    start, end = (stretch and _read_time(stretch[side]) for side in ("start", "end"))
    if start is None or end is None:
        return None
    shorter = (end.minute - start.minute) % (DAY // 2) or DAY // 2
    if start.may_be_either and end.has_part_of_day:
        return (end.minute - shorter) % DAY, end.minute
    if end.may_be_either and start.has_part_of_day:
        return start.minute, (start.minute + shorter) % DAY
    return start.minute, end.minute


def _read_time(text: str) -> _Time | None:
    found = _patterns()[1].fullmatch(text)
    if found is None or (found["before"] and found["after"]):
        return None
    part = found["before"] or found["after"]
    if found["hour"] is None and _parts_of_day().get(part) not in (_NOON, _MIDNIGHT):
        return None
    hour, minute = int(found["hour"] or 12), int(found["minute"] or 0)
    if half := found["half_before"] or found["half_after"]:
        hour, minute = hour - (half == "halb"), minute + 30  # "halb 11" is 10:30
    latest = _LATEST_IN_JAPANESE if "時" in text else DAY
    if minute >= 60 or not 0 <= hour * 60 + minute <= latest or (half and found["minute"]):
        return None
    if not part:
        may_be_either = hour <= 12 and not found["hour"].startswith("0")
        return _Time((hour * 60 + minute) % DAY, may_be_either, False)
    if hour > 12 and part in ("am", "pm"):
        return None
    readings = (hour % 24,) if hour > 12 else (hour % 12, hour % 12 + 12)
    fitting = [each for each in readings if each in _parts_of_day()[part]]
    return _Time(fitting[0] * 60 + minute, False, True) if len(fitting) == 1 else None


def _plain(text: str) -> str:
    typed = unaccented(folded(text).translate(DASHES)).strip("\"'`“”!。").replace("’", "'")
    typed = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", " ".join(typed.split()))
    if " до " in typed:  # "23-00" is one time there, and a bare "час" is one o'clock
        typed = re.sub(r"(?<=\d)-(?=\d\d)", ":", re.sub(r"(?<=\D )час[ау]\b", "1", typed))
    return re.sub(r"(?<=\d)([ap])(?=-| -|$)", r"\1m", typed)


@cache
def _parts_of_day() -> dict[str, Collection[int]]:
    """Words such as "abends" and "午後", with the hours that they can mean."""
    named = [
        (part.rstrip("12"), word)
        for locale in locales()
        for widths in locale.day_periods.values()
        for width in ("abbreviated", "wide")
        for part, word in widths[width].items()
    ]
    words = {_plain(word): hours for word, hours in _NOT_IN_BABEL.items()}
    for part, hours in _HOURS.items():
        words = {_plain(word): hours for its, word in named if its == part} | words
    return words


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a whole stretch, and for one of its two times."""
    parts = "|".join(map(re.escape, sorted(_parts_of_day(), key=len, reverse=True)))
    time = _TIME.format(parts=parts)
    unnamed = re.sub(r"\?P<\w+>", "?:", time)
    stretch = (
        f"(?:{_FROM})? ?{_ARTICLE} ?(?P<start>{unnamed}) ?"
        f"(?:{_UNTIL}) ?{_ARTICLE} ?(?P<end>{unnamed})(?:まで)?"
    )
    return re.compile(unaccented(stretch), re.ASCII), re.compile(time, re.ASCII)
