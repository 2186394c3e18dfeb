"""Buttons and menus, described without Discord."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from bot.text import phrase


class Look(Enum):
    MAIN = "primary"
    PLAIN = "secondary"
    GO = "success"
    DANGER = "danger"


class Button(NamedTuple):
    label: str
    action: str
    """The name of the handler. It is part of posted buttons, so it can never change."""
    argument: str = ""
    look: Look = Look.PLAIN
    enabled: bool = True

    @property
    def emoji(self) -> str | None:
        """A picture before the label."""
        return None

    def with_emoji(self, emoji: str) -> "Button":
        button = _EmojiButton(*self)
        button.emoji = emoji
        return button


class _EmojiButton(Button):
    """The emoji is no field of `Button`, which other programs may unpack."""

    emoji = ""


class Menu(NamedTuple):
    prompt: str
    action: str
    choices: Sequence[tuple[str, str]]
    """Labels and their arguments."""


Rows = Sequence[Sequence[Button | Menu]]

CANCEL = Button(phrase("Cancel"), "cancel")
DESCRIBE = Button(phrase("Describe"), "describe")
HOW_TO_PLAY = Button(phrase("How to play"), "how-to-play")
REMATCH = Button(phrase("Rematch"), "rematch", look=Look.GO).with_emoji("🔁")
