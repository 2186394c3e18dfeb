"""The sheet on which a picture is pasted together, and its PNG."""

import struct
from collections.abc import Hashable
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

from bot.render.paint.palette import INK, Rgb, index, palette_bytes
from bot.render.paint.sprites import Drawing, Sprite, icon
from bot.render.paint.text import lettering
from bot.text import translate
from bot.text.catalogues import ENGLISH

WIDTH = 1100
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def cells(self, across: int, down: int) -> list["Box"]:
        """Row by row."""
        width, height = self.width // across, self.height // down
        return [
            Box(self.left + column * width, self.top + row * height, width, height)
            for row in range(down)
            for column in range(across)
        ]


class Sheet:
    """A copy of a backdrop of any size, on which any Text is written in `language`."""

    def __init__(self, backdrop: Image.Image, language: str = ENGLISH) -> None:
        self.image, self.language = backdrop.copy(), language
        self.width, self.height = backdrop.size

    def paste(self, sprite: Sprite, left: float, top: float) -> None:
        self.image.paste(sprite.image, (int(left), int(top)), sprite.mask)

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        """Paste a sprite by its middle."""
        width, height = sprite.image.size
        self.paste(sprite, x - width // 2, y - height // 2)

    def icon(
        self, drawing: Drawing, x: float, y: float, width: int, on: Rgb, *details: Hashable
    ) -> None:
        self.put(icon(drawing, width, on, *details), x, y)

    def bar(self, left: int, top: int, width: int, height: int, colour: Rgb) -> None:
        self.image.paste(index(colour), (left, top, left + width, top + height))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        on: Rgb,
        *,
        room: int = WIDTH,
        align: float = CENTRE,
        ink: Rgb = INK,
    ) -> int:
        """Write one line with its middle at height `y`, and return its width."""
        sprite = lettering(translate(text, self.language), size, room, ink, on)
        width, height = sprite.image.size
        self.paste(sprite, x - int(width * align), y - height // 2)
        return width

    def png(self) -> bytes:
        return encode(self.image)


_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image) -> bytes:
    """`image`, which holds entries of the shared palette, as a PNG.

    Compressing is the dearest part of a move. ISA-L, given the whole picture, is far quicker
    than Pillow's writer, which feeds its compressor a row at a time.
    """
    width, height = image.size
    # Each row starts with the number of its filter: a 0, for none, which pads the row before.
    rows = memoryview(image.tobytes("raw", "P", width + 1))[:-1]
    packer = isal_zlib.compressobj(1)
    packed = b"".join((packer.compress(b"\0"), packer.compress(rows), packer.flush()))
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", width, height, _BITS, _INDEXED, 0, 0, 0)),
        (b"PLTE", palette_bytes()),
        (b"IDAT", packed),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks)


def decode(png: bytes) -> Image.Image:
    """The entries that `encode` was given, without their palette. Pillow is far slower here too."""
    width, height = struct.unpack_from(">II", png, png.index(b"IHDR") + 4)
    rows = isal_zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :])
    return Image.frombytes("P", (width, height), rows[1:] + b"\0", "raw", "P", width + 1)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
    )
