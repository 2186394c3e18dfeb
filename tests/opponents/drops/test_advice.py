from random import Random

import pytest

from benchmarks.playing import play
from bot.components.shipped import shipped_deck
from bot.engine.drops.lines import Line
from bot.opponents.drops.advice import hint, hint_text
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level
from bot.text import translate
from tests.pseudo import english_words, pseudo_language


@pytest.mark.parametrize("seats", [2, 5])
def test_a_hint_is_hards_move_with_a_short_reason_that_names_no_card(seats):
    names = {getattr(card.pink, "name", "Broom") for card in shipped_deck().for_players(seats)}
    for seed, view in enumerate(play(shipped_deck(), [Level.EASY] * seats, "hints")[:-1]):
        line, reason = hint(view, Random(seed))
        assert line == choose_line(view, Level.HARD, Random(seed))
        assert 1 <= reason.count(".") <= 2 and "line" not in reason
        assert not any(name in reason for name in names)


@pytest.mark.parametrize(
    ("cards", "held", "reason"),
    [
        ("broom, drop, drop, drop", [], "It sweeps 3 drops. That ends your game on 3 points."),
        (
            "apple, apple, berry, wild",
            ["berry berry"],
            "It feeds 2 more bunnies. That ends your game on 3 points.",
        ),
    ],
)
def test_a_hint_says_what_the_line_does(table, cards, held, reason):
    assert hint(table({"row 2": cards}, hands=([], held)), Random(0)) == (Line.ROW_2, reason)


def test_a_hint_says_how_much_food_is_still_wanted(table):
    view = table({"row 2": "apple apple berry berry, apple, apple, berry"}, turns_left=15)
    assert "1 food item short of feeding every bunny" in hint(view, Random(0)).reason


def test_hints_are_translated_whole():
    views = play(shipped_deck(), [Level.EASY] * 2, "review")[:-1:2]
    with pseudo_language() as language:
        for view in views:
            assert not english_words(translate(hint_text(view, Random(0)), language))
