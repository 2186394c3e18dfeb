"""What a board and a result say, and what gives way when there is too much."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.chat import message
from bot.chat.message import MAX_CONTENT
from bot.chat.model import Member
from bot.engine.drops.scoring import Hand
from bot.engine.records import read_record
from bot.games import GAMES, RULES
from bot.leagues.rules.terms import SeasonTerms
from bot.tables.messages import board
from bot.tables.model import Presence
from bot.tables.rules import endings, seating, turns
from bot.tables.rules.ratings import Change
from tests.tables.kit import ANN, BO, CY, MOD, NOW, later, play, play_to_the_end, post, start, told

CASES = Path(__file__).parents[1] / "cases"
SIX = [Member(10**18 + n, f"{n}" + "*_" * 15, f"player{n}") for n in range(6)]


def test_only_the_first_round_has_the_goal_and_a_later_board_has_three_short_lines():
    table = start()
    assert "brooms" in board.words_of(table, NOW).content
    play(table, 2)
    move, turn, round_ = told(table).splitlines()
    assert re.fullmatch(r"Bo took \w+ with \S+ \S+ \S+: [-+]?\d+ points?\.( .*!)?", move)
    assert (turn, round_) == (f"<@{ANN.id}>, your turn.", "-# Round 2 of 8")
    assert "last move <t:" in board.words_of(table, later(days=2)).content


@pytest.mark.parametrize("how", ["removed", "left", "lent"])
def test_a_win_in_a_seat_that_the_computer_holds_goes_to_the_best_of_the_rest(how):
    for _ in range(40):
        table = start(ANN, BO, CY)
        play(table, 3)
        if how == "removed":
            seating.remove(table, NOW, BO.id, MOD)
        else:
            (seating.leave if how == "left" else seating.lend)(table, NOW, BO.id)
        play_to_the_end(table)
        if table.position.view.outcome().winners == (1,):
            break
    result = board.words_of(table, NOW).content
    assert "Last for not playing to the end: Bo" in result
    for text in (result, board.alt_text(table, table.view)):
        assert re.search("(Ann|Cy) (wins|share)", text) and "Bo wins" not in text


def test_being_forgotten_afterwards_is_not_giving_up():
    table = start()
    play_to_the_end(table)
    seating.forget(table, NOW, BO.id)
    assert table.seats[1].presence is Presence.LEFT
    assert "to the end" not in board.words_of(table, NOW).content


def test_a_long_result_loses_its_oldest_turns_and_keeps_the_news_and_the_ratings(monkeypatch):
    table, changes = start(*SIX), {each.id: Change(1000, 1010, 6) for each in SIX}
    play(table, 6)
    table.terms = SeasonTerms()
    turns.play_out(table, NOW)
    whole = board.words_of(table, NOW, changes).content
    assert whole.count(" took ") == 1 and len(whole) <= MAX_CONTENT  # none of the computer's

    def within(limit):
        monkeypatch.setattr(message, "MAX_CONTENT", limit)
        return board.words_of(table, NOW, changes).content

    content = within(len(whole) - 1)
    assert len(content) < len(whole) and " took " not in content
    assert "The season is over" in content and content.count("1010 (+10)") == 6
    assert " took " not in content


def tied_view():
    """Ann and Bo are level on points, and one of them has fed more bunnies."""
    record = read_record((CASES / "drops-tie-most-fed-1.json").read_bytes(), RULES)
    view = record.replay().view
    best = max(view.outcome().scores)
    tied = [seat for seat in view.outcome().seats if seat.total == best]
    return view, [seat.hand for seat in sorted(tied, key=lambda seat: -seat.fed)[:2]]


def test_a_tie_break_for_a_lower_place_is_named_too():
    view, hands = tied_view()
    view = replace(view, hands=(*hands, Hand(brooms=30, drops=90)))
    result = GAMES["drops"].words.result(view, ["Ann", "Bo", "Cy"])
    assert result.startswith("**Cy wins with 90 points!**")
    assert result.endswith("Ann is ahead of Bo by a tie-break: most bunnies fed.")


def test_a_rated_game_that_was_ended_names_its_tie_break():
    table = start(ANN, BO, CY)
    play(table, 3)
    post(table)
    endings.end(table, NOW, ANN, moderates=False)
    hands = (Hand(brooms=30, drops=90), *tied_view()[1])
    table.view = replace(table.view, hands=hands)
    result = board.words_of(table, NOW).content
    assert "**Bo wins with" in result and "The tie-break decided: most bunnies fed" in result
