"""The names and descriptions of slash commands, in the languages of our catalogues."""

import re
from typing import Any

import discord
from discord import app_commands

from bot.text import Text, translate
from bot.text.catalogues import language_for

# Discord takes letters and digits, and the vowel signs of Devanagari and Thai.
_NAME = re.compile(r"[-\w\u0900-\u0950\u0955-\u0963\u0e01-\u0e3a\u0e40-\u0e4e]{1,32}")
_LONGEST_DESCRIPTION = 100

_Location = app_commands.TranslationContextLocation
_NAMES = (_Location.command_name, _Location.group_name, _Location.parameter_name)


def localised(text: Text) -> app_commands.locale_str:
    """For the name or description of a command or an option, or the name of a choice."""
    return app_commands.locale_str(str(text), text=text)


class CatalogueTranslator(app_commands.Translator):
    """A translation that Discord would refuse is left out, as it would fail the whole sync."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        text = string.extras.get("text", string.message)
        translated = translate(text, language_for(locale.value)).strip()
        if translated == text.strip():
            return None
        if context.location in _NAMES:
            fits = bool(_NAME.fullmatch(translated)) and translated == translated.lower()
        else:
            fits = 0 < len(translated) <= _LONGEST_DESCRIPTION
        return translated if fits else None


def drop_clashing_names(siblings: list[dict[str, Any]]) -> None:
    """Discord refuses a translated name that a sibling has too, in English or in that language."""
    english = {sibling["name"] for sibling in siblings}
    taken = set()
    for sibling in siblings:
        names = sibling.get("name_localizations", {})
        for locale, name in list(names.items()):
            if name in english or (locale, name) in taken:
                del names[locale]
            taken.add((locale, name))
        drop_clashing_names(sibling.get("options", []))
