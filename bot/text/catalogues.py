"""The languages that the bot speaks: English, and one for each `.po` file in `assets/locales`."""

import gettext
from functools import cache
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot import paths

ENGLISH = "en"
FOLDER = paths.ASSETS / "locales"


@cache
def languages() -> tuple[str, ...]:
    """Their codes as Discord writes them, such as `pt-BR`, with English first."""
    return (ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po")))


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
    with (FOLDER / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def language_name(code: str) -> str:
    """What a language calls itself, such as `Deutsch`."""
    # Translators: not the word for English, but your own language's name for itself: "Deutsch".
    return catalogue(code).pgettext("language name", "English")
