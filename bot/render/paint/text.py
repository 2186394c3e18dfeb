"""Lettering: a line of text as a sprite, and how to make it fit."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.render.paint.fonts import Direction, Face, Run, attaches, font, runs
from bot.render.paint.palette import Rgb, blend, to_palette
from bot.render.paint.sprites import Sprite

_SHADES = 6
_INKED = bytes(round(n * (_SHADES - 1) / 255) for n in range(256))
"""The shade for each degree of coverage; 0 leaves the ground as it is."""
_SMALLEST_SHARE = 0.75
_MARGIN = 1


@lru_cache(maxsize=768)
def lettering(text: str, size: int, room: int, ink: Rgb, ground: Rgb) -> Sprite:
    """One line, shrunk and then cut to at most `room` pixels. Capitals are centred in height."""
    inner, sizes = room - 2 * _MARGIN, _sizes(size)
    used = next((smaller for smaller in sizes if text_width(text, smaller) <= inner), sizes[-1])
    text = cut(text, used, inner)
    # Stacked vowels reach higher and lower than any Latin letter.
    height = size * 2 if any(run.direction for run in runs(text)) else size * 3 // 2
    coverage = Image.new("L", (min(room, text_width(text, used) + 2 * _MARGIN), height))
    pen, x, baseline = ImageDraw.Draw(coverage), _MARGIN, round(height / 2 + used * 0.35)
    for run in runs(text):
        for part in _parts(run):
            stamp, left, top = _stamp(part, run.face, run.direction, used)
            pen.bitmap((x + left, baseline + top), stamp, 255)
            x += _width(part, run.face, run.direction, used)
    levels, extent = coverage.tobytes(), coverage.size
    return Sprite(
        Image.frombytes("P", extent, levels.translate(_shades(ink, ground))),
        Image.frombytes("1", extent, levels.translate(_INKED), "raw", "1;8"),
    )


def text_width(text: str, size: int) -> int:
    """In pixels, neither shrunk nor cut."""
    return sum(
        [_width(p, run.face, run.direction, size) for run in runs(text) for p in _parts(run)]
    )


def fits(text: str, size: int, room: int) -> bool:
    """Whether `lettering` shows all of the text, if need be in smaller letters."""
    return text_width(text, _sizes(size)[-1]) <= room - 2 * _MARGIN


@lru_cache(maxsize=256)
def cut(text: str, size: int, room: int) -> str:
    """`text`, ending early in an ellipsis if it is wider than `room` pixels."""
    if text_width(text, size) <= room:
        return text
    return longest(beginnings(text), lambda form: text_width(form, size) <= room) or "…"


def beginnings(text: str) -> list[str]:
    """Each way to end the text early in an ellipsis, longest first."""
    return [
        text[:end] + "…"
        for end in range(len(text) - 1, 0, -1)
        if text[end - 1] not in " (" and not attaches(text[end])
    ]


def longest(forms: Sequence[str], short_enough: Callable[[str], bool]) -> str | None:
    """The first that is short enough, of forms that go from long to short."""
    found = bisect_left(forms, True, key=short_enough)
    return forms[found] if found < len(forms) else None


def _sizes(size: int) -> list[int]:
    # Even sizes only, since each size is another font to keep open.
    return [size, *range((size - 1) // 2 * 2, int(size * _SMALLEST_SHARE) - 1, -2)]


def _parts(run: Run) -> Sequence[str]:
    """Letter by letter where nothing is shaped, since names seldom come again but letters do."""
    return [run.text] if run.direction else run.text


@lru_cache(maxsize=1024)
def _stamp(part: str, face: Face, direction: Direction, size: int) -> tuple[Image.Image, int, int]:
    """Its coverage, and where that begins, counted from the start of the baseline."""
    opened = font(face, size, direction is not None)
    left, top, right, bottom = map(int, opened.getbbox(part, "L", direction, anchor="ls"))
    stamp = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stamp).text((-left, -top), part, 255, opened, "ls", direction=direction)
    return stamp, left, top


@lru_cache(maxsize=2048)
def _width(part: str, face: Face, direction: Direction, size: int) -> int:
    return round(font(face, size, direction is not None).getlength(part, direction=direction))


@cache
def _shades(ink: Rgb, ground: Rgb) -> bytes:
    """The palette entry for each degree of coverage."""
    steps = bytes(c for n in range(_SHADES) for c in blend(ground, ink, n / (_SHADES - 1)))
    entries = to_palette(Image.frombytes("RGB", (_SHADES, 1), steps)).tobytes()
    return bytes(entries[shade] for shade in _INKED)
