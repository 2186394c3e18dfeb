"""A finished picture as a PNG.

Pillow's writer feeds the compressor a row at a time; one call for the whole picture is quicker.
"""

import struct
import zlib

from PIL import Image

from bot.render.paint.palette import palette_bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image) -> bytes:
    """`image` holds entries of the shared palette."""
    width, height = image.size
    # Each row starts with the number of its filter. The blank column is a 0, for none.
    rows = image.crop((-1, 0, width, height)).tobytes()
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", width, height, _BITS, _INDEXED, 0, 0, 0)),
        (b"PLTE", palette_bytes()),
        (b"IDAT", zlib.compress(rows, level=1)),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
