"""A line of text as runs of one font and one direction, in the order that they are drawn.

Pillow shapes and reorders within one font only. Lines run left to right, like all of the bot's
languages, and a stretch of Arabic or Hebrew turns round in its place.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from bot.render.paint.fonts import Face, face_for, has, script_of

JOINERS = "\u200c\u200d"
"""Invisible, but they decide how Persian and Devanagari letters join."""

# These two match the letters that `_direction` gives.
_BRACKETED = re.compile(r"\([^L()]*R[^L()]*\)")
_RIGHT_TO_LEFT = re.compile(r"R(?:[^L]*R)?(?:[M…]| ?9)*")

Direction = Literal["ltr", "rtl"] | None
"""None for text that needs no shaping."""


class Run(NamedTuple):
    text: str
    face: Face
    direction: Direction


def can_draw(character: str) -> bool:
    if character.isascii():
        return character.isprintable()
    kind = unicodedata.category(character)[0]
    face = None if kind == "C" else face_for(character)
    # Only a shaper can put a loose accent on its letter.
    return face is not None and (kind != "M" or face.needs_shaping)


def attaches(character: str) -> bool:
    """Whether it belongs to the letter before it."""
    return character in JOINERS or unicodedata.category(character).startswith("M")


@lru_cache(maxsize=512)
def runs(line: str) -> tuple[Run, ...]:
    """From left to right, without whatever no font has."""
    if line.isascii() and line.isprintable():  # as most lines are
        return (Run(line, script_of(line[0]).faces[0], None),) if line else ()
    letters = _with_faces(re.sub(r"\s", " ", line))
    directions = "".join(_direction(character) for character, _ in letters)
    directions = _BRACKETED.sub(lambda found: "R" * len(found[0]), directions)
    ordered: list[Run] = []
    done = 0
    for stretch in _RIGHT_TO_LEFT.finditer(directions):
        ordered += _by_face(letters[done : stretch.start()], backwards=False)
        ordered += reversed(_by_face(letters[stretch.start() : stretch.end()], backwards=True))
        done = stretch.end()
    return (*ordered, *_by_face(letters[done:], backwards=False))


def _with_faces(line: str) -> list[tuple[str, Face]]:
    """One face for each script if one will do, so that a word is not a patchwork."""
    drawable = {character: script_of(character) for character in line if can_draw(character)}
    faces: dict[str, Face | None] = {}
    for script in set(drawable.values()):
        wanted = [character for character in drawable if drawable[character] is script]
        common = next((f for f in script.faces if all(has(f, c) for c in wanted)), None)
        faces |= {character: common or face_for(character) for character in wanted}
    letters: list[tuple[str, Face]] = []
    for character in line:
        if face := faces.get(character):
            letters.append((character, face))
        elif character in JOINERS and letters and letters[-1][1].needs_shaping:
            letters.append((character, letters[-1][1]))
    return letters


def _direction(character: str) -> str:
    """L and R for letters, 9 for a digit, M for a mark, and anything else as itself."""
    if attaches(character):
        return "M"
    kinds = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9"}
    return kinds.get(unicodedata.bidirectional(character), character)


def _by_face(letters: list[tuple[str, Face]], backwards: bool) -> list[Run]:
    return [
        Run(
            "".join(character for character, _ in group),
            face,
            "rtl" if backwards else "ltr" if face.needs_shaping else None,
        )
        for face, group in groupby(letters, key=lambda letter: letter[1])
    ]
