"""Counting the cards that nobody has seen."""

from collections import Counter
from random import Random

import pytest

from bot.components.shipped import shipped_deck
from bot.engine.drops.lines import LINES
from bot.opponents.drops.unseen import Unseen


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_the_unseen_sides_are_exactly_those_that_never_lay_face_up(seats):
    rng = Random(seats)
    deal = shipped_deck().deal(seats, None, rng)
    position = deal.start()
    under_the_grid, under_taken_headers = [card.pink for card in deal.deck[6:15]], []
    while position.view.to_move is not None:
        unseen = Unseen(position.view)
        face_down = [card.green for card in position.header_cards + position.pile]
        in_the_pile = [card.pink for card in position.pile[1:]]
        assert Counter(unseen.greens) == Counter(face_down + under_taken_headers)
        assert Counter(unseen.pinks) == Counter(in_the_pile + under_the_grid)
        line = rng.choice(LINES)
        under_taken_headers.append(position.header_cards[LINES.index(line)].green)
        position = position.play(line)


def test_a_guess_keeps_all_that_is_showing():
    position = shipped_deck().deal(2, None, Random(0)).start().play("row 2")
    guess = Unseen(position.view).guess(Random(0))
    assert guess.view == position.view
    assert tuple(card.pink for card in guess.header_cards) == position.view.headers
    assert guess.pile[0].pink == position.view.pile_top
