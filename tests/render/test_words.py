import json
import re
from pathlib import Path

import pytest

from bot.engine.records import read_record
from bot.games import GAMES, RULES
from bot.text.markup import plain

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


def result_text(case):
    record = read_record((CASES / case).read_bytes(), RULES)
    return record, GAMES[record.game].words.result(record.replay().view, record.players)


@pytest.mark.parametrize("case", [case for case in EXPECTED if "seats" in EXPECTED[case]])
def test_the_result_lists_rivals_from_first_to_last(case):
    record, text = result_text(case)
    places = dict(zip(record.players, record.replay().view.outcome().places, strict=True))
    listed = [places[name] for name in re.findall(r"^\*\*(\w+): -?\d", text, re.MULTILINE)]
    assert listed == sorted(places.values())


@pytest.mark.parametrize("case", EXPECTED)
def test_the_result_names_the_winners_and_every_score(case):
    (record, text), expected = result_text(case), EXPECTED[case]
    verdict = text.splitlines()[0]
    if "outcome" in expected:
        assert expected["outcome"] in verdict
        scores = {"Bunny": expected["bunny"], "Farmer": expected["farmer"]}
    else:
        named = [seat for seat, name in enumerate(record.players) if name in verdict]
        assert named == expected["winners"]
        seats = zip(record.players, expected["seats"], strict=True)
        scores = {name: seat.get("score", seat.get("length")) for name, seat in seats}
    assert all(f"**{name}: {score}**" in text for name, score in scores.items())


@pytest.mark.parametrize(
    ("case", "decided"),
    [
        ("drops-tie-most-fed-1.json", "most bunnies fed"),
        ("drops-tie-fewest-leftovers-1.json", "fewest leftover food cards"),
        ("drops-tie-fewest-drops-1.json", "fewest unswept drops"),
        ("happy-cooperative-tie-1.json", "removing the small carrots"),
        ("happy-competitive-tie-1.json", "removing the unbitten carrots"),
    ],
)
def test_the_result_names_the_tie_break_that_decided(case, decided):
    assert f"The tie-break decided: {decided}." in result_text(case)[1]


@pytest.mark.parametrize("case", ["drops-2-players-1.json", "drops-tie-shared-1.json"])
def test_no_tie_break_is_named_where_none_decided(case):
    assert "tie-break" not in result_text(case)[1]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë 🐰", "Zoë 🐰"),
        ("two\nlines\u202e", "two lines"),
        ("# big", r"\# big"),
        ("- item", r"\- item"),
        ("12. item", r"12\. item"),
        ("> quote", r"\> quote"),
        (":carrot:", r"\:carrot:"),
        ("discord.gg/abc", r"discord.gg\/abc"),
        ("back\\", "back\\\\"),
        ("x" * 40, "x" * 31 + "…"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert plain(name) == shown
