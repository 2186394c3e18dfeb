"""Declaring slash commands whose names and descriptions are translated."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from keyword import iskeyword
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.storage.database import DatabaseDown
from bot.text import Text, phrase_in, translate
from bot.text.catalogues import ENGLISH, is_command_name, language_for, language_name, languages

T = TypeVar("T")

Choices = list[app_commands.Choice[str]]
Typed = app_commands.Range[str, 1, 100]
MAX_SUGGESTIONS = 25

LANGUAGE = phrase_in("option name", "language")
PACE = phrase_in("option name", "pace")
TIMEZONE = phrase_in("option name", "timezone")


_LONGEST_DESCRIPTION = 100

_Location = app_commands.TranslationContextLocation
_NAMES = (_Location.command_name, _Location.group_name, _Location.parameter_name)


def localised(text: Text) -> app_commands.locale_str:
    """For the name or description of a command or an option, or the name of a choice."""
    return app_commands.locale_str(str(text), text=text)


def command(name: Text, description: Text) -> Callable[[Any], app_commands.Command[Any, ..., None]]:
    return app_commands.command(name=localised(name), description=localised(description))


def option(name: Text, description: Text, choices: Choices | None = None) -> Callable[[T], T]:
    """`name` is that of the method's parameter, which ends in `_` if it is a Python keyword."""
    parameter = f"{name}_" if iskeyword(name) else str(name)

    def declare(method: T) -> T:
        method = app_commands.describe(**{parameter: localised(description)})(method)
        method = app_commands.choices(**{parameter: choices})(method) if choices else method
        return app_commands.rename(**{parameter: localised(name)})(method)

    return declare


def choices_of(names: Mapping[Any, Text]) -> Choices:
    return [
        app_commands.Choice(name=localised(name), value=str(value)) for value, name in names.items()
    ]


LANGUAGES = [app_commands.Choice(name=language_name(code), value=code) for code in languages()]


async def suggesting(choices: Awaitable[Choices]) -> Choices:
    """Autocomplete cannot be deferred or refused, so trouble means no suggestions."""
    try:
        async with asyncio.timeout(2):
            return (await choices)[:MAX_SUGGESTIONS]
    except (Refusal, DatabaseDown, TimeoutError):
        return []


class CatalogueTranslator(app_commands.Translator):
    """A translation that Discord would refuse is left out, as it would fail the whole sync."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        text = string.extras.get("text", string.message)
        if (language := language_for(locale.value)) == ENGLISH:
            return None
        translated = translate(text, language).strip()
        if translated == text.strip():
            return None
        if context.location in _NAMES:
            fits = is_command_name(translated)
        else:
            fits = 0 < len(translated) <= _LONGEST_DESCRIPTION
        return translated if fits else None
