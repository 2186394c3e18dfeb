"""What `make test` leaves out to be quick. With TEST_ALL=1, as in `.ci/run`, nothing is."""

import asyncio
import os
from hashlib import sha256
from types import SimpleNamespace

from PIL import Image

from bot.games import GAMES
from bot.render.paint.png import encode

TEST_ALL = os.environ.get("TEST_ALL") == "1"


def _fingerprint(view, players, language="en"):
    """A few pixels, which still differ wherever the real pictures would."""
    digest = sha256(repr((view, players, language)).encode()).digest()
    return encode(Image.frombytes("P", (8, 4), digest))


def skip_what_few_tests_look_at(monkeypatch):
    """Drawing boards is half of a played game, and translating commands half of a start."""
    monkeypatch.setattr("bot.app.CatalogueTranslator", lambda: None)
    for game in GAMES.values():
        monkeypatch.setitem(vars(game), "draw", _fingerprint)


async def _at_once(work):
    await asyncio.sleep(0)
    return work()


def query_without_threads(monkeypatch):
    """For SimCord, which overlaps nothing anyway, and takes longer over a thread than a query."""
    inline = SimpleNamespace(**vars(asyncio) | {"to_thread": _at_once})
    monkeypatch.setattr("bot.storage.database.asyncio", inline)
