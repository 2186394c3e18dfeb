import re

import pytest

from benchmarks.contact_sheet import happy_game, recorded
from bot.engine.happy.pieces import Mode
from bot.render.happy.controls import controls
from bot.render.happy.example import after_each_turn
from bot.render.happy.words import HappyWords
from bot.text import translate

WORDS, NAMES = HappyWords(), ["Ann", "Bo"]
TOGETHER, RIVALS = (after_each_turn(mode) for mode in Mode)
ENDINGS = [
    "happy-cooperative-tie-1",
    "happy-cooperative-draw-1",
    "happy-competitive-tie-1",
    "happy-competitive-shared-1",
]


def test_a_cooperative_turn_says_whom_each_carrot_helps_and_who_leads():
    assert WORDS.turn(TOGETHER[0], 0, "Ann") == (
        "Ann rolled **red**. Pulled: B2 (large, bitten: bunny +8), D4 (small, whole: farmer +4) "
        "and G1 (medium, bitten: bunny +6). The bunny leads by 10."
    )


def test_a_competitive_turn_says_what_it_added_and_where_that_leaves_the_player():
    assert WORDS.own_turn(RIVALS[1], 1) == (
        "You rolled **blue**. Pulled: A3 (large, whole: +8) and E5 (large, bitten: +8). "
        "That makes 16, 2 behind the lead."
    )


@pytest.mark.parametrize("views", [TOGETHER, RIVALS])
def test_an_earlier_turn_keeps_the_score_that_it_had_then(views):
    assert WORDS.turn(views[-1], 0, "Ann") == WORDS.turn(views[0], 0, "Ann")


def test_the_prompt_names_the_leading_rival():
    assert WORDS.prompt(RIVALS[1], NAMES) == "Ann leads by 2. Roll the die."
    assert WORDS.prompt(RIVALS[1]) == "Roll the die."


def test_the_goal_depends_on_the_mode():
    assert "bunny's line" in WORDS.goal(TOGETHER[0])
    assert "longest line" in WORDS.goal(RIVALS[0])


def test_the_rules_credit_the_designer():
    assert "Peggy Brown" in WORDS.rules


def test_alt_text_keeps_every_score_with_six_long_names(longer):
    names = [letter * 32 for letter in "UVWXYZ"]
    for view in happy_game(6, 2, "competitive"):
        alt = translate(WORDS.alt_text(view, names), longer)
        assert len(alt) <= 1024
        for name, score in zip(names, view.outcome_so_far().scores, strict=True):
            assert f"{name} {score}" in alt


def test_no_word_stays_english_and_none_breaks_a_limit(longer):
    views = [*happy_game(6, 2, "competitive"), *happy_game(1, 1)]
    views += [*recorded("happy-garden-runs-out-1")[-3:], *(recorded(e)[-1] for e in ENDINGS)]
    names = [digit * 32 for digit in "123456"]
    for view in views:
        seats, last = names[: view.seats], len(view.turns) - 1
        said = [WORDS.rules, WORDS.goal(view), WORDS.progress(view), WORDS.prompt(view, seats)]
        said += [WORDS.describe(view, seats), WORDS.alt_text(view, seats)]
        said += [button.label for focus in ("", "A") for r in controls(view, focus) for button in r]
        if view.turns:
            said += [WORDS.turn(view, last, seats[0]), WORDS.own_turn(view, last)]
        for text in said:
            translated = translate(text, longer).removeprefix("## Happy Bunny")
            assert not re.search("[a-z]", translated), translated
            assert len(translated) <= 2000


def test_a_whole_turn_is_offered_beside_the_roll():
    first, second = controls(TOGETHER[0], "")[0]
    assert (first.label, first.action) == ("Roll and pull", "whole-turn")
    assert (second.label, second.action, second.argument) == ("Roll", "move", "roll")


@pytest.mark.parametrize("focus", ["", "C"])
def test_every_board_offers_the_lesson_in_rows_that_discord_takes(focus):
    for view in happy_game(2, 1):
        rows = controls(view, focus)
        assert "How to play" in [button.label for button in rows[-1]]
        assert all(1 <= len(row) <= 5 for row in rows)
