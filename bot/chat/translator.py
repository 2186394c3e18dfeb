"""The names and descriptions of slash commands, in the languages of our catalogues."""

from typing import Any

import discord
from discord import app_commands

from bot.text import Text, translate
from bot.text.catalogues import ENGLISH, is_command_name, language_for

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
