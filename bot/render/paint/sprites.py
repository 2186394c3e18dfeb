"""Drawings made once, smoothed and fitted to the palette, so that a picture only pastes them."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.render.paint.palette import Rgb, to_palette
from bot.render.paint.pen import Pen

Drawing = Callable[..., None]
"""Takes a pen, then whatever varies."""

_BAND_PIXELS = 200_000
"""A backdrop is drawn in bands this large, since all of it at once would take 30 MB."""
_WIDEST_KEPT = 170
"""A wider icon, such as a winner's face, is needed once in a game and is not worth its memory."""
_TOUCHED = [0] * 24 + [255] * 232


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image


def render(
    drawing: Callable[[Pen], None], size: tuple[int, int], ground: Rgb, scale: float, nib: float
) -> Sprite:
    """Draw large and shrink. A palette has no half-clear pixels, so edges blend into `ground`."""
    width, height = size
    zoom = 4 if width * height < 50_000 else 3
    image, mask = Image.new("P", size), Image.new("1", size)
    rows = _BAND_PIXELS // width
    for top in range(0, height, rows):
        # Unlike alpha, the spare channel of RGBX is averaged without touching the colours.
        large = Image.new("RGBX", (width * zoom, min(rows, height - top) * zoom), (*ground, 0))
        drawing(Pen(large, (zoom * scale, 0, 0, zoom * scale, 0.5, 0.5 - top * zoom), nib * zoom))
        band = large.reduce(zoom)
        image.paste(to_palette(band.convert("RGB")), (0, top))
        mask.paste(band.getchannel(3).point(_TOUCHED, "1"), (0, top))
    return Sprite(image, mask)


def icon(drawing: Drawing, width: int, ground: Rgb, *details: Hashable, tall: float = 1) -> Sprite:
    """A drawing that is 100 units wide and `tall` times as high, at `width` pixels."""
    return (_kept_icon if width <= _WIDEST_KEPT else _icon)(drawing, width, ground, details, tall)


def _icon(
    drawing: Drawing, width: int, ground: Rgb, details: tuple[Hashable, ...], tall: float
) -> Sprite:
    size, nib = (width, round(width * tall)), min(3.5, 1.25 + width / 70)
    return render(lambda pen: drawing(pen, *details), size, ground, width / 100, nib)


_kept_icon = lru_cache(maxsize=1024)(_icon)


@lru_cache(maxsize=256)
def piece(drawing: Drawing, width: int, height: int, ground: Rgb, *details: Hashable) -> Sprite:
    """A drawing that is told its size and works in pixels."""
    nib = 3 if height > 56 else 2
    return render(
        lambda pen: drawing(pen, width, height, *details), (width, height), ground, 1, nib
    )


def backdrop(
    drawing: Drawing, width: int, height: int, ground: Rgb, *details: Hashable
) -> Image.Image:
    """A piece as large as a whole picture, which is not kept."""
    return piece.__wrapped__(drawing, width, height, ground, *details).image


kept_backdrop = cache(backdrop)
