"""Lines as they are typed in other languages."""

import gettext

import pytest

from bot import text
from bot.engine.errors import IllegalMove
from bot.render.drops.typed import typed_line

WORDS = {
    "x-es": ("fila, f, ª fila", "columna, col"),
    "x-de": ("Reihe, Zeile", "Spalte, Sp"),
    "x-fr": ("rangée, ligne", "colonne"),
    "x-ru": ("ряд, -й ряд", "столбец"),
    "x-ja": ("行、行目", "列、列目"),
}


class Catalogue(gettext.NullTranslations):
    def __init__(self, language):
        super().__init__()
        self.words = dict(zip(("row, r", "column, col, c"), WORDS.get(language, ()), strict=False))

    def pgettext(self, context, message):
        return self.words.get(message, message)


@pytest.fixture(autouse=True)
def _catalogues(monkeypatch):
    real = text.catalogue
    monkeypatch.setattr(text, "catalogue", lambda c: Catalogue(c) if c in WORDS else real(c))


@pytest.mark.parametrize(
    ("typed", "language", "line"),
    [
        ("fila 1", "x-es", "row 1"),
        ("F2", "x-es", "row 2"),
        ("3ª fila", "x-es", "row 3"),
        ("Spalte B.", "x-de", "column B"),
        ("2. Reihe", "x-de", "row 2"),
        ("col b", "x-de", "column B"),
        ("Rei 3", "x-de", "row 3"),
        ("\N{CYRILLIC CAPITAL LETTER BE}", "x-ru", "column B"),
        ("Rangee 3", "x-fr", "row 3"),
        ("Ряд 1", "x-ru", "row 1"),
        ("2-й ряд", "x-ru", "row 2"),
        ("столбец \N{CYRILLIC CAPITAL LETTER VE}", "x-ru", "column B"),
        ("\N{CYRILLIC SMALL LETTER ES}", "x-ru", "column C"),
        ("\N{CYRILLIC SMALL LETTER A}", "en", "column A"),
        ("\N{FULLWIDTH DIGIT ONE}行目", "x-ja", "row 1"),
        ("\N{FULLWIDTH LATIN CAPITAL LETTER C}列。", "x-ja", "column C"),
    ],
)
def test_a_line_is_read_in_english_and_in_the_games_language(typed, language, line):
    assert typed_line(typed, language) == line


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("columna", "x-es"),
        ("fila 1", "x-de"),
        ("fila 4", "x-es"),
        ("Spalte 1", "x-de"),
        ("", "x-ja"),
        ("ac", "en"),
        ("bla", "es"),
    ],
)
def test_anything_else_is_refused(typed, language):
    with pytest.raises(IllegalMove):
        typed_line(typed, language)
