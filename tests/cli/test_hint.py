"""`bunnybot hint`."""

import json
from random import Random

import pytest

from bot.engine.records import read_record
from bot.games import GAMES, RULES
from bot.opponents.levels import Level
from tests.engine.cases import DROPS, HAPPY, edited, moves_of


@pytest.mark.parametrize("moves", [0, 5, 15])
def test_the_hint_is_the_hard_players_move_for_that_seed(bunnybot, save, moves):
    raw = edited(DROPS, moves=moves_of(DROPS)[:moves])
    view = read_record(raw, RULES).replay().view
    move = GAMES["drops"].choose(view, Level.HARD, Random(3))
    path = save("game.json", raw)
    assert json.loads(bunnybot("hint", path, "--seed", 3, "--json").out) == {"move": move}
    advice, reason = bunnybot("hint", path, "--seed", 3).out.splitlines()
    assert advice == f"Take {move}."
    assert reason


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (DROPS.read_bytes(), "the game is over"),
        (edited(HAPPY, moves=[]), "hints are for Bunny Drops"),
        (b"", "it is empty"),
    ],
    ids=["finished", "happy", "empty"],
)
def test_no_hint_says_which_file_and_why(bunnybot, save, raw, cause):
    run = bunnybot("hint", save("game.json", raw))
    assert (run.code, run.out) == (1, "")
    assert f"game.json: {cause}" in run.err
