import re

import pytest

from benchmarks.contact_sheet import happy_game, recorded
from bot.engine.happy.pieces import Mode
from bot.render.happy.controls import controls
from bot.render.happy.lesson import after_each_turn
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


def test_a_cooperative_turn_says_what_the_bunny_and_the_farmer_gained():
    assert WORDS.turn(TOGETHER[0], 0, "Ann") == "Ann rolled red: bunny +14, farmer +4."


def test_a_competitive_turn_says_what_it_added():
    assert WORDS.turn(RIVALS[1], 1, "Bo") == "Bo rolled blue: +16 for 2 carrots."


@pytest.mark.parametrize("mode", Mode)
def test_the_gains_of_all_turns_add_up_to_the_lengths(mode):
    view = happy_game(2, 4, mode)[-1]
    told = " ".join(WORDS.turn(view, n, "Ann") for n in range(len(view.turns)))
    assert sum(map(int, re.findall(r"\+(\d+)", told))) == sum(view.totals) > 0


@pytest.mark.parametrize("views", [TOGETHER, RIVALS])
def test_an_earlier_turn_keeps_the_score_that_it_had_then(views):
    assert WORDS.turn(views[-1], 0, "Ann") == WORDS.turn(views[0], 0, "Ann")


def test_whoever_cannot_see_the_picture_is_told_each_carrot_and_who_leads():
    for said in WORDS.alt_text(RIVALS[1], NAMES), WORDS.describe(RIVALS[1], NAMES):
        assert "Ann leads by 2." in said and "E5 (large, bitten: +8)" in said


def test_the_goal_depends_on_the_mode():
    assert "beat the farmer" in WORDS.goal(TOGETHER[0])
    assert "greatest length" in WORDS.goal(RIVALS[0])


def test_the_rules_credit_the_designer():
    assert "Peggy Brown" in WORDS.credit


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
        said = [WORDS.credit, WORDS.goal(view), WORDS.progress(view), WORDS.prompt(view)]
        said += [WORDS.describe(view, seats), WORDS.alt_text(view, seats)]
        said += [button.label for row in controls(view) for button in row]
        if view.turns:
            said += [WORDS.turn(view, last, seats[0])]
            assert len(translate(said[-1], longer)) <= 80
        for text in said:
            translated = translate(text, longer).removeprefix("## Happy Bunny")
            assert not re.search("[a-z]", translated), translated
            assert len(translated) <= 2000


def test_the_first_row_has_the_moves_with_their_pictures_and_no_id_comes_twice():
    seen = set()
    for view in happy_game(2, 1)[:-1]:
        rows = controls(view)
        seen.add(tuple((button.emoji, button.label) for button in rows[0]))
        ids = [(button.action, button.argument) for row in rows for button in row]
        assert len(set(ids)) == len(ids)
    assert seen == {
        (("🎲", "Roll"), ("⏩", "Roll and pull")),
        (("🥕", "Pull one"), ("⏩", "Pull for me")),
    }


def test_every_board_offers_the_lesson_in_rows_that_discord_takes():
    for view in happy_game(2, 1):
        rows = controls(view)
        assert "How to play" in [button.label for button in rows[-1]]
        assert all(1 <= len(row) <= 5 for row in rows)
