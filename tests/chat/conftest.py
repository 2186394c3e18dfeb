"""The real bot on the loopback stub, with one server."""

import logging
from types import SimpleNamespace

import pytest

from tests.empty import make_empty
from tests.stub.local import open_local_bot


@pytest.fixture
async def unstarted(sqlite_url, shortcuts, monkeypatch, caplog):
    await make_empty(sqlite_url)
    async with open_local_bot(sqlite_url, monkeypatch) as bot:
        yield bot
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [r.getMessage() for r in records if r.levelno >= logging.ERROR] == []


@pytest.fixture
def home(unstarted):
    """A server that has the bot."""
    guild = unstarted.stub.add_guild()
    ann, bo = guild.add_member("Ann"), guild.add_member("Bo")
    return SimpleNamespace(guild=guild, channel=guild.add_channel(), ann=ann, bo=bo)


@pytest.fixture
async def local(unstarted, home):
    await unstarted.start()
    return unstarted
