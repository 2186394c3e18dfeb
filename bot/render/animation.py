"""A game's pictures as one looping GIF."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from PIL import GifImagePlugin, Image, ImageChops

from bot.engine.errors import Refusal
from bot.render.names import Players
from bot.render.paint.palette import colours, palette_bytes, to_palette
from bot.render.paint.sheet import decode
from bot.text import phrase, plural

FRAME_MS = 1_400
LAST_FRAME_MS = 6_000
MAX_FRAMES = 256
"""Above the longest legal game: a hop to each space of the longest path."""
NARROWEST = 100
_TRAILER = b";"
_LAID_OVER = 1
_IF_SAME = [255] + [0] * 255


def animate(frames: Iterable[bytes], max_bytes: int) -> bytes:
    """A GIF of these sheets that holds the last one longer, shrunk if need be to `max_bytes`."""
    pictures = list(islice(frames, MAX_FRAMES + 1))
    if len(pictures) > MAX_FRAMES:
        raise Refusal(
            plural(
                "A replay has at most {n} picture.",
                "A replay has at most {n} pictures.",
                MAX_FRAMES,
            )
        )
    widths, heights = zip(*(Image.open(BytesIO(png)).size for png in pictures), strict=True)
    stage, scale = (max(widths), max(heights)), 1.0
    while len(gif := _gif(pictures, stage, scale)) > max_bytes:
        # Outlines fill most of the file, so it shrinks more slowly than the area does.
        scale *= min(0.85, (max_bytes / len(gif)) ** 0.7)
        if stage[0] * scale < NARROWEST:
            raise Refusal(phrase("This replay is too large to upload here."))
    return gif


def _gif(pictures: Sequence[bytes], stage: tuple[int, int], scale: float) -> bytes:
    """Frame by frame, since Pillow's `save` would hold a megabyte for each until the last."""
    parts: list[bytes] = []
    before, clear = None, len(colours())
    for number, png in enumerate(pictures, 1):
        frame = _frame(png, stage, scale)
        if before is None:
            frame.putpalette(palette_bytes() + bytes(3))  # one more entry, for what is clear
            parts += GifImagePlugin.getheader(frame, info={"loop": 0})[0]
        news, corner = (frame, (0, 0)) if before is None else _changes(before, frame, clear)
        duration = LAST_FRAME_MS if number == len(pictures) else FRAME_MS
        parts += GifImagePlugin.getdata(
            news, corner, duration=duration, transparency=clear, disposal=_LAID_OVER
        )
        before = frame
    return b"".join([*parts, _TRAILER])


def _changes(
    before: Image.Image, after: Image.Image, clear: int
) -> tuple[Image.Image, tuple[int, int]]:
    """Only what differs, and its corner. That is a seventh of the bytes, and far quicker."""
    difference = ImageChops.subtract_modulo(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    news = after.crop(box)
    news.paste(clear, mask=difference.crop(box).point(_IF_SAME, "1"))
    return news, box[:2]


def _frame(png: bytes, stage: tuple[int, int], scale: float) -> Image.Image:
    """The picture in the middle of the stage, on the colour of its own corner."""
    frame = picture = decode(png)
    if picture.size != stage:
        frame = Image.new("P", stage, picture.getpixel((0, picture.height - 1)))
        frame.paste(picture, ((stage[0] - picture.width) // 2, (stage[1] - picture.height) // 2))
    if scale == 1:
        return frame
    frame.putpalette(palette_bytes())
    size = (round(stage[0] * scale), max(1, round(stage[1] * scale)))
    return to_palette(frame.convert("RGB").resize(size, Image.Resampling.HAMMING))


def animate_views(
    draw: Callable[[Any, Players, str], bytes],
    frames: Sequence[tuple[Any, Players]],
    language: str,
    limit: int,
) -> bytes:
    """The same from a game's views, each with its players."""
    return animate((draw(view, players, language) for view, players in frames), limit)
