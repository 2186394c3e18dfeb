"""Every recorded game gives the result that expected.json holds for it."""

import pytest

from bot.engine.records import read_record, result_of
from bot.games import RULES
from tests.engine.cases import CASES, EXPECTED, without_extras


def result(name):
    return result_of(read_record((CASES / name).read_bytes(), RULES).replay())


@pytest.mark.parametrize("name", sorted({p.name for p in CASES.iterdir()} - {"expected.json"}))
def test_a_recorded_game_gives_its_expected_result(name):
    assert without_extras(result(name)) == EXPECTED[name]


@pytest.mark.parametrize(
    ("name", "tie_break"),
    [
        ("drops-2-players-1.json", None),
        ("drops-tie-most-fed-1.json", "most bunnies fed"),
        ("drops-tie-fewest-leftovers-1.json", "fewest leftover food cards"),
        ("drops-tie-fewest-drops-1.json", "fewest unswept drops"),
        ("happy-competitive-tie-1.json", "removing the unbitten carrots"),
        ("happy-cooperative-draw-1.json", None),
    ],
)
def test_the_result_names_the_tie_break_that_decided(name, tie_break):
    assert result(name)["tie_break"] == tie_break
