"""The deal, the computer's replies, par and the squares."""

from random import Random

import pytest

from bot.daily import rules
from bot.engine.drops.lines import LINES
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.opponents.drops.player import choose_line
from bot.opponents.drops.review import review_turns
from bot.opponents.levels import Level
from tests.chance import dealer_of
from tests.days import NEW_YEAR


@pytest.fixture
def day():
    day = rules.first_day(1, NEW_YEAR, "UTC")
    rules.deal(day, dealer_of())
    return day


def played(day, lines):
    position = rules.position_after(day, ())
    for line in lines:
        position = rules.take(day, position, line)
    return position


def test_the_same_moves_meet_the_same_replies_and_each_is_normals(day):
    for first in LINES:
        lines = (first, *LINES, first)
        moves = played(day, lines).moves
        assert moves == played(day, lines).moves
        assert moves[::2] == lines
        for number in range(1, 16, 2):
            before = rules.position_after(day, moves[:number])
            totals = {line: score(before.play(line).view.hands[1]).total for line in LINES}
            assert totals[moves[number]] == max(totals.values())


async def test_par_is_the_median_of_five_hard_games_that_see_only_the_view(day):
    chosen = []

    async def think(view, guesses):
        assert type(view) is DropsView and view.to_move == 0
        chosen.append(choose_line(view, Level.HARD, guesses))
        return chosen[-1]

    par = await rules.work_out_par(day, think)
    assert len(chosen) == 5 * 8
    scores = [played(day, chosen[n : n + 8]).view.outcome().scores[0] for n in range(0, 40, 8)]
    assert par == sorted(scores)[2]


async def test_par_comes_out_the_same_in_any_process(day):
    async def think(view, guesses):
        return guesses.choice(LINES)

    assert len({await rules.work_out_par(day, think) for _ in range(5)}) == 1


def test_a_share_has_one_square_a_turn_and_a_red_one_for_each_of_reviews_mistakes(day):
    position = rules.dealt(day).start()
    while position.view.to_move is not None:
        position = rules.take(day, position, "row 1")
    turns = rules.own_turns(day, position.moves)
    red = [
        view.round
        for (view, _, _), each in zip(turns, rules.squares(turns), strict=True)
        if each == "🟥"
    ]
    mistakes = review_turns(rules.own_turns(day, position.moves)).mistakes
    assert len(turns) == 8 and len(mistakes) == min(len(red), 3) > 0
    assert {mistake.view.round for mistake in mistakes} <= set(red)


def test_whoever_takes_each_best_line_gets_only_green_squares(day):
    position = rules.dealt(day).start()
    while position.view.to_move is not None:
        chance = Random(f"{day.key}:{len(position.moves)}")
        position = rules.take(day, position, choose_line(position.view, Level.HARD, chance))
    assert rules.squares(rules.own_turns(day, position.moves)) == "🟩" * 8
