"""A text is English until it is translated, whatever it went through on the way."""

import pickle

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.engine.errors import Refusal
from bot.render.drops.typed import typed_line
from bot.text import joined, lines, listed, phrase, phrase_in, plural, translate
from tests.pseudo import catalogues_in


@pytest.fixture(autouse=True)
def russian(tmp_path):
    catalogue = Catalog(locale="ru", fuzzy=False)
    catalogue.add(("{n} carrot", "{n} carrots"), ("{n} морковка", "{n} морковки", "{n} морковок"))
    catalogue.add("{name} has {what}.", "У {name} {what}.")
    catalogue.add("{first} and {last}", "{first} и {last}", context="list")
    catalogue.add("orange", "оранжевый", context="colour")
    catalogue.add("Unsure", "Не уверен", flags=["fuzzy"])
    catalogue.add("Row {number}", "Ряд {number}")
    catalogue.add("Column {letter}", "Столбец {letter}")
    with (tmp_path / "ru.po").open("wb") as file:
        write_po(file, catalogue)
    with catalogues_in(tmp_path):
        yield


def carrots(number):
    return plural("{n} carrot", "{n} carrots", number)


@pytest.mark.parametrize(
    ("number", "english", "russian_word"),
    [
        (1, "carrot", "морковка"),
        (2, "carrots", "морковки"),
        (5, "carrots", "морковок"),
        (21, "carrots", "морковка"),
        (-1, "carrot", "морковка"),
    ],
)
def test_a_plural_follows_each_languages_rule(number, english, russian_word):
    assert carrots(number) == f"{number} {english}"
    assert translate(carrots(number), "ru") == f"{number} {russian_word}"


def test_nested_texts_are_translated_after_a_refusal_is_pickled():
    text = phrase("{name} has {what}.", name="Ann", what=listed(map(carrots, (1, 2, 5))))
    refusal = pickle.loads(pickle.dumps(Refusal(lines(text, None, joined("+", ["a", "", "b"])))))
    assert str(refusal) == "Ann has 1 carrot, 2 carrots and 5 carrots.\na+b"
    assert translate(refusal.text, "ru") == "У Ann 1 морковка, 2 морковки и 5 морковок.\na+b"


def test_a_players_words_are_neither_translated_nor_filled_in():
    text = phrase("{name} has {what}.", name="{what}", what="Row {number}")
    assert translate(text, "ru") == "У {what} Row {number}."


def test_a_context_tells_two_senses_apart():
    assert translate(phrase_in("colour", "orange"), "ru") == "оранжевый"
    assert translate(phrase_in("food", "orange"), "ru") == "orange"


def test_english_stands_in_for_an_unknown_language_or_a_fuzzy_entry():
    assert translate(carrots(2), "tlh") == "2 carrots"
    assert translate(phrase("Unsure"), "ru") == "Unsure"


def test_a_line_is_read_in_english_and_in_the_games_language():
    typed = ["Ряд 1", "столбец В", "ст a", "row 2"]
    lines_read = ["row 1", "column B", "column A", "row 2"]
    assert [typed_line(text, "ru") for text in typed] == lines_read
