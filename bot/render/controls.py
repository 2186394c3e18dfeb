"""Buttons and menus, described without Discord."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple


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


class Menu(NamedTuple):
    prompt: str
    action: str
    choices: Sequence[tuple[str, str]]
    """Labels and their arguments."""


Rows = Sequence[Sequence[Button | Menu]]

CANCEL = Button("Cancel", "cancel")
DESCRIBE = Button("Describe", "describe")
REMATCH = Button("Rematch", "rematch", look=Look.GO)
