"""Hints and reviews."""

from random import Random

import pytest

from benchmarks.playing import play
from bot.components.shipped import shipped_deck
from bot.engine.drops.lines import Line
from bot.opponents.drops.advice import hint, review
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level


@pytest.mark.parametrize("seats", [2, 5])
def test_a_hint_is_hards_move_with_one_sentence_that_names_no_card(seats):
    names = {getattr(card.pink, "name", "Broom") for card in shipped_deck().for_players(seats)}
    for seed, view in enumerate(play(shipped_deck(), [Level.EASY] * seats, "hints")[:-1]):
        line, reason = hint(view, Random(seed))
        assert line == choose_line(view, Level.HARD, Random(seed))
        assert reason.index(".") == len(reason) - 1
        assert not any(name in reason for name in names)


@pytest.mark.parametrize(
    ("cards", "held", "reason"),
    [
        ("broom, drop, drop, drop", [], "It sweeps 3 drops, which ends your game on 3 points."),
        (
            "apple, apple, berry, wild",
            ["berry berry"],
            "It feeds 2 more bunnies, which ends your game on 3 points.",
        ),
    ],
)
def test_a_hint_says_what_the_line_does(table, cards, held, reason):
    assert hint(table({"row 2": cards}, hands=([], held)), Random(0)) == (Line.ROW_2, reason)


def test_a_hint_says_how_much_food_is_still_wanted(table):
    view = table({"row 2": "apple apple berry berry, apple, apple, berry"}, turns_left=15)
    assert "1 food item short of feeding every bunny" in hint(view, Random(0)).reason


def test_a_review_lists_the_turns_that_hard_would_change_the_costliest_first(table):
    rows = {
        "row 1": "broom, drop, drop, drop",
        "row 2": "broom, drop, apple, drop",
        "row 3": "broom, apple, apple, drop",
    }
    view = table(rows)
    slips = review([(view, Line(row)) for row in rows], Random(0))
    assert [(s.round, s.taken, s.better, round(s.cost)) for s in slips] == [
        (8, Line.ROW_3, Line.ROW_1, 4),
        (8, Line.ROW_2, Line.ROW_1, 2),
    ]


def test_a_line_as_good_as_hards_is_no_slip(table):
    view = table(dict.fromkeys(("row 1", "row 2"), "broom, drop, drop, drop"))
    assert review([(view, Line.ROW_1), (view, Line.ROW_2)], Random(0)) == []
