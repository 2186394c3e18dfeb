import pytest

from bot.storage.database import Database
from tests.empty import make_empty
from tests.postgres import database_url  # noqa: F401
from tests.storage.databases import next_release  # noqa: F401


@pytest.fixture
async def database(database_url):  # noqa: F811
    database = Database(database_url)
    await make_empty(database_url)
    yield database
    await database.close()
