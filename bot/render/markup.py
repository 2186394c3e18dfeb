"""Keeping users' text as text, and messages within their limits."""

import re
from collections.abc import Iterable

from bot.engine.text import printable

NAME_LENGTH = 32

# Everything that Discord could read as markup or a link.
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#/]|^[-+]|(?<=\d)\.(?= \S)|:(?=\S)")


def one_line(text: str, limit: int = NAME_LENGTH) -> str:
    """Without control or direction characters, which could break or reverse a message."""
    return clip(printable(text), limit)


def plain(text: str, limit: int = NAME_LENGTH) -> str:
    """Users' text, made unable to format, link or ping."""
    return escape(one_line(text, limit))


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"
