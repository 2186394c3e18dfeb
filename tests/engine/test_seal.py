"""The seal holds a record to its deal, and its bytes never change."""

import hashlib
import json
from dataclasses import replace
from random import Random

import pytest

from bot.engine.errors import BadData
from bot.engine.records import Record, read_record, seal_of, write_record
from bot.games import GAMES, RULES
from tests.engine.cases import DROPS, HAPPY, edited


def sealed(name):
    deal = GAMES[name].components().deal(2, None, Random(1))
    return json.loads(write_record(Record(name, ("Ann", "Bo"), deal, (), salt="pepper")))


def read(data):
    return read_record(json.dumps(data).encode(), RULES)


ZOE = {"bunny": "Zoë 🐰", "colour": "red", "needs": ["berry", "apple"], "back": "2 carrot"}


# Games in progress have posted their seals, so a failure here is never fixed by a new value.
@pytest.mark.parametrize(
    ("raw", "seal"),
    [
        (
            edited(DROPS, deck=[ZOE, {"broom": True, "back": "drop"}] * 40),
            "e74b07c050e53682ce3dc5f45a7d98ca1dfeaee539a6d7173844bb78bce07459",
        ),
        (
            edited(HAPPY, rolls=["red", "blue"]),
            "cd0b36ac65d6ce12632147e78fc2e09d7ae9ba14b38e61f95e313f2b778e2b86",
        ),
    ],
    ids=["drops", "happy"],
)
def test_the_seal_of_a_known_deal_never_changes(raw, seal):
    assert seal_of(read_record(raw, RULES).deal, "pepper") == seal


@pytest.mark.parametrize("name", GAMES)
def test_the_recipe_in_the_docs_gives_the_seal_without_bunnybot(name):
    record = sealed(name)
    keys = ("deck", "mode", "lengths", "path", "garden", "rolls")
    deal = {key: record[key] for key in keys if key in record}
    text = json.dumps(deal, sort_keys=True, separators=(",", ":"))
    assert hashlib.sha256(f"{record['salt']}\n{text}".encode()).hexdigest() == record["seal"]


@pytest.mark.parametrize(
    ("name", "key", "change"),
    [
        ("drops", "deck", lambda deck: [*deck[:-2], deck[-1], deck[-2]]),
        ("drops", "deck", lambda deck: deck[:-1]),
        ("drops", "salt", str.upper),
        ("drops", "seal", lambda seal: seal[::-1]),
        ("drops", "seal", lambda seal: ""),
        ("happy", "garden", sorted),
        ("happy", "path", sorted),
        ("happy", "rolls", sorted),
        ("happy", "mode", lambda mode: "competitive"),
        ("happy", "lengths", lambda lengths: lengths | {"large": 9}),
    ],
)
def test_any_change_to_the_deal_or_salt_breaks_the_seal(name, key, change):
    record = sealed(name)
    with pytest.raises(BadData, match="do not match the seal"):
        read(record | {key: change(record[key])})


@pytest.mark.parametrize("key", ["salt", "rolls"])
def test_a_sealed_record_cannot_leave_out_what_the_seal_covers(key):
    record = sealed("happy")
    del record[key]
    with pytest.raises(BadData, match="seal"):
        read(record)


def test_renaming_the_players_keeps_the_seal():
    record = sealed("drops")
    assert read(record | {"players": ["A", "B"]}) == replace(read(record), players=("A", "B"))
