"""The shipped languages' words for rows and columns, tried against each other."""

import re
from contextlib import suppress
from itertools import product

import pytest

from bot.engine.drops.lines import COLUMNS, ROWS
from bot.engine.errors import IllegalMove
from bot.render.drops.typed import typed_line
from bot.text import phrase_in, translate
from bot.text.catalogues import languages

pytestmark = pytest.mark.parametrize("language", languages())


def read(typed, language):
    with suppress(IllegalMove):
        return typed_line(typed, language)
    return None


def words(language, kind):
    listed = translate(phrase_in("typed move", kind), language)
    option = translate(phrase_in("option name", "line"), language)
    return {word.strip() for word in re.split("[,、]", listed)} | {option}


def row_words(language):
    return words(language, "row, r")


def column_words(language):
    return words(language, "column, col, c")


def test_each_word_of_the_language_and_of_english_takes_its_line(language):
    for lines, words_of in ((ROWS, row_words), (COLUMNS, column_words)):
        for line, word in product(lines, words_of(language) | words_of("en")):
            assert read(f"{word} {line[-1]}", language) == line, word


def test_the_name_of_a_single_card_takes_nothing(language):
    for letter, number, gap in product("ABCАБВС", "123", ("", " ")):
        assert read(letter + gap + number, language) is None
        assert read(number + gap + letter, language) is None


def test_a_word_of_any_language_takes_nothing_alone_or_half_typed(language):
    for other in languages():
        for word in row_words(other) | column_words(other):
            halves = (word[:end] for end in range(2, len(word) + 1))
            # "la c" is whole: it is "the C".
            unfinished = [half for half in halves if not re.search(r"(^| )\w ?$", half)]
            assert [half for half in unfinished if read(half, language)] == []


def test_no_languages_word_for_one_kind_of_line_takes_the_other_kind(language):
    either = row_words(language) & column_words(language) | {"line"}
    for other in languages():
        only_rows = row_words(other) - column_words(other) - either
        only_columns = column_words(other) - row_words(other) - either
        mixed = [*product(only_rows, "ABC"), *product(only_columns, "123")]
        assert [pair for pair in mixed if read(" ".join(pair), language)] == []


def test_the_options_name_takes_a_line_only_where_it_says_which(language):
    assert [read(typed, language) for typed in ("line 1", "L1")] == [ROWS[0]] * 2
    assert [read(typed, language) for typed in ("a line", "alinea")] == [None] * 2
