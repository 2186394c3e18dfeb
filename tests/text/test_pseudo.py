"""The made-up language, and that the engine's and the settings' refusals are all in it."""

import re
from datetime import UTC, datetime
from functools import partial
from string import ascii_letters

import pytest
from PIL import ImageFont

from bot import paths
from bot.components.deck_file import read_deck
from bot.engine.drops.lines import parse_line
from bot.engine.errors import Refusal
from bot.engine.happy.pieces import parse_holes
from bot.settings.rules.quiet_hours import read_quiet_hours
from bot.settings.rules.zones import describe_zone, read_zone
from bot.text import catalogues, translate
from bot.text.update import problems
from tests.pseudo import disguised, english_words, pseudo_language, template


@pytest.fixture(scope="module")
def language():
    with pseudo_language() as code:
        yield code


def test_it_passes_the_checks_of_a_real_language(language):
    assert problems(catalogues.FOLDER / f"{language}.po", template()) == []
    assert language in catalogues.languages()


def test_it_is_longer_and_keeps_placeholders_markup_and_code():
    assert len(disguised("Take a row or a column now.   ")) == 42
    made = disguised("**Hi** {name}, use `/drops new` <t:{when}:R>")
    assert re.fullmatch(r"\*\*\w+\*\* \{name\}, \w+ `/drops new` <t:\{when\}:R>", made)


def test_a_command_name_stays_one():
    for name in ("forget-me", "quiet_hours", "x" * 30):
        made = disguised(name, "command name")
        assert re.fullmatch(r"[-\w]{1,32}", made) and made == made.lower()


@pytest.mark.parametrize("name", ["Fredoka.ttf", "Nunito.ttf"])
def test_the_fonts_can_draw_its_letters(name):
    font = ImageFont.truetype(paths.ASSETS / "fonts" / name, 20)
    letters = set(disguised(ascii_letters))
    assert len(letters) == len(ascii_letters)
    assert bytes(font.getmask("\uffff")) not in {bytes(font.getmask(c)) for c in letters}


def test_english_stands_out_in_it():
    text = f"{disguised('Take')} the row, Ann: `/drops take` B3 Happy Bunny <t:1:R> Annual"
    assert english_words(text, allowed=["Ann"]) == ["the", "row", "Annual"]


@pytest.mark.parametrize(
    ("read", "given", "allowed"),
    [
        (parse_line, "9", []),
        (parse_holes, "9", []),
        (parse_holes, "B3 B3", []),
        (partial(read_zone, language="en"), "9", []),
        (
            partial(read_zone, language="en"),
            "BST",
            ["BST", "London, United Kingdom", "Dhaka, Bangladesh"],
        ),
        (read_quiet_hours, "9", []),
        (read_quiet_hours, "7-7", []),
        (read_deck, b"bunny,colour,needs,back\n" + b"1,rde,apple,wild\n" * 9, ["rde", "red"]),
        (read_deck, b"bunny,colour,needs,back\n", []),
    ],
)
def test_a_refusal_is_translated_whole(read, given, allowed, language):
    with pytest.raises(Refusal) as refused:
        read(given)
    assert english_words(translate(refused.value.text, language), allowed) == []


def test_a_zone_is_described_in_it(language):
    described = describe_zone("UTC", datetime(2027, 1, 1, tzinfo=UTC), "en")
    assert english_words(translate(described, language)) == ["UTC"]
