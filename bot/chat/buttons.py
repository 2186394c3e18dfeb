"""Buttons whose id says everything, so that they outlive any restart.

An id is `bb:action:key:number:argument`. Posted buttons last for years: never change this form.
The argument comes last, so it may hold any text that keeps the id within 100 characters.
"""

import re
from typing import NamedTuple

import discord

from bot.chat import internals
from bot.engine.errors import Refusal
from bot.engine.protocol import Json
from bot.render.controls import Button, Menu, Rows
from bot.text import phrase, translate
from bot.text.markup import clip

_ID = re.compile(r"bb:([a-z-]{1,20}):([a-z0-9]{0,32}):([0-9]{1,4}):([^\0]*)")
_MAX_ID = 100
MAX_CHOICE = 100
MOST_CHOICES = 25
MAX_LABEL = 80
_ROW, _BUTTON, _MENU, _MEMBER_MENU = 1, 2, 3, 5
"""Discord's component types."""


class UnknownButton(Refusal):
    def __init__(self) -> None:
        super().__init__(phrase("I do not know that button. `/bunny help` lists what I can do."))


class Press(NamedTuple):
    action: str
    key: str
    """The table's random key."""
    number: int
    """How many moves had been made when the button was posted."""
    argument: str = ""

    @property
    def custom_id(self) -> str:
        return f"bb:{self.action}:{self.key}:{self.number}:{self.argument}"

    @property
    def fits(self) -> bool:
        """Whether Discord would take it, and a press could be read back."""
        return len(self.custom_id) <= _MAX_ID and _ID.fullmatch(self.custom_id) is not None

    @property
    def ordinal(self) -> int:
        """The argument as a seat's or a page's number."""
        if not re.fullmatch(r"[0-9]{1,4}", self.argument):
            raise UnknownButton
        return int(self.argument)

    @property
    def account(self) -> int:
        """The argument as a member's id."""
        if not re.fullmatch(r"[0-9]{1,20}", self.argument):
            raise UnknownButton
        return int(self.argument)


def read_press(custom_id: str, chosen: str | None = None) -> Press:
    """A menu's chosen value takes the place of the argument."""
    match = _ID.fullmatch(custom_id)
    # PostgreSQL cannot even look up a NUL.
    if match is None or len(custom_id) > _MAX_ID or "\0" in (chosen or ""):
        raise UnknownButton
    return Press(match[1], match[2], int(match[3]), match[4] if chosen is None else chosen)


class Controls(NamedTuple):
    rows: Rows
    key: str = ""
    number: int = 0

    def components(self, language: str) -> list[Json]:
        rows = [[self._component(item, language) for item in row] for row in self.rows if row]
        return [{"type": _ROW, "components": row} for row in rows]

    def view(self, language: str) -> discord.ui.View:
        return internals.ReadyView(self.components(language))

    def _component(self, item: Button | Menu, language: str) -> Json:
        if isinstance(item, Menu):
            return self._menu(item, language)
        button = {
            "type": _BUTTON,
            "label": clip(translate(item.label, language), MAX_LABEL),
            "style": discord.ButtonStyle[item.look.value].value,
            "disabled": not item.enabled,
        }
        if item.emoji:
            button["emoji"] = {"name": item.emoji}
        if not item.action:
            return button | {"url": item.argument}
        press = Press(item.action, self.key, self.number, item.argument)
        return button | {"custom_id": press.custom_id}

    def _menu(self, menu: Menu, language: str) -> Json:
        common = {
            "custom_id": Press(menu.action, self.key, self.number).custom_id,
            "placeholder": clip(translate(menu.prompt, language), MAX_CHOICE),
        }
        if menu.choices is None:
            return {"type": _MEMBER_MENU, **common}
        options = [
            {"label": clip(translate(label, language), MAX_CHOICE), "value": value}
            for label, value in menu.choices[:MOST_CHOICES]
        ]
        return {"type": _MENU, "options": options, **common}
