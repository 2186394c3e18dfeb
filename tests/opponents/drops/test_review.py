"""What a review calls a mistake, and the reasons that it gives."""

import re
from functools import cache
from random import Random

import pytest

from benchmarks.playing import play
from bot.components.shipped import shipped_deck
from bot.engine.drops.cards import WILD
from bot.engine.drops.lines import Line
from bot.engine.drops.scoring import score
from bot.engine.records import read_record
from bot.games import RULES
from bot.opponents.drops.advice import hint
from bot.opponents.drops.player import Prospect
from bot.opponents.drops.review import Choice, Comparison, judge, review_turns
from bot.opponents.drops.review_words import answer, reasons, summary
from bot.opponents.levels import Level
from bot.render.drops.wants import closest_to_fed
from bot.text import translate
from tests.engine.cases import DROPS
from tests.pseudo import english_words, pseudo_language

ROWS = {
    "row 1": "broom, drop, drop, drop",
    "row 2": "broom, drop, apple, drop",
    "row 3": "broom, apple, apple, drop",
}


def reviewed(view, *lines):
    return review_turns((view, line, Random(0)) for line in lines)


@cache
def mistakes_of_random_players():
    found = []
    for game, seats in enumerate((2, 2, 2, 3, 4, 6)):
        views = play(shipped_deck(), [Level.EASY] * seats, f"mistakes {game}")
        for view, turn in zip(views, views[-1].turns, strict=False):
            found += reviewed(view, turn.line).mistakes
    return found


@pytest.mark.parametrize("seats", [2, 4])
def test_a_hint_is_never_a_mistake_whatever_either_of_them_guessed(seats):
    for seed, view in enumerate(play(shipped_deck(), [Level.EASY] * seats, "agree")[:-1], 1):
        assert not reviewed(view, hint(view, Random(seed)).line).mistakes


def test_the_three_costliest_mistakes_come_first_and_the_best_move_is_none_of_them(table):
    taken = [Line.ROW_2, Line.ROW_3, Line.ROW_1, Line.ROW_2, Line.ROW_3]
    review = reviewed(table(ROWS), *taken)
    assert [(m.taken, m.best, round(m.cost)) for m in review.mistakes] == [
        (Line.ROW_3, Line.ROW_1, 4),
        (Line.ROW_3, Line.ROW_1, 4),
        (Line.ROW_2, Line.ROW_1, 2),
    ]
    assert review.best_move.taken is Line.ROW_1 and review.turning_point.taken is Line.ROW_3


def test_one_point_is_no_mistake_while_it_is_only_a_forecast(table):
    prospects = {Line.ROW_1: Prospect(9), Line.ROW_2: Prospect(8)}
    assert not Choice(table(ROWS, turns_left=3), Line.ROW_2, prospects).is_mistake


def test_the_summary_says_when_there_is_no_mistake(table):
    review = reviewed(table(ROWS), Line.ROW_1)
    assert review.turning_point is review.best_move
    assert summary(review).startswith("**No mistakes!**")


@pytest.mark.parametrize("turns_left", [1, 2])
def test_on_the_last_turn_one_point_is_a_mistake(table, turns_left):
    lines = {"row 1": "apple apple, 2 apple, wild, drop", "row 2": "apple, apple, wild, drop"}
    view = table(lines, hands=(["radish"] * 2,) * 2, turns_left=turns_left)
    assert "which cost 1 point." in summary(review_turns([(view, Line.ROW_2, Random(0))], [0]))


def test_a_last_move_that_gave_away_the_win_comes_first_however_little_it_cost():
    costs = set()
    for game in range(60):
        *earlier, view, _ = play(shipped_deck(), [Level.NORMAL] * 2, f"close {game}")
        rival = score(view.hands[0]).standing
        ends = {line: score(view.hand_after(line)).standing for line in Line}
        for line in Line if min(ends.values()) < rival <= max(ends.values()) else ():
            turns = [(earlier[-2], Line.ROW_1, Random(0)), (view, line, Random(0))]
            review = review_turns(turns)
            assert ("gave away the win" in summary(review)) == (ends[line] < rival)
            if ends[line] < rival:
                first = review.mistakes[0]
                assert first.view is view and ends[first.best] >= rival
                costs.add(first.cost)
                as_good = (x for x in Line if first.verdict(x) is Comparison.AS_GOOD_AS_BEST)
                assert all(ends[each] >= rival for each in as_good)
                assert "gave away" not in summary(review_turns(turns[1:], out=[0]))
    assert min(costs) <= 1


@pytest.mark.parametrize("seats", [2, 4])
def test_on_the_last_turn_no_line_ends_higher_than_the_answer(seats):
    for game in range(15):
        for view in play(shipped_deck(), [Level.EASY] * seats, f"last {game}")[-1 - seats : -1]:
            ends = {line: score(view.hand_after(line)).standing for line in Line}
            assert ends[judge(view, Line.ROW_1, Random(0)).best] == max(ends.values())


def test_leaving_a_rival_good_cards_costs_nothing_by_itself(table):
    prospects = {Line.ROW_1: Prospect(10, gift=-4), Line.ROW_2: Prospect(10)}
    assert Choice(table(ROWS), Line.ROW_2, prospects).cost == 0


def test_another_try_is_called_better_or_worse_only_when_it_clearly_is(table):
    worths = dict(zip(Line, (10, 9.5, 8, 6, 5, 2), strict=True))
    prospects = {line: Prospect(worth) for line, worth in worths.items()}
    choice = Choice(table(ROWS, turns_left=9), Line.COLUMN_B, prospects)
    assert [choice.verdict(line) for line in Line if line is not choice.taken] == list(Comparison)


def test_in_the_last_round_one_point_is_a_clear_difference_between_tries(table):
    prospects = {Line.ROW_1: Prospect(9), Line.ROW_2: Prospect(8), Line.ROW_3: Prospect(7)}
    assert Choice(table(ROWS), Line.ROW_3, prospects).verdict(Line.ROW_2) is Comparison.BETTER


def test_the_answer_compares_the_two_lines(table):
    assert answer(reviewed(table(ROWS), Line.ROW_3).mistakes[0]).splitlines() == [
        "The computer would have taken **row 1**. Compared with your move:",
        "- You would have swept 2 more drops.",
        "- You would have had 2 fewer leftover food cards.",
        "- You would have finished on 3 points, not -1.",
    ]


def as_pictured(hand):
    """What each reason counts, from the sharing that the board shows."""
    points, servings = score(hand), closest_to_fed(hand).servings
    return {
        r"fed (\d+) more bunn": points.fed,
        r"fed bunnies would have scored (\d+) more": points.symbols,
        r"swept (\d+) more": points.swept,
        r"(\d+) fewer unswept": -points.unswept,
        r"(\d+) fewer hungry": -points.unfed,
        r"(\d+) fewer leftover": -points.leftover,
        r"needed (\d+) fewer food": -sum(len(each.lacks) for each in servings),
        r"(\d+) more food items? that": sum(len(each.has) for each in servings),
        r"Once all were fed.* (\d+) more": sum(len(each.bunny.needs) for each in servings),
        r"(\d+) more wild": hand.food.count(WILD),
    }


def test_every_number_in_a_reason_is_the_difference_between_the_two_hands():
    checked = set()
    for choice in mistakes_of_random_players():
        view, said = choice.view, "\n".join(reasons(choice))
        taken, best = (
            view.hands[view.to_move].plus(*view.cards_in(line))
            for line in (choice.taken, choice.best)
        )
        for pattern, amount in as_pictured(best).items():
            if told := re.search(pattern, said):
                assert int(told[1]) == amount - as_pictured(taken)[pattern] > 0, said
                checked.add(pattern)
        if "colour bonus" in said:
            assert score(best).bonus > score(taken).bonus
        if "less at first" in said:
            assert score(best).total < score(taken).total
        assert all("would have" in reason for reason in said.splitlines())
    assert len(checked) >= 7


def test_reasons_are_translated_whole():
    with pseudo_language() as language:
        for choice in mistakes_of_random_players():
            assert not english_words(translate(answer(choice), language))


def test_a_game_with_other_cards_in_eight_colours_is_reviewed_by_its_own_cards():
    views = [position.view for position in read_record(DROPS.read_bytes(), RULES).positions()]
    assert len({pink.tag for pink in views[0].sides.pinks if hasattr(pink, "tag")}) == 8
    turns = list(zip(views, views[-1].turns, strict=False))[::2]
    review = review_turns((view, turn.line, Random(0)) for view, turn in turns)
    assert review.mistakes and all(m.best is hint(m.view, Random(0)).line for m in review.mistakes)
