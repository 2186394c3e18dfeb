"""Whom a picture and a turn's line credit, when more than one had a hand in a turn."""

import pickle

from bot.render.animals import drawn_by_lot
from bot.render.names import Player
from bot.tables.messages.board import players
from bot.tables.messages.story import player_of
from bot.tables.rules import seating, turns
from tests.tables.kit import ANN, CY, NOW, give_seat, play, post, start


def roller(table):
    """As the drawing process gets it."""
    return pickle.loads(pickle.dumps(players(table, NOW)))[table.view.turns[-1].seat].last_played_by


def test_a_roll_stays_its_makers_after_the_seat_has_changed_hands():
    table = start(game="happy")
    play(table)
    give_seat(table, ANN, CY)
    assert players(table, NOW)[0].name == "Cy"
    assert roller(table) == Player("Ann", "ann", animal=drawn_by_lot(ANN.id), short="Ann")


def test_a_roll_that_the_computer_made_stays_its_own_when_the_player_is_back():
    table = start(game="happy")
    seating.lend(table, NOW, ANN.id)
    post(table)
    seating.take_back(table, NOW, ANN.id)
    assert roller(table).computer and not players(table, NOW)[0].computer


def test_a_roll_stays_its_makers_when_the_computer_pulls_the_carrots():
    table = start(game="happy")
    turns.play(table, NOW, ANN, 0, ["roll"], typed=False)
    rolled = table.view
    seating.lend(table, NOW, ANN.id)
    post(table)
    assert roller(table) == Player("Ann", "ann", animal=drawn_by_lot(ANN.id), short="Ann")
    assert player_of(table, rolled, 0) == "Ann"
    assert player_of(table, table.view, 0) == "Ann (finished by the computer)"
