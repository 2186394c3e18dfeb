"""What the tests that fuzz a parser share."""

from contextlib import contextmanager

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from bot.engine.errors import Refusal
from tests.shortcuts import TEST_ALL

LONGEST_REFUSAL = 400

seeded = settings(
    derandomize=True,
    max_examples=200 if TEST_ALL else 50,
    deadline=None,
    suppress_health_check=[*HealthCheck],
)


@contextmanager
def clearly_refused():
    """Lets a short, printable refusal pass, and no other error."""
    try:
        yield
    except Refusal as error:
        assert 0 < len(str(error)) <= LONGEST_REFUSAL
        assert str(error).isprintable()


def phrases(vocabulary):
    """Any text, and text that comes close to what a parser wants."""
    pieces = st.sampled_from([*vocabulary.split(), " ", " ", "\n", "\x1b", "\ud800"])
    return st.text() | st.lists(pieces, max_size=6).map("".join)


@st.composite
def damaged(draw, raw):
    """`raw` with a few stretches cut out, and other bytes in their place."""
    patches = st.binary(max_size=4) | st.sampled_from([bytes([c]) for c in b'",;\t\r\n[]{}\\'])
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(raw)))
        raw = raw[:start] + draw(patches) + raw[start + draw(st.integers(0, 20)) :]
    return raw
