"""Discord's markdown: around our texts, and kept out of users' text."""

import re
import unicodedata
from datetime import datetime

from bot.text import Text, joined

NAME_LENGTH = 32

# Everything that Discord could read as markup or a link.
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#/]|^[-+]|(?<=\d)\.(?= \S)|:(?=\S)")
# Joiners hold emoji and some scripts together; other invisible characters only hide or reorder.
_JOINERS = "\u200c\u200d"
_INVISIBLE = {"Cc", "Cf", "Cs"}
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def printable(text: str) -> str:
    """`text` on one line, with single spaces and no control characters."""
    if not text.isprintable():
        text = "".join(
            c
            for c in _TERMINAL_CODES.sub("", text)
            if c.isspace() or c in _JOINERS or unicodedata.category(c) not in _INVISIBLE
        )
    return " ".join(text.split())


def one_line(text: str, limit: int = NAME_LENGTH) -> str:
    """Without control or direction characters, which could break or reverse a message."""
    return clip(printable(text), limit)


def plain(text: str, limit: int = NAME_LENGTH) -> str:
    """Users' text, made unable to format, link or ping."""
    return isolated(escape(one_line(text, limit)))


def isolated(text: str) -> str:
    """Fenced in if it runs right to left, so that it cannot pull a score to its other side."""
    if not text.isascii() and any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in text):
        return f"\u2068{text}\u2069"
    return text


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>"


def address(server: int | None, channel_id: int, message_id: int | None) -> str:
    """Of a message, or else of its channel."""
    channel = f"https://discord.com/channels/{server or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def timestamp(moment: datetime, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone and language."""
    return f"<t:{int(moment.timestamp())}:{style}>"


def sentences(*parts: str | None) -> Text:
    return joined(" ", parts)


def bold(text: str) -> Text:
    return joined("", ["**", text, "**"])


def small(*parts: str) -> Text:
    return sentences("-#", *parts)


def bullet(*parts: str) -> Text:
    return sentences("-", *parts)
