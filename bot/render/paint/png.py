"""A finished picture as a PNG.

Compressing is the dearest part of a move. ISA-L, given the whole picture, is far quicker
than Pillow's writer, which feeds its compressor a row at a time.
"""

import struct

from isal import isal_zlib
from PIL import Image

from bot.render.paint.palette import palette_bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image) -> bytes:
    """`image` holds entries of the shared palette."""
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


def _chunk(kind: bytes, data: bytes) -> bytes:
    return (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
    )
