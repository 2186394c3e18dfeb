"""Buttons whose id says everything, so that they outlive any restart.

An id is `bb:action:key:number:argument`. Posted buttons last for years: never change this form.
The argument comes last, so it may hold any text that keeps the id within 100 characters.
"""

import re
from typing import NamedTuple

import discord

from bot.engine.errors import Refusal
from bot.render.controls import Button, Menu, Rows
from bot.text import phrase, translate
from bot.text.markup import clip

_ID = re.compile(r"bb:([a-z-]{1,20}):([a-z0-9]{0,32}):([0-9]{1,4}):([^\0]*)")
_MAX_ID = 100
MAX_CHOICE = 100
MOST_CHOICES = 25
MAX_LABEL = 80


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

    def view(self, language: str) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for row, items in enumerate(self.rows):
            for item in items:
                if isinstance(item, Menu):
                    view.add_item(self._menu(item, row, language))
                else:
                    view.add_item(self._button(item, row, language))
        # A stopped view is never kept in memory. Presses are routed by their id alone.
        view.stop()
        return view

    def _menu(self, menu: Menu, row: int, language: str) -> discord.ui.Item[discord.ui.View]:
        custom_id = Press(menu.action, self.key, self.number).custom_id
        prompt = clip(translate(menu.prompt, language), MAX_CHOICE)
        if menu.choices is None:
            return discord.ui.UserSelect(custom_id=custom_id, placeholder=prompt, row=row)
        options = [
            discord.SelectOption(label=clip(translate(label, language), MAX_CHOICE), value=value)
            for label, value in menu.choices[:MOST_CHOICES]
        ]
        return discord.ui.Select(custom_id=custom_id, placeholder=prompt, options=options, row=row)

    def _button(
        self, button: Button, row: int, language: str
    ) -> discord.ui.Button[discord.ui.View]:
        press = Press(button.action, self.key, self.number, button.argument)
        return discord.ui.Button(
            custom_id=press.custom_id if button.action else None,
            url=None if button.action else button.argument,
            label=clip(translate(button.label, language), MAX_LABEL),
            emoji=button.emoji,
            style=discord.ButtonStyle[button.look.value],
            disabled=not button.enabled,
            row=row,
        )
