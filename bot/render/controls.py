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
    LINK = "link"
    """It opens the address in its argument, and has no action."""


class Button(NamedTuple):
    label: str
    action: str
    """The name of the handler. It is part of posted buttons, so it can never change."""
    argument: str = ""
    look: Look = Look.PLAIN
    enabled: bool = True
    emoji: str | None = None


class Menu(NamedTuple):
    prompt: str
    action: str
    choices: Sequence[tuple[str, str]] | None
    """Labels and their arguments. With None, Discord offers the server's members."""


Rows = Sequence[Sequence[Button | Menu]]

CANCEL = Button(phrase("Cancel"), "cancel")
DESCRIBE = Button(phrase("Describe"), "describe")
HOW_TO_PLAY = Button(phrase("How to play"), "how-to-play")
# Translators: a button that privately shows what else one can do in this game.
MORE = Button(phrase("More"), "more")
REMATCH = Button(phrase("Rematch"), "rematch", look=Look.GO, emoji="🔁")


def with_more(rows: Rows) -> Rows:
    return [*rows[:-1], [*rows[-1], MORE]]
