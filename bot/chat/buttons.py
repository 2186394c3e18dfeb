"""Buttons whose id says everything, so that they outlive any restart.

An id is `bb:action:key:number:argument`. Posted buttons last for years: never change this form.
"""

import re
from typing import NamedTuple

import discord

from bot.engine.errors import Refusal
from bot.render.controls import Menu, Rows
from bot.text.markup import clip

_ID = re.compile(r"bb:([a-z-]{1,20}):([a-z0-9]{0,32}):([0-9]{1,4}):([\w ,]{0,40})", re.ASCII)
MAX_CHOICE = 100


class UnknownButton(Refusal):
    def __init__(self) -> None:
        super().__init__("I do not know that button. `/bunny help` lists what I can do.")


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
    def ordinal(self) -> int:
        """The argument as a seat's or a page's number."""
        if not re.fullmatch(r"[0-9]{1,4}", self.argument):
            raise UnknownButton
        return int(self.argument)


def read_press(custom_id: str, chosen: str | None = None) -> Press:
    """A menu's chosen value takes the place of the argument."""
    match = _ID.fullmatch(custom_id)
    if match is None:
        raise UnknownButton
    return Press(match[1], match[2], int(match[3]), match[4] if chosen is None else chosen)


class Controls(NamedTuple):
    rows: Rows
    key: str = ""
    number: int = 0

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for row, items in enumerate(self.rows):
            for item in items:
                if isinstance(item, Menu):
                    options = [
                        discord.SelectOption(label=clip(label, MAX_CHOICE), value=value)
                        for label, value in item.choices
                    ]
                    view.add_item(
                        discord.ui.Select(
                            custom_id=Press(item.action, self.key, self.number).custom_id,
                            placeholder=item.prompt,
                            options=options,
                            row=row,
                        )
                    )
                else:
                    view.add_item(
                        discord.ui.Button(
                            custom_id=Press(
                                item.action, self.key, self.number, item.argument
                            ).custom_id,
                            label=item.label,
                            style=discord.ButtonStyle[item.look.value],
                            disabled=not item.enabled,
                            row=row,
                        )
                    )
        # A stopped view is never kept in memory. Presses are routed by their id alone.
        view.stop()
        return view
