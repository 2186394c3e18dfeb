"""Dealing Bunny Drops, taking a line and refilling."""

from itertools import cycle, islice
from random import Random

import pytest

from bot.engine.drops.cards import GREENS, Bunny, Card, Food, Tag
from bot.engine.drops.lines import parse_line
from bot.engine.drops.rules import Deck, DropsDeal
from bot.engine.errors import BadData, IllegalMove
from bot.engine.protocol import play_all

# Card n's bunny is named n, and no two of the first 17 backs are alike.
CARDS = tuple(
    Card(Bunny(str(n), Tag.RED, (Food.CARROT,)), green)
    for n, green in enumerate(islice(cycle(GREENS.values()), 132))
)
DECK = Deck(tuple((card, n >= 108) for n, card in enumerate(CARDS)))


def start(seats=2, cards=132):
    return DropsDeal(CARDS[:cards], seats).start()


def headers(view):
    """Card numbers: columns A, B, C, then rows 1, 2, 3."""
    return [int(header.name) for header in view.headers[3:] + view.headers[:3]]


def backs(*numbers):
    return tuple(CARDS[n].green for n in numbers)


def test_the_deal_goes_to_the_columns_then_the_rows_then_the_grid():
    view = start().view
    assert headers(view) == [0, 1, 2, 3, 4, 5]
    assert view.grid == backs(*range(6, 15))
    assert (view.pile_top, view.pile_size) == (CARDS[15].pink, 117)


@pytest.mark.parametrize(
    ("line", "header", "greens"), [("row 2", 4, (9, 10, 11)), ("column C", 2, (8, 11, 14))]
)
def test_a_player_takes_the_header_and_three_green_cards(line, header, greens):
    mine, other = start().play(line).view.hands
    assert (mine.bunnies, mine.food) == ((CARDS[header].pink,), backs(*greens))
    assert (other.bunnies, other.food) == ((), ())


def test_a_row_is_refilled_by_the_column_headers():
    view = start().play("row 2").view
    assert view.grid == backs(6, 7, 8, 0, 1, 2, 12, 13, 14)
    assert headers(view) == [15, 16, 17, 3, 18, 5]


def test_a_column_is_refilled_by_the_row_headers():
    view = start().play("column B").view
    assert view.grid == backs(6, 3, 8, 9, 4, 11, 12, 5, 14)
    assert headers(view) == [0, 15, 2, 16, 17, 18]


@pytest.mark.parametrize(("seats", "rounds"), [(2, 8), (3, 7), (4, 6), (5, 5), (6, 5)])
def test_everyone_gets_the_same_number_of_turns_in_seat_order(seats, rounds):
    end = play_all(start(seats), ["row 1"] * seats * rounds)
    assert [turn.seat for turn in end.view.turns] == [*range(seats)] * rounds
    assert end.view.to_move is None
    with pytest.raises(IllegalMove, match="game is over"):
        end.play("row 1")


def test_the_pile_may_be_empty_in_the_last_turn_and_nothing_is_refilled_after_it():
    last = play_all(start(4, cards=107), ["row 1"] * 23)
    assert (last.view.pile_size, last.view.pile_top) == (0, None)
    assert last.play("row 1").view.grid == (None, None, None, *last.view.grid[3:])


@pytest.mark.parametrize(("seats", "needed"), [(2, 75), (3, 95), (4, 107), (5, 111), (6, 131)])
def test_too_few_cards_says_how_many_those_players_need(seats, needed):
    with pytest.raises(BadData, match=f"{seats} players need {needed}"):
        start(seats, cards=needed - 1)


@pytest.mark.parametrize(("seats", "cards"), [(2, 108), (4, 108), (5, 132), (6, 132)])
def test_cards_marked_five_plus_are_dealt_only_to_five_or_six(seats, cards):
    dealt = DECK.deal(seats, None, Random(1)).deck
    assert sorted(int(card.pink.name) for card in dealt) == [*range(cards)]


def test_the_deck_file_does_not_tell_what_lies_under_a_header():
    dealt = DECK.deal(6, None, Random(1)).deck
    assert sum(card in CARDS for card in dealt) < len(CARDS) / 4


@pytest.mark.parametrize(
    ("line", "spellings"),
    [
        ("row 1", ["row 1", "R1", "1", " ROW  1 ", "r\u00a01", "Ｒ１", "Row 1."]),
        ("column B", ["col b", "B", "Column b", "cb", "В"]),
        ("column C", ["c", "c c"]),
    ],
)
def test_a_line_can_be_typed_in_many_ways(line, spellings):
    assert {parse_line(text) for text in spellings} == {line}


@pytest.mark.parametrize("text", ["", "row 4", "row a", "column 1", "B2", "c1", "row 1 2"])
def test_anything_else_is_refused_with_the_choices(text):
    with pytest.raises(IllegalMove, match="row 1, 2 or 3, or column A, B or C"):
        parse_line(text)
