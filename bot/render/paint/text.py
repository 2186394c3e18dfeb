"""Lettering in the bundled fonts: what they can show, and how to make it fit."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.paths import ASSETS
from bot.render.paint.palette import Rgb, blend, to_palette
from bot.render.paint.sprites import Sprite, stamp

_FONTS = {"Fredoka": "SemiBold", "Nunito": "ExtraBold"}
"""Nunito steps in for Cyrillic, Vietnamese and the Latin letters that Fredoka lacks."""
_SHADES = 6
_INKED = bytes(round(n * (_SHADES - 1) / 255) for n in range(256))
"""The shade for each degree of coverage; 0 leaves the ground as it is."""
_SMALLEST_SHARE = 0.75
_NO_SUCH_CHARACTER = "\uffff"


@cache
def _font(family: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every machine draws the same picture.
    path = ASSETS / "fonts" / f"{family}.ttf"
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_name(_FONTS[family])
    return font


@lru_cache(maxsize=4096)
def _glyph(family: str, character: str) -> int:
    return hash(bytes(_font(family, 16).getmask(character)))


def _has(family: str, character: str) -> bool:
    if character.isascii():
        return character.isprintable()
    return _glyph(family, character) != _glyph(family, _NO_SUCH_CHARACTER)


def can_draw(character: str) -> bool:
    # Loose accents and invisible characters would need a text shaper.
    return unicodedata.category(character)[0] not in "CM" and _has("Nunito", character)


class _Letter(NamedTuple):
    coverage: Image.Image
    left: int
    top: int
    """From the pen's place on the baseline."""
    advance: float


@lru_cache(maxsize=3072)
def _letter(font: ImageFont.FreeTypeFont, character: str) -> _Letter:
    """Every game brings new names, and setting them from ready letters is far quicker."""
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), character, 255, font, anchor="ls")
    return _Letter(coverage, left, top, font.getlength(character))


def _length(font: ImageFont.FreeTypeFont, text: str) -> float:
    return sum(_letter(font, character).advance for character in text)


@lru_cache(maxsize=768)
def lettering(text: str, size: int, room: int, ink: Rgb, ground: Rgb) -> Sprite:
    """One line, shrunk and then cut to at most `room` pixels. Capitals are centred in height."""
    for smaller in _sizes(size):
        if _length(font := _font_for(text, smaller), text) <= room - 2:
            break
    text = cut(text, smaller, room - 2)
    coverage = Image.new("L", (min(room, round(_length(font, text)) + 2), size * 3 // 2))
    x, baseline = 1.0, round(coverage.height / 2 + font.size * 0.35)
    for letter in (_letter(font, character) for character in text):
        stamp(coverage, 255, letter.coverage, round(x) + letter.left, baseline + letter.top)
        x += letter.advance
    levels, extent = coverage.tobytes(), coverage.size
    return Sprite(
        Image.frombytes("P", extent, levels.translate(_shades(ink, ground))),
        Image.frombytes("1", extent, levels.translate(_INKED), "raw", "1;8"),
    )


def fits(text: str, size: int, room: int) -> bool:
    """Whether `lettering` shows all of the text, if need be in smaller letters."""
    smallest = _sizes(size)[-1]
    return _length(_font_for(text, smallest), text) <= room - 2


@lru_cache(maxsize=256)
def cut(text: str, size: int, room: int) -> str:
    """`text`, ending early in an ellipsis if it is wider than `room` pixels."""
    font = _font_for(text, size)
    if (length := _length(font, text)) <= room:
        return text
    keep = int(len(text) * room / length) + 1
    while keep > 1 and _length(font, text[:keep].rstrip() + "…") > room:
        keep -= 1
    return text[:keep].rstrip() + "…"


def beginnings(text: str) -> Iterator[str]:
    """Each way to end the text early in an ellipsis, longest first."""
    for end in range(len(text) - 1, 0, -1):
        if text[end - 1] not in " (" and not unicodedata.category(text[end]).startswith("M"):
            yield text[:end] + "…"


def _sizes(size: int) -> list[int]:
    # Even sizes only, since each size is another font to keep open.
    return [size, *range((size - 1) // 2 * 2, int(size * _SMALLEST_SHARE) - 1, -2)]


def _font_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    in_fredoka = text.isascii() or all(_has("Fredoka", c) for c in text)
    return _font("Fredoka" if in_fredoka else "Nunito", size)


@cache
def _shades(ink: Rgb, ground: Rgb) -> bytes:
    """The palette entry for each degree of coverage."""
    steps = bytes(c for n in range(_SHADES) for c in blend(ground, ink, n / (_SHADES - 1)))
    entries = to_palette(Image.frombytes("RGB", (_SHADES, 1), steps)).tobytes()
    return bytes(entries[shade] for shade in _INKED)
