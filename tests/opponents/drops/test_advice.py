"""Hints, and the released calls for a review."""

from random import Random

import pytest

from benchmarks.playing import play
from bot.components.shipped import shipped_deck
from bot.engine.drops.lines import Line
from bot.opponents.drops.advice import highlights, hint, review
from bot.opponents.drops.advice_words import hint_text, review_text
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


ROWS = {
    "row 1": "broom, drop, drop, drop",
    "row 2": "broom, drop, apple, drop",
    "row 3": "broom, apple, apple, drop",
}


def test_the_highlights_are_the_best_move_and_the_three_costliest(table):
    view = table(ROWS)
    taken = [Line.ROW_2, Line.ROW_3, Line.ROW_1, Line.ROW_2, Line.ROW_3]
    best, slips = highlights([(view, line) for line in taken], Random(0))
    assert best == (8, Line.ROW_1, "It sweeps 3 drops. That ends your game on 3 points.")
    assert [slip.taken for slip in slips] == [Line.ROW_3, Line.ROW_3, Line.ROW_2]


def test_the_best_move_is_never_a_costly_one_too(table):
    view = table(ROWS)
    best, slips = highlights([(view, Line.ROW_3), (view, Line.ROW_2)], Random(0))
    assert (best.taken, [slip.taken for slip in slips]) == (Line.ROW_2, [Line.ROW_3])


def test_a_review_says_what_each_slip_cost(table):
    view = table(ROWS)
    text = review_text([(view, Line.ROW_1), (view, Line.ROW_3)], "Ann", Random(0))
    assert "**Your best move:** row 1 in round 8." in text
    assert "you took row 3, which cost about 4 points." in text
    assert "would have taken **row 1**" in text


def test_a_player_who_made_no_move_has_no_highlights():
    assert highlights([], Random(0)) == (None, [])
    assert "Ann" in review_text([], "Ann", Random(0))


def test_hints_and_reviews_are_translated_whole_and_fit_a_message():
    views = play(shipped_deck(), [Level.EASY] * 2, "review")
    played = [(view, turn.line) for view, turn in zip(views, views[-1].turns, strict=False)][::2]
    texts = [
        review_text(played, "7" * 32, Random(0)),
        *(hint_text(v, Random(0)) for v, _ in played),
    ]
    with pseudo_language() as language:
        for text in texts:
            assert not english_words(translate(text, language))
            assert len(translate(text, language)) <= 2000
