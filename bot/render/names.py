"""Who a seat is in pictures, and how it is labelled."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.render.animals import animal_of, drawn_by_lot, share_out
from bot.render.paint.fonts import JOINERS, attaches, can_draw, face_for, runs, script_of
from bot.render.paint.text import beginnings, fits, longest
from bot.text import Text, phrase, translate

LONGEST = 100
_MOST_MARKS = 3
"""On one letter. No language needs more, and a pile of them would cover the neighbours."""
# NFKC turns the "fancy" alphabets that nicknames are fond of back into letters. It would spoil
# the Thai vowel "am" and lone Korean letters.
_TO_NORMALISE = re.compile("[^\u0e33\u3131-\u318e]+")
# Cyrillic and Greek letters that are drawn like Latin ones, and a few more twins.
_LOOKALIKES = str.maketrans(
    "АВЕЁКМНОРСТХІЈЅаеёорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧονI|",
    "ABEËKMHOPCTXlJSaeëopcyxijsABEZHlKMNOPTYXovll",
)


class Player(NamedTuple):
    name: str
    """A Text, such as "Computer 1", is translated."""
    username: str = ""
    """Drawn instead of a name that the fonts cannot show."""
    computer: bool = False
    away: bool = False
    predecessor: "Player | None" = None
    """Who began this seat's latest turn, if that was somebody else."""
    animal: str = ""
    """The key of an animal. Without one, the name picks it."""
    short: str = ""
    """The name without what the badge says, for a label beside the face."""

    @property
    def face(self) -> str:
        guest = animal_of(self.name)
        return self.animal or (guest.key if guest else drawn_by_lot(self.name))

    def in_short(self, language: str) -> "Player":
        """As labelled beside the face. "Guest Fox" becomes "Fox"."""
        guest = animal_of(self.name)
        name = guest.name if guest and guest.label == self.name else self.short or self.name
        if isinstance(name, Text):  # a level is written in lower case
            name = translate(name, language)
            name = name[0].upper() + name[1:]
        return self._replace(name=name)

    @property
    def last_played_by(self) -> "Player":
        return self.predecessor or self

    def after(self, other: "Player") -> "Player":
        return self._replace(predecessor=other)


Players = Sequence[Player]
"""By seat."""
EVERYONE = phrase("Everyone")
"""The name of an open garden's one seat. It is a label, and never part of a sentence."""


def with_faces(players: Players) -> list[Player]:
    """For one table, where no two may look the same. Guests, named after theirs, come first."""
    order = sorted(range(len(players)), key=lambda seat: not animal_of(players[seat].name))
    animals = share_out({seat: players[seat].face for seat in order})
    return [player._replace(animal=animals[seat]) for seat, player in enumerate(players)]


def labels(players: Players, language: str) -> list[str]:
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
        elif username and not readable(translate(players[seat].name, language)):
            names[seat] = f"@{username}"  # so that it is not taken for the other's nickname
    return _numbered(names, lambda seat, number: names[seat] + number)


def fit(names: Sequence[str], size: int, room: int) -> list[str]:
    """Labels that `Sheet.write` shows whole in `room` pixels.

    A name that is too long keeps what tells it from the others: "Guest of Ann" and "Guest of Bo"
    become "Gue…Ann" and "Gue…Bo".
    """
    return list(_fit(tuple(names), size, room))


@lru_cache(maxsize=256)
def _fit(names: tuple[str, ...], size: int, room: int) -> tuple[str, ...]:
    def fitting(forms: Sequence[str]) -> str | None:
        return longest(forms, lambda form: fits(form, size, room))

    def shortened(seat: int) -> str:
        cuts = _cuts(names[seat], names[:seat] + names[seat + 1 :])
        return next(filter(None, map(fitting, cuts)), "…")

    def with_number(seat: int, number: str) -> str:
        starts = [names[seat], *beginnings(names[seat])]
        return fitting([start + number for start in starts]) or number

    return tuple(_numbered([shortened(seat) for seat in range(len(names))], with_number))


def _cuts(name: str, others: Sequence[str]) -> Iterator[list[str]]:
    """The ways to shorten a name, best first, each as its forms from long to short."""
    yield [name]
    differs = max((_shared_start(name, other) for other in others), default=0)
    number = re.search(r"(?<= )#?\d+$", name)
    if number and not 0 < differs < number.start():
        yield [head + number[0] for head in beginnings(name[: number.start()])]
    yield [form for form in beginnings(name) if len(form) > differs + 1]
    # Keep the word in which it differs from the others, or else the letter.
    letter = min(differs, len(name) - 1)
    while letter > 0 and attaches(name[letter]):
        letter -= 1
    for start in (name.rfind(" ", 0, letter + 1) + 1, letter):
        heads, rest = beginnings(name[: start + 1]), name[start:].strip("() ")
        yield [head + rest for head in heads]
        yield [head + rest.split(" ")[0] for head in heads if " " in rest]
    yield [head + tail for head in heads for tail in beginnings(rest[:3])[:1]]
    yield beginnings(name)


def _shared_start(one: str, other: str) -> int:
    pairs = zip(one.translate(_LOOKALIKES), other.translate(_LOOKALIKES), strict=False)
    return next((n for n, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))


def _numbered(names: Sequence[str], with_number: Callable[[int, str], str]) -> list[str]:
    """Adds the seat's number to names that look alike, and to any that then look like those."""
    distinct = list(names)
    for _ in names:
        if not (alike := _alike(distinct)):
            break
        for seat in alike:
            distinct[seat] = with_number(seat, f" #{seat + 1}").strip()
    return distinct


def _alike(names: Sequence[str]) -> list[int]:
    looks = [_look(name) for name in names]
    return [seat for seat, look in enumerate(looks) if looks.count(look) > 1]


def _look(name: str) -> str:
    """Its characters as they are seen, from left to right."""
    seen = "".join(run.text[::-1] if run.direction == "rtl" else run.text for run in runs(name))
    return re.sub(f"[{JOINERS}]", "", seen).translate(_LOOKALIKES)


def readable(name: str) -> str:
    """The name without what the fonts lack, or "" if that would lose too many of its letters."""
    return _readable(name[:LONGEST])


@lru_cache(maxsize=1024)
def _readable(name: str) -> str:
    plain = _TO_NORMALISE.sub(lambda part: unicodedata.normalize("NFKC", part[0]), name)[:LONGEST]
    kept = "".join(_drawable(plain))
    letters, kept_letters = (sum(c.isalpha() for c in text) for text in (plain, kept))
    words_cut = any(
        a.isalpha() and b.isalpha() and can_draw(a) != can_draw(b) for a, b in pairwise(plain)
    )
    if words_cut or kept_letters * 2 < letters or not any(c.isalnum() for c in kept):
        return ""
    # Of "🐰 (ann_k)", only the part in brackets is left.
    return re.sub(r"^\(([^()]+)\)$", r"\1", " ".join(kept.split()))


def _drawable(text: str) -> Iterator[str]:
    """A space for each character that no font has, and of the marks only those that belong."""
    letter, marks = " ", ""
    for character in text:
        if attaches(character):
            if character not in marks and len(marks) < _MOST_MARKS and _belongs(character, letter):
                marks += character
                yield character
        elif unicodedata.category(character) != "Cf":
            letter, marks = character if can_draw(character) else " ", ""
            yield letter


def _belongs(mark: str, letter: str) -> bool:
    face = face_for(letter)
    if not (face and face.needs_shaping):
        return False
    return mark in JOINERS or (can_draw(mark) and script_of(mark) is script_of(letter))
