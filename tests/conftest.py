import gc
import logging
import os

import pytest
from discord.webhook.async_ import async_context

from bot.chat.acknowledgement import Link
from bot.config import Settings
from tests.chance import CHANCE, SEED
from tests.server import open_server
from tests.shortcuts import (
    TEST_ALL,
    compile_sql_once,
    parse_catalogues_once,
    query_without_threads,
    skip_what_few_tests_look_at,
)


def pytest_report_header():
    return f"TEST_SEED={SEED}"


def pytest_collection_modifyitems(config, items):
    if not (TEST_ALL or "SOAK" in os.environ):
        thorough = [item for item in items if item.get_closest_marker("thorough")]
        config.hook.pytest_deselected(items=thorough)
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def pytest_collection_finish():
    """Spares the garbage collector from walking over every module again and again."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(autouse=True)
def seeded_deals(request):
    """Deals, first seats and so the computer's moves are the same whichever tests run."""
    print(f"TEST_SEED={SEED}")
    CHANCE.seed(f"{SEED}:{request.node.name}")


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch, tmp_path_factory):
    """A developer's own token and database never reach a test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr("bot.config.ENV_FILE", tmp_path_factory.getbasetemp() / ".env")


@pytest.fixture
def own_env_file(monkeypatch, tmp_path):
    """For a test that writes `config.ENV_FILE`."""
    monkeypatch.setattr("bot.config.ENV_FILE", tmp_path / ".env")


@pytest.fixture(autouse=True)
def shared_work(monkeypatch):
    if not TEST_ALL:
        compile_sql_once(monkeypatch)
        parse_catalogues_once(monkeypatch)


@pytest.fixture(autouse=True)
def own_webhook_adapter():
    """After an error in a teardown SimCord's would stay, and fail every later test on the stub."""
    token = async_context.set(async_context.get())
    yield
    async_context.reset(token)


@pytest.fixture
def shortcuts(monkeypatch, request):
    if not (TEST_ALL or request.node.get_closest_marker("no_shortcuts")):
        skip_what_few_tests_look_at(monkeypatch)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture
def quick_par(monkeypatch):
    """tests/daily/test_game.py has the real five games."""
    monkeypatch.setattr("bot.daily.rules.PAR_GAMES", 1)


@pytest.fixture
async def server(sqlite_url, shortcuts, caplog, request, monkeypatch):
    if not TEST_ALL:
        query_without_threads(monkeypatch)
    # On a busy machine these would run out in real time, which moves SimCord's clock.
    for wait in ("hold", "slow"):
        monkeypatch.setattr(Link, wait, 60)
    async with open_server(sqlite_url, operator_contact="bunnies@example.org") as server:
        yield server
    if not request.node.get_closest_marker("logs_errors"):
        records = [*caplog.get_records("setup"), *caplog.get_records("call")]
        assert [r.getMessage() for r in records if r.levelno >= logging.ERROR] == []
