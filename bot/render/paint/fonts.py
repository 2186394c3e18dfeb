"""The fonts, bundled and installed, and which draws each part of a line. Each opens when needed."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

from bot.paths import ASSETS


class Face(NamedTuple):
    file: str
    """A bare file name is looked for among the system's fonts."""
    weight: str | None = None
    """Of a variable font."""
    number: int = 0
    """Within a collection of fonts."""
    needs_shaping: bool = False
    """Whether its letters join, stack or run from right to left."""
    scale: float = 1
    """Less for letters so tall that they would touch the edge of a plaque."""


class Script(NamedTuple):
    characters: str
    """As a regular expression."""
    faces: tuple[Face, ...]
    """Best first."""


_FREDOKA = Face(str(ASSETS / "fonts" / "Fredoka.ttf"), "SemiBold")
_NUNITO = Face(str(ASSETS / "fonts" / "Nunito.ttf"), "ExtraBold")
_JAPANESE = Face(str(ASSETS / "fonts" / "NotoSansJP.otf"))
_CHINESE_AND_KOREAN = Face("NotoSansCJK-Bold.ttc", number=2)


def _shaped(script: str, scale: float = 1) -> tuple[Face]:
    return (Face(f"NotoSans{script}-Bold.ttf", needs_shaping=True, scale=scale),)


_LATIN_AND_CYRILLIC = Script(".", (_FREDOKA, _NUNITO))
# A new script needs a line here, and a word in `_SAMPLES`.
_SCRIPTS = (
    Script("[\u0370-\u03ff\u1f00-\u1fff]", (Face("NotoSans-Bold.ttf"), _NUNITO)),  # Greek
    Script("[\u0590-\u05ff\ufb1d-\ufb4f]", _shaped("Hebrew")),
    Script("[\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff]", _shaped("Arabic", 0.9)),
    Script("[\u0900-\u097f]", _shaped("Devanagari")),
    Script("[\u0e00-\u0e7f]", _shaped("Thai")),
    Script("[\u3131-\u318e\uac00-\ud7a3]", (_CHINESE_AND_KOREAN,)),  # Hangul
    Script("[\u2190-\u21ff\u25a0-\u266f]", (_JAPANESE,)),  # arrows, stars and the like
    Script(  # Chinese and Japanese, with their punctuation
        "[\u3001-\u312f\u3400-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U0003134f]",
        (_JAPANESE, _CHINESE_AND_KOREAN),
    ),
)
_SAMPLES = {
    "Latin": "Zoë",
    "Cyrillic": "Зайка",
    "Japanese": "うさぎ兎",
    "Greek": "λαγός",
    "Chinese": "萝卜",
    "Korean": "토끼",
    "Arabic": "أرنب",
    "Hebrew": "ארנב",
    "Thai": "กระต่าย",
    "Devanagari": "खरगोश",
}
_NO_SUCH_CHARACTER = "\uffff"
_PROBE_SIZE = 16


def drawable_scripts() -> dict[str, bool]:
    """Whether this machine can draw each script, by its English name."""
    return {name: all(map(face_for, sample)) for name, sample in _SAMPLES.items()}


@lru_cache(maxsize=4096)
def script_of(character: str) -> Script:
    return next((s for s in _SCRIPTS if re.match(s.characters, character)), _LATIN_AND_CYRILLIC)


def face_for(character: str) -> Face | None:
    return next((face for face in script_of(character).faces if has(face, character)), None)


@lru_cache(maxsize=4096)
def has(face: Face, character: str) -> bool:
    """Pillow does not list a font's characters, so this draws one and looks for a blank or box."""
    if character.isascii():
        return character.isprintable()
    if not _path(face):
        return False
    drawn = _probe(face, character)
    return any(drawn) and drawn != _probe(face, _NO_SUCH_CHARACTER)


def _probe(face: Face, character: str) -> bytes:
    image = Image.new("L", (3 * _PROBE_SIZE, 3 * _PROBE_SIZE))
    at = (_PROBE_SIZE, _PROBE_SIZE)
    ImageDraw.Draw(image).text(at, character, 255, font(face, _PROBE_SIZE, False))
    return image.tobytes()


@cache
def _path(face: Face) -> str | None:
    """None if the face is not installed, or needs FriBiDi and that is not."""
    if face.needs_shaping and not features.check_feature("raqm"):
        return None
    try:
        return str(ImageFont.truetype(face.file, index=face.number).path)
    except OSError:
        return None


@lru_cache(maxsize=64)
def font(face: Face, size: int, shaping: bool) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so the bot's own words are the same everywhere.
    layout = ImageFont.Layout.RAQM if shaping else ImageFont.Layout.BASIC
    opened = ImageFont.FreeTypeFont(
        _path(face) or face.file, round(size * face.scale), face.number, layout_engine=layout
    )
    if face.weight:
        opened.set_variation_by_name(face.weight)
    return opened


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
    kind = unicodedata.category(character)[0]
    face = None if kind == "C" else face_for(character)
    # Only a shaper can put a loose accent on its letter.
    return face is not None and (kind != "M" or face.needs_shaping)


def attaches(character: str) -> bool:
    """Whether it belongs to the letter before it."""
    return character in JOINERS or unicodedata.category(character).startswith("M")


@lru_cache(maxsize=512)
def runs(line: str) -> tuple[Run, ...]:
    """A line as runs of one font and one direction, from left to right, without what no font has.

    Pillow shapes and reorders within one font only. Lines run left to right, like all of the bot's
    languages, and a stretch of Arabic or Hebrew turns round in its place.
    """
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
