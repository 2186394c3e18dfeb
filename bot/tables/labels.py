"""What seats are called. A stored name is a format, so ours are translated only for display."""

from collections.abc import Sequence
from functools import lru_cache

from bot.render import names
from bot.render.animals import EARLIER_LABELS, GUESTS
from bot.tables.model import Seat
from bot.text import phrase
from bot.text.names import distinct

# Guests get labels of ours, so that nobody is asked for a real name.
GUEST_LABELS = tuple(animal.label for animal in GUESTS)
COMPUTER_LABELS = tuple(phrase("Computer {number}", number=number) for number in range(1, 7))
FORGOTTEN = phrase("Former player")
EVERYONE = names.EVERYONE

_OURS = {
    str(label): label
    for label in (*GUEST_LABELS, *EARLIER_LABELS, *COMPUTER_LABELS, FORGOTTEN, EVERYONE)
}

_Identity = tuple[int, str, str, bool]


def labels_of(everyone: Sequence[Seat]) -> tuple[str, ...]:
    """A different name for each person, guest and computer. One account's rows share theirs."""
    return _labels(tuple(map(_identity, range(len(everyone)), everyone)))


def is_nameless(seat: Seat) -> bool:
    """Whether its person is blocked or forgotten."""
    return seat.name == FORGOTTEN and not seat.username


def _identity(number: int, seat: Seat) -> _Identity:
    if seat.user_id is None or seat.guest or is_nameless(seat):
        return -number, seat.name, "", True
    return seat.user_id, seat.name, seat.username, False


@lru_cache(maxsize=256)
def _labels(rows: tuple[_Identity, ...]) -> tuple[str, ...]:
    people: dict[int, tuple[str, str]] = {}
    for who, name, username, ours in rows:
        people.setdefault(who, (_OURS.get(name, name) if ours else name, username))
    # Nobody may pass for the computer, even at a table that has none.
    reserved = _OURS.keys() - {name for _, name, _, ours in rows if ours}
    labels = dict(zip(people, distinct(list(people.values()), reserved), strict=True))
    return tuple(labels[who] for who, *_ in rows)
