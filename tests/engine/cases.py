"""The recorded games in tests/cases, for the tests that read records."""

import json
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())
DROPS = CASES / "drops-2-players-1.json"
HAPPY = CASES / "happy-competitive-1.json"


def edited(path, /, **changes):
    """A record's bytes with some keys changed. None removes a key."""
    data = json.loads(path.read_bytes()) | changes
    return json.dumps({key: value for key, value in data.items() if value is not None}).encode()


def moves_of(path):
    return json.loads(path.read_bytes())["moves"]


def without_extras(result):
    """A result as expected.json gives it."""
    return {key: value for key, value in result.items() if key != "tie_break"}
