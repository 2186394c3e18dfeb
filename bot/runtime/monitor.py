"""How the bot is doing at this moment: which parts are alive, and its figures."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Coroutine, Iterator
from typing import Any, Generic, TypeVar

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.daily.service import Daily
from bot.runtime.gateway import Gateway
from bot.runtime.metrics import Metrics
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import Workers
from bot.storage import census
from bot.storage.database import Database, DatabaseDown
from bot.tables.model import Status
from bot.tables.service import Tables

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 2
"""Seconds after which a part that has not answered counts as down."""
_ASK_API_EVERY = 2
"""Seconds. The question counts against the bot's rate limit."""
FEW_GAMES, RECOUNT_EVERY = 2_000, 300
"""Counting reads every game, so more than a few are counted only once in this many seconds."""


class _Question(Generic[T]):
    """Asked once at a time, however many wait for it, so that a hung part gathers no queue."""

    def __init__(self, ask: Callable[[], Coroutine[Any, Any, T]]) -> None:
        self._ask = ask
        self._task: asyncio.Task[T | None] | None = None

    async def answer(self) -> T | None:
        """None if it fails or takes too long."""
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._try())
        done, _ = await asyncio.wait([self._task], timeout=PATIENCE)
        return done.pop().result() if done else None

    async def _try(self) -> T | None:
        try:
            return await self._ask()
        except DatabaseDown as error:
            log.warning("The database failed a health check: %s", error)
            return None

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()


class Monitor(Collector):
    def __init__(
        self,
        gateway: Gateway,
        shard_ids: Collection[int] | None,
        database: Database,
        scheduler: Scheduler,
        tables: Tables,
        metrics: Metrics,
        workers: Workers | None = None,
        api_responds: Callable[[float], Coroutine[Any, Any, bool]] | None = None,
        daily: Daily | None = None,
    ) -> None:
        self._gateway = gateway
        self._shard_ids = shard_ids
        self._database = database
        self._scheduler = scheduler
        self._tables = tables
        self._registry = metrics.registry
        self._hears = _Question(self._hears_discord)
        self._saves = _Question(self._can_save)
        self._counts = _Question(self._count)
        self._works = _Question((workers or Workers()).respond)
        self._reaches = _Question(self._reaches_api)
        self._api_responds = api_responds
        self._api_responded = False
        self._ask_api_at = 0.0
        self._daily = daily
        self._counted: tuple[int, dict[Status, int]] | None = None
        self._games: dict[Status, int] = {}
        self._count_games_at = 0.0
        self._registry.register(self)

    async def health(self) -> dict[str, bool]:
        """The parts whose failure a restart, or the operator, can mend."""
        questions = (self._hears, self._saves, self._works)
        hears, saves, works = await asyncio.gather(*(each.answer() for each in questions))
        return {
            "gateway": bool(hears),
            "database": bool(saves),
            "scheduler": self._scheduler.is_alive,
            "workers": bool(works),
        }

    async def discord_api(self) -> bool:
        """The last answer stands while a busy bot has no request to spare for the question."""
        await self._reaches.answer()
        return self._api_responded

    async def figures(self) -> bytes:
        """In Prometheus's text format. Those from the database are left out while it is down."""
        self._counted = await self._counts.answer()
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        moves = self._tables.moves_saved + (self._daily.moves_saved if self._daily else 0)
        yield CounterMetricFamily("bunnybot_moves", "Moves saved", moves)
        if self._counted:
            owed, by_status = self._counted
            yield GaugeMetricFamily("bunnybot_owed_posts", "Posts still owed to Discord", owed)
            games = GaugeMetricFamily("bunnybot_games", "Stored games", labels=["status"])
            for status, count in by_status.items():
                games.add_metric([status.value], count)
            yield games

    def close(self) -> None:
        for question in (self._hears, self._saves, self._works, self._reaches, self._counts):
            question.cancel()

    async def _hears_discord(self) -> bool:
        shard_ids = self._shard_ids or range(self._gateway.shard_count)
        return all(await asyncio.gather(*map(self._gateway.answers, shard_ids)))

    async def _reaches_api(self) -> None:
        if self._api_responds and time.monotonic() >= self._ask_api_at:
            self._api_responded = await self._api_responds(PATIENCE * 0.9)
            self._ask_api_at = time.monotonic() + _ASK_API_EVERY

    async def _can_save(self) -> bool:
        await census.try_writing(self._database)
        return True

    async def _count(self) -> tuple[int, dict[Status, int]]:
        owed = await census.owed_posts(self._database)
        if sum(self._games.values()) <= FEW_GAMES or time.monotonic() >= self._count_games_at:
            self._games = await census.games_by_status(self._database)
            self._count_games_at = time.monotonic() + RECOUNT_EVERY
        return owed, self._games
