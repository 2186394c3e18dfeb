"""Lettering in the bundled fonts: what they can show, and how to make it fit."""

import unicodedata
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.paths import ASSETS
from bot.render.paint.palette import Rgb, blend, to_palette
from bot.render.paint.sprites import Sprite

_FONTS = {"Fredoka": "SemiBold", "Nunito": "ExtraBold"}
"""In order of preference. Nunito adds Cyrillic, Vietnamese and the rest of Latin."""
_SHADES = 6
_INKED = [round(n * (_SHADES - 1) / 255) and 255 for n in range(256)]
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


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, room: int, ink: Rgb, ground: Rgb) -> Sprite:
    """One line, shrunk and then cut to at most `room` pixels. Capitals are centred in height."""
    family = next((f for f in _FONTS if all(_has(f, c) for c in text)), "Nunito")
    text, font = _fitted(text, family, size, room)
    width = max(1, min(room, round(font.getlength(text)) + 2))
    coverage = Image.new("L", (width, size * 3 // 2))
    baseline = round(coverage.height / 2 + font.size * 0.35)
    ImageDraw.Draw(coverage).text((1, baseline), text, 255, font, anchor="ls")
    return Sprite(coverage.point(_shades(ink, ground)), coverage.point(_INKED, "1"))


def _fitted(text: str, family: str, size: int, room: int) -> tuple[str, ImageFont.FreeTypeFont]:
    room -= 2
    font = _font(family, size)
    if (length := font.getlength(text)) <= room:
        return text, font
    # Even sizes only, since each size is another font to keep open.
    font = _font(family, int(max(size * _SMALLEST_SHARE + 1, size * room / length)) // 2 * 2)
    if (length := font.getlength(text)) <= room:
        return text, font
    keep = int(len(text) * room / length) + 1
    while keep > 1 and font.getlength(text[:keep].rstrip() + "…") > room:
        keep -= 1
    return text[:keep].rstrip() + "…", font


@cache
def _shades(ink: Rgb, ground: Rgb) -> list[int]:
    """The palette entry for each degree of coverage."""
    steps = bytes(c for n in range(_SHADES) for c in blend(ground, ink, n / (_SHADES - 1)))
    entries = to_palette(Image.frombytes("RGB", (_SHADES, 1), steps)).tobytes()
    return [entries[round(n * (_SHADES - 1) / 255)] for n in range(256)]
