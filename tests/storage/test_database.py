"""Connections: what a commit promises, and what happens when they are lost."""

import asyncio

import pytest
import sqlalchemy as sa

from bot.storage.database import Database, DatabaseDown
from tests.postgres import needs_postgres, shared_server
from tests.storage.proxy import Proxy

FULL = 2
EAT = sa.text("UPDATE pantry SET carrots = carrots - 1")
COUNT = sa.text("SELECT carrots FROM pantry")


async def test_sqlite_commits_only_what_would_outlast_a_power_cut(sqlite_url):
    database = Database(sqlite_url)
    [(synchronous,)] = await database.read(sa.text("PRAGMA synchronous"))
    await database.close()
    assert synchronous >= FULL


@pytest.fixture
async def proxy():
    async with Proxy(shared_server().port) as proxy:
        yield proxy


@pytest.fixture
async def remote(proxy, monkeypatch):
    """A database behind the proxy, with every connection of its pool open."""
    monkeypatch.setattr("bot.storage.database.PING_PATIENCE", 0.2)
    server = shared_server()
    database = Database(server.new_database().replace(f":{server.port}/", f":{proxy.port}/"))
    await database.write(sa.text("CREATE TABLE pantry AS SELECT 9 AS carrots"))
    await asyncio.gather(*(database.read(sa.text("SELECT pg_sleep(0.1)")) for _ in range(5)))
    yield database
    await asyncio.wait_for(database.close(), 5)


@needs_postgres
async def test_every_call_works_after_connections_are_lost_silently(remote, proxy):
    proxy.lose_connections()
    assert await asyncio.gather(*(remote.read(COUNT) for _ in range(5))) == [[(9,)]] * 5
    proxy.lose_connections()
    assert await remote.write(EAT) == 1
    proxy.lose_connections()
    await remote.run(lambda connection: connection.execute(EAT), atomic=True)
    assert await remote.read(COUNT) == [(7,)]


@needs_postgres
async def test_closing_does_not_wait_for_lost_connections(remote, proxy):
    proxy.lose_connections()
    await asyncio.wait_for(remote.close(), 5)
    assert remote.engine.pool.checkedin() == 0


@needs_postgres
async def test_a_transaction_that_is_cut_off_gives_up_its_locks(remote, proxy, monkeypatch):
    def eat(connection):
        connection.execute(EAT)
        proxy.lose_connections()

    with monkeypatch.context() as patch, pytest.raises(DatabaseDown):
        patch.setattr("bot.storage.database.PATIENCE", 1)
        await remote.run(eat, atomic=True)
    await remote.write(EAT)
    assert await remote.read(COUNT) == [(8,)]
