"""What seats are called. A stored name is a format, so ours are translated only for display."""

from collections.abc import Sequence
from functools import lru_cache

from bot.opponents.levels import Level
from bot.render.animals import EARLIER_LABELS, GUESTS
from bot.render.names import EVERYONE
from bot.tables.model import Seat
from bot.text import Text, joined, phrase, phrase_in
from bot.text.names import distinct

# Guests get labels of ours, so that nobody is asked for a real name.
GUEST_LABELS = tuple(animal.label for animal in GUESTS)
COMPUTER_LABELS = tuple(phrase("Computer {number}", number=number) for number in range(1, 7))
LEVEL_NAMES = {
    Level.EASY: phrase_in("computer level", "easy"),
    Level.NORMAL: phrase_in("computer level", "normal"),
    Level.HARD: phrase_in("computer level", "hard"),
}
FORGOTTEN = phrase("Former player")


def with_level(name: str, level: str) -> Text:
    return phrase("{name} ({level})", name=name, level=LEVEL_NAMES[Level(level)])


_LEVELLED: dict[str, str] = {
    with_level(label, level): joined(" ", [LEVEL_NAMES[level], str(number)])
    for number, label in enumerate(COMPUTER_LABELS, 1)
    for level in Level
}
"""Each with its level, and the same in short."""
_OURS = {
    str(label): label
    for label in (
        *GUEST_LABELS,
        *EARLIER_LABELS,
        *COMPUTER_LABELS,
        *_LEVELLED,
        FORGOTTEN,
        EVERYONE,
    )
}

_Identity = tuple[int, str, str, bool]


def labels_of(everyone: Sequence[Seat], levels: bool = False) -> tuple[str, ...]:
    """A different name for each person, guest and computer. One account's rows share theirs."""
    return _labels(tuple(_identity(n, seat, levels) for n, seat in enumerate(everyone)))


def in_short(label: str) -> str:
    """Under a robot's badge, "Computer 2 (hard)" can be "hard 2". Other labels stay."""
    return _LEVELLED.get(label, label)


def is_nameless(seat: Seat) -> bool:
    """Whether its person is blocked or forgotten."""
    return seat.name == FORGOTTEN and not seat.username


def _identity(number: int, seat: Seat, levels: bool) -> _Identity:
    if levels and seat.user_id is None and seat.name in COMPUTER_LABELS:
        return -number, with_level(seat.name, seat.level), "", True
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
