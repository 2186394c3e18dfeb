"""The lesson of Bunny Drops."""

import re

from bot.render.drops.lesson import pages
from bot.text import translate
from tests.pseudo import english_words, pseudo_language


def test_the_lesson_works_through_a_turn_and_a_score():
    _, feeding, scoring = pages("en")
    assert not re.search(r"\d", feeding.text), "the picture has the only numbers"
    assert "Score: -2." in feeding.alt_text
    assert "Score: 8. Clover (fed). Fed bunnies: +4" in feeding.alt_text
    assert "Score: 5." in scoring.alt_text


def test_the_last_page_has_the_credits_and_our_rulings_in_small_print():
    small = " ".join(line for line in pages("en")[-1].text.splitlines() if line.startswith("-# "))
    assert all(words in small for words in ("Megan Staley", "Tin Robot Games", "Our own rulings"))


def test_every_page_is_translated_and_fits_a_message():
    with pseudo_language() as language:
        for page, english in zip(pages(language), pages("en"), strict=True):
            assert page.picture != english.picture
            for text, limit in ((page.text, 2000), (page.alt_text, 1024)):
                assert not english_words(translate(text, language), ("Ann", "Clover", "Mochi"))
                assert len(translate(text, language)) <= limit
