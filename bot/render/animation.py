"""A game's pictures as one looping GIF."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from typing import Any

from PIL import GifImagePlugin, Image

from bot.engine.errors import Refusal
from bot.render.names import Player
from bot.text import phrase, plural

FRAME_MS = 1_400
LAST_FRAME_MS = 6_000
MAX_FRAMES = 256
"""Above the longest legal game: a hop to each space of the longest path."""
NARROWEST = 100
_TRAILER = b";"


def animate(frames: Iterable[bytes], max_bytes: int) -> bytes:
    """A GIF of these PNGs that holds the last one longer, shrunk if need be to `max_bytes`."""
    pictures: list[bytes] = []
    for frame in frames:
        if len(pictures) == MAX_FRAMES:
            raise Refusal(
                plural(
                    "A replay has at most {n} picture.",
                    "A replay has at most {n} pictures.",
                    MAX_FRAMES,
                )
            )
        pictures.append(frame)
    if not pictures:
        raise ValueError("an animation needs a picture")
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
    parts, _ = GifImagePlugin.getheader(_frame(pictures[0], stage, scale), info={"loop": 0})
    for number, png in enumerate(pictures, 1):
        duration = LAST_FRAME_MS if number == len(pictures) else FRAME_MS
        frame = _frame(png, stage, scale)
        parts += GifImagePlugin.getdata(frame, duration=duration, include_color_table=True)
    return b"".join([*parts, _TRAILER])


def _frame(png: bytes, stage: tuple[int, int], scale: float) -> Image.Image:
    """The picture in the middle of the stage, on the colour of its own corner."""
    picture: Image.Image = Image.open(BytesIO(png))
    if picture.mode != "P":
        picture = picture.convert("RGB").quantize()
    frame = Image.new("P", stage, picture.getpixel((0, picture.height - 1)))
    frame.putpalette(picture.getpalette() or [])
    frame.paste(picture, ((stage[0] - picture.width) // 2, (stage[1] - picture.height) // 2))
    if scale == 1:
        return frame
    size = (round(stage[0] * scale), max(1, round(stage[1] * scale)))
    small = frame.convert("RGB").resize(size, Image.Resampling.HAMMING)
    return small.quantize(palette=frame, dither=Image.Dither.NONE)


def animate_views(
    draw: Callable[[Any, Sequence[Player], str], bytes],
    frames: Sequence[tuple[Any, Sequence[Player]]],
    language: str,
    limit: int,
) -> bytes:
    """The same from a game's views, each with its players."""
    return animate((draw(view, players, language) for view, players in frames), limit)
