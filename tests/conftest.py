import logging

import pytest

from bot.config import Settings
from tests.club import open_club


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch, tmp_path):
    """A developer's own token and database never reach a test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr("bot.config.ENV_FILE", tmp_path / ".env")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture
async def club(sqlite_url, caplog, request):
    async with open_club(sqlite_url, operator_contact="bunnies@example.org") as club:
        yield club
    if not request.node.get_closest_marker("logs_errors"):
        records = [*caplog.get_records("setup"), *caplog.get_records("call")]
        assert [r.getMessage() for r in records if r.levelno >= logging.ERROR] == []
