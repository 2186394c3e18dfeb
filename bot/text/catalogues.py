"""The languages that the bot speaks: English, and one for each `.po` file in `assets/locales`."""

import gettext
import re
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot import paths

ENGLISH = "en"
FOLDER = paths.ASSETS / "locales"


def code_of(file: Path) -> str:
    """Translators' tools write `pt_BR` where Discord writes `pt-BR`. Both names work."""
    return file.stem.replace("_", "-")


def file_of(language: str) -> Path:
    files = (file for file in FOLDER.glob("*.po") if code_of(file) == language)
    return next(files, FOLDER / f"{language.replace('-', '_')}.po")


@cache
def languages() -> tuple[str, ...]:
    """Their codes as Discord writes them, such as `pt-BR`, with English first."""
    return (ENGLISH, *sorted({code_of(file) for file in FOLDER.glob("*.po")}))


def language_for(locale: str) -> str:
    """The language for a Discord locale: `es-419` gets `es`, and an unknown one English."""
    return next(
        (code for code in (locale, locale.partition("-")[0]) if code in languages()), ENGLISH
    )


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that no install has a build step. An unknown language is English."""
    if language not in languages()[1:]:
        return gettext.NullTranslations()
    compiled = BytesIO()
    with file_of(language).open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def language_name(code: str) -> str:
    """What a language calls itself, such as `Deutsch`."""
    known = catalogue(code)
    # Translators: not the word for English, but your own language's name for itself: "Deutsch".
    return known.pgettext("language name", "English")


COMMAND_NAME, OPTION_NAME = "command name", "option name"
"""The contexts of the names that Discord's picker shows in each reader's language."""
MAX_NAME = 32

# Discord takes letters and digits, and the vowel signs of Devanagari and Thai.
_NAME = re.compile(r"[-\w\u0900-\u0950\u0955-\u0963\u0e01-\u0e3a\u0e40-\u0e4e]+")
_COMMAND = re.compile(r"(?<!\\)`(/[a-z-]+) ([a-z-]+)([^`]*)`")
_OPTION = re.compile(r"[a-z_]+(?=:)")


def is_command_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and len(name) <= MAX_NAME and name == name.lower()


def with_local_commands(text: str, language: str) -> str:
    """As in "`/drops new` (`/drops neu`)", the first time that a command is named.

    Both stay, since a mention always shows the English, and the picker the reader's own language.
    """
    known, named = catalogue(language), set()

    def both(found: re.Match[str]) -> str:
        options = _OPTION.sub(lambda option: known.pgettext(OPTION_NAME, option[0]), found[3])
        local = f"`{found[1]} {known.pgettext(COMMAND_NAME, found[2])}{options}`"
        if local == found[0] or local in named:
            return found[0]
        named.add(local)
        return f"{found[0]} ({local})"

    return _COMMAND.sub(both, text)
