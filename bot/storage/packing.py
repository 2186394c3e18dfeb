"""Deals and decks as compressed JSON: a seventh of the size, and not read by a passing glance."""

import json
import zlib

from bot.engine.errors import BadData
from bot.engine.fields import expect
from bot.engine.protocol import Json


def pack(data: Json) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Json:
    try:
        return expect(json.loads(zlib.decompress(packed)), dict, "the stored data")
    except (zlib.error, TypeError, ValueError):
        raise BadData("the stored data is damaged") from None
