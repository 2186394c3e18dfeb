"""Discord's markdown around texts, which stay translatable."""

from bot.text import Text, joined


def sentences(*parts: str | None) -> Text:
    return joined(" ", parts)


def bold(text: str) -> Text:
    return joined("", ["**", text, "**"])


def small(*parts: str) -> Text:
    return sentences("-#", *parts)


def bullet(*parts: str) -> Text:
    return sentences("-", *parts)
