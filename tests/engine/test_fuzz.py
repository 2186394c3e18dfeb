"""Whatever a record or a typed move holds, only a short, printable refusal comes out."""

import json

from hypothesis import given
from hypothesis import strategies as st

from bot.engine.drops.lines import LINES, parse_line
from bot.engine.happy.pieces import HOLES, parse_holes
from bot.engine.records import read_record, result_of, write_record
from bot.games import RULES
from tests.engine.cases import DROPS, HAPPY
from tests.engine.fuzzing import clearly_refused, damaged, phrases, seeded

TYPED = phrases("row col column r c roll pull red and a B h I 1 3 5 0 99 , ; ١ ²")
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | TYPED
    | phrases("drops happy carrot 2 wild drop small bitten competitive"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
RECORDS = st.sampled_from([DROPS.read_bytes(), HAPPY.read_bytes()])


def replay(raw):
    with clearly_refused():
        record = read_record(raw, RULES)
        result = result_of(record.replay())
        assert result_of(read_record(write_record(record), RULES).replay()) == result


@seeded
@given(st.binary() | RECORDS.flatmap(damaged))
def test_damaged_bytes_are_replayed_or_refused(raw):
    replay(raw)


@seeded
@given(RECORDS, VALUES, st.data())
def test_any_value_anywhere_in_a_record_is_replayed_or_refused(raw, value, data):
    holder = record = json.loads(raw)
    key = data.draw(st.sampled_from([*record, "seal", "rolls"]))
    inner = record.get(key)
    while isinstance(inner, dict | list) and data.draw(st.integers(0, 3)) < 3:
        key = data.draw(st.sampled_from([*inner] if isinstance(inner, dict) else range(len(inner))))
        holder, inner = inner, inner[key]
    holder[key] = value
    replay(json.dumps(record).encode())


@seeded
@given(TYPED)
def test_anything_typed_is_a_line_or_refused(text):
    with clearly_refused():
        assert parse_line(text) in LINES


@seeded
@given(TYPED)
def test_anything_typed_is_some_different_holes_or_refused(text):
    with clearly_refused():
        holes = parse_holes(text)
        assert 0 < len(holes) == len(set(holes) & set(HOLES))


POSITIONS = [
    p for path in (DROPS, HAPPY) for p in read_record(path.read_bytes(), RULES).positions()
]


@seeded
@given(st.integers(0, len(POSITIONS) - 1), TYPED)
def test_anything_typed_is_one_move_or_refused(number, text):
    with clearly_refused():
        assert POSITIONS[number].play(text).moves[:-1] == POSITIONS[number].moves
