"""What `make test` leaves out to be quick. With TEST_ALL=1, as in `.ci/run`, nothing is."""

import asyncio
import os
from dataclasses import replace
from functools import cache
from hashlib import sha256
from io import BytesIO

import pytest
from babel.messages.pofile import read_po
from PIL import Image

from bot.games import GAMES
from bot.render.paint.sheet import encode
from bot.storage.database import _ENGINE_OPTIONS, _PRAGMAS

TEST_ALL = os.environ.get("TEST_ALL") == "1"


def first(count, cases):
    """For cases that are much alike: only TEST_ALL runs more than `count` of them."""
    return list(cases) if TEST_ALL else list(cases)[:count]


either_stop = pytest.mark.parametrize(
    "crash", first(1, [pytest.param(True, id="crash"), pytest.param(False, id="clean")])
)


def _fingerprint(view, players, language="en"):
    """A few pixels, which still differ wherever the real pictures would."""
    digest = sha256(repr((view, players, language)).encode()).digest()
    return encode(Image.frombytes("P", (8, 4), digest))


def skip_what_few_tests_look_at(monkeypatch):
    """Drawing boards, translating commands, syncing the disk and long thought: all are slow."""
    monkeypatch.setattr("bot.opponents.drops.player.GUESSES", 2)
    monkeypatch.setattr("bot.app.CatalogueTranslator", lambda: None)
    monkeypatch.setattr("bot.storage.database._PRAGMAS", (*_PRAGMAS, "synchronous=OFF"))
    for name, game in GAMES.items():
        monkeypatch.setitem(GAMES, name, replace(game, draw=_fingerprint))


async def _at_once(_thread, work):
    await asyncio.sleep(0)
    return work()


def query_without_threads(monkeypatch):
    """For SimCord, which overlaps nothing anyway, and takes longer over a thread than a query."""
    monkeypatch.setattr("bot.storage.database._off_the_loop", _at_once)


class _CompiledSql(dict):
    """SQLAlchemy's keys begin with one engine's dialect. These hold for any engine of its kind."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


_SHARING = {"execution_options": {"compiled_cache": _CompiledSql()}}


def compile_sql_once(monkeypatch):
    """Each test has its own engine, which would spend a third of its start on compiling."""
    monkeypatch.setattr("bot.storage.database._ENGINE_OPTIONS", _ENGINE_OPTIONS | _SHARING)


@cache
def _parsed(content):
    return read_po(BytesIO(content))


def parse_catalogues_once(monkeypatch):
    """A test that adds a language makes the bot forget the others, which are slow to parse."""
    monkeypatch.setattr("bot.text.catalogues.read_po", lambda file: _parsed(file.read()))
