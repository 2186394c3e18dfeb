"""The daily deal on a real database."""

import pytest

from bot.storage.database import Database
from tests.daily.world import World
from tests.empty import make_empty
from tests.postgres import database_url  # noqa: F401


@pytest.fixture
async def world(database_url, monkeypatch):  # noqa: F811
    """`hard` is slow, so the first legal move stands in for it. test_game.py has the real par."""

    def first_line(view, level, guesses):
        world.thoughts += 1
        return view.legal_moves()[0]

    monkeypatch.setattr("bot.daily.service.choose_line", first_line)
    world = World(Database(database_url))
    world.thoughts = 0
    await make_empty(database_url)
    yield world
    await world.workers.close()
    await world.database.close()
