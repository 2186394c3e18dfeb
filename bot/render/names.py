"""How a seat is labelled in pictures."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from bot.render.paint.text import beginnings, can_draw, fits
from bot.text import ENGLISH, phrase, translate

LONGEST = 100
# Cyrillic and Greek letters that are drawn like Latin ones, and a few more twins.
_LOOKALIKES = str.maketrans(
    "АВЕЁКМНОРСТХІЈЅаеёорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧονI|0",
    "ABEËKMHOPCTXlJSaeëopcyxijsABEZHlKMNOPTYXovllO",
)


class Player(NamedTuple):
    name: str
    """A Text, such as "Computer 1", is translated."""
    username: str = ""
    """Drawn instead of a name that the fonts cannot show."""
    computer: bool = False
    away: bool = False


def labels(players: Sequence[Player], language: str = ENGLISH) -> list[str]:
    """For each seat: its name if that can be drawn, else its username, else its number.

    No two look alike. They are in `language` already, and not yet cut to any width: see `fit`.
    """
    names = [
        readable(translate(player.name, language))
        or readable(player.username)
        or translate(phrase("Player {number}", number=seat), language)
        for seat, player in enumerate(players, 1)
    ]
    for seat in _alike(names):
        username = readable(players[seat].username)
        if username and username != names[seat]:
            names[seat] += f" ({username})"
    return _numbered(names, lambda seat, number: names[seat] + number)


def fit(names: Sequence[str], size: int, room: int | Sequence[int]) -> list[str]:
    """Labels that `Sheet.write` shows whole in `room` pixels, one width for all or one for each.

    A name that is too long keeps what tells it from the others: "Guest of Ann" and "Guest of Bo"
    become "Gue…Ann" and "Gue…Bo". For `write_name`, use `plaques.fit_names` instead.
    """
    rooms = (room,) * len(names) if isinstance(room, int) else tuple(room)
    return list(_fit(tuple(names), size, rooms))


@lru_cache(maxsize=256)
def _fit(names: tuple[str, ...], size: int, rooms: tuple[int, ...]) -> tuple[str, ...]:
    def first_to_fit(seat: int, forms: Iterable[str], ending: str = "") -> str:
        whole = chain([names[seat]], forms)
        return next((f for f in whole if fits(f + ending, size, rooms[seat])), "") + ending

    short = [
        first_to_fit(seat, _short_forms(name, names[:seat] + names[seat + 1 :])) or "…"
        for seat, name in enumerate(names)
    ]
    return tuple(
        _numbered(short, lambda seat, number: first_to_fit(seat, beginnings(names[seat]), number))
    )


def _short_forms(name: str, others: Sequence[str]) -> Iterator[str]:
    """Ways to cut a name, best first."""
    shared = max((_shared_start(name, other) for other in others), default=0)
    number = re.search(r"\d{1,2}$", name)
    if not number:
        yield from (form for form in beginnings(name) if len(form) > shared + 1)
    # The part to keep: a closing number, or the word, or the letter, at which the name differs.
    differs = min(shared, len(name) - 1)
    starts = [name.rfind(" ", 0, differs + 1) + 1, differs]
    for start in [number.start(), *starts] if number and shared < 3 else starts:
        rest = name[start:].strip("() ")
        heads = list(beginnings(name[: start + 1]))
        yield from (head + rest for head in heads)
        for tail in beginnings(rest):
            if len(tail) > differs - start + 1:
                yield from (head + tail for head in heads[-3:])
    yield from beginnings(name)


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(_look(one), _look(other), strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def _numbered(names: Sequence[str], with_number: Callable[[int, str], str]) -> list[str]:
    """Adds the seat's number to names that look alike, until none do."""
    distinct = list(names)
    for _ in names:
        for seat in _alike(distinct):
            distinct[seat] = with_number(seat, f" #{seat + 1}").strip()
    return distinct


def _alike(names: Sequence[str]) -> list[int]:
    looks = [_look(name) for name in names]
    return [seat for seat, look in enumerate(looks) if looks.count(look) > 1]


def _look(name: str) -> str:
    return name.translate(_LOOKALIKES)


def readable(name: str) -> str:
    """The name without what the fonts lack, or "" if that would lose too many of its letters."""
    return _readable(name[:LONGEST])


@lru_cache(maxsize=1024)
def _readable(name: str) -> str:
    # NFKC turns the "fancy" alphabets that nicknames are fond of back into letters.
    plain = unicodedata.normalize("NFKC", name)[:LONGEST]
    kept = "".join(c if can_draw(c) else "" if _joins(c) else " " for c in plain)
    letters, kept_letters = (sum(c.isalpha() for c in text) for text in (plain, kept))
    words_cut = any(
        a.isalpha() and b.isalpha() and can_draw(a) != can_draw(b) for a, b in pairwise(plain)
    )
    if words_cut or kept_letters * 2 < letters or not any(c.isalnum() for c in kept):
        return ""
    return " ".join(kept.split())


def _joins(character: str) -> bool:
    """Whether it sits within a word, as accents and zero-width characters do."""
    return unicodedata.category(character) in ("Mn", "Me", "Mc", "Cf")
