"""A made-up language that shows what is not translated, and what does not fit when it grows.

with pseudo_language() as language:
    assert english_words(translate(refusal, language)) == []
"""

import math
import re
import shutil
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from itertools import count
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from tempfile import TemporaryDirectory
from unittest.mock import patch

from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.render.drops import typed
from bot.text import bunny_names, catalogues
from bot.text.update import MAX_NAME, NAME_CONTEXTS, extract

PSEUDO = "xx"
GROWTH = 0.4

# Both bundled fonts have all of these. No two are the same, so different names stay different.
_LOOK_ALIKES = str.maketrans(
    ascii_lowercase + ascii_uppercase,
    "áßçðéƒâãíìîłµñóþøèšïúùûæýž" + "ÁÆÇÐÉÈÊËÍÌÎŁÃÑÓÞØÂŠÏÚÙÛÄÝŽ",
)
_CODE_AND_LINKS = r"```.*?```|`[^`]*`|https?://[^\s)>]+|<(?:[@#/]|t:|a?:)[^>]*>"
_KEPT = re.compile(rf"(\{{[^{{}}]*\}}|\{{\{{|\}}\}}|{_CODE_AND_LINKS})", re.DOTALL)
_NO_WORDS = re.compile(rf"{_CODE_AND_LINKS}|\b[0-9a-f]{{64}}\b|#[0-9A-F]{{4}}\b", re.DOTALL)
_NAMES = ("Bunny Drops", "Happy Bunny", "Bunnybot")


def disguised(message, context=None):
    """With look-alike letters, some of them doubled so that it is 40% longer."""
    parts = _KEPT.split(message)
    prose = "".join(parts[::2])
    letters, extra = len(re.findall("[A-Za-z]", prose)), math.ceil(GROWTH * len(prose))
    if context in NAME_CONTEXTS:
        extra = min(extra, MAX_NAME - len(message))
    if context == bunny_names.CONTEXT:
        extra = 0  # a card has no more room than its English name takes
    places = count()

    def stretched(letter):
        place = next(places)
        return letter[0] * (1 + (place + 1) * extra // letters - place * extra // letters)

    parts[::2] = [re.sub("[A-Za-z]", stretched, p).translate(_LOOK_ALIKES) for p in parts[::2]]
    return "".join(parts)


def english_words(text, allowed=()):
    """The words of two letters or more that are left, apart from names, code and links."""
    text = _NO_WORDS.sub(" ", text)
    for name in sorted((*_NAMES, *allowed), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", " ", text)
    return re.findall("[A-Za-z]{2,}", text)


@cache
def template():
    return extract()


@contextmanager
def catalogues_in(folder):
    """The bot speaks the languages in `folder`, in this process and those forked from it."""
    try:
        with patch.object(catalogues, "FOLDER", folder):
            _forget_catalogues()
            yield
    finally:
        _forget_catalogues()


@cache
def _pseudo_catalogue():
    catalogue = Catalog(fuzzy=False)
    for message in filter(lambda message: message.id, template()):
        if message.pluralizable:
            string = tuple(map(disguised, message.id))
        else:
            string = disguised(message.id, message.context)
        catalogue.add(message.id, string, context=message.context)
    write_po(file := BytesIO(), catalogue, width=None)
    return file.getvalue()


@contextmanager
def pseudo_language(code=PSEUDO):
    """Adds it to the real languages. Pass a code such as `fi` where Discord must know the code."""
    with TemporaryDirectory() as name:
        folder = Path(shutil.copytree(catalogues.FOLDER, name, dirs_exist_ok=True))
        (folder / f"{code}.po").write_bytes(_pseudo_catalogue())
        with catalogues_in(folder):
            yield code


def _forget_catalogues():
    catalogues.languages.cache_clear()
    catalogues.catalogue.cache_clear()
    typed._spellings.cache_clear()
    typed._words.cache_clear()
