"""The port on which a running bot answers /healthz and /metrics."""

import asyncio
import logging
import math
import os
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Generic, TypeVar

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.app import Bunnybot
from bot.chat.services import Services
from bot.engine.errors import Refusal
from bot.storage.database import DatabaseDown
from bot.storage.versioned import owed_posts

log = logging.getLogger(__name__)


T = TypeVar("T")

PATIENCE = 2
"""Seconds after which a part that has not answered counts as down."""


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
    """How the bot is doing at this moment: which parts are alive, and its figures."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._hears = _Question(self._hears_discord)
        self._saves = _Question(self._can_save)
        self._counts = _Question(self._count)
        self._works = _Question(services.workers.respond)
        self._reaches = _Question(partial(services.gateway.api_responds, PATIENCE * 0.9))
        self._counted: list[Metric] = []
        services.metrics.registry.register(self)

    async def health(self) -> dict[str, bool]:
        """The parts whose failure a restart, or the operator, can mend."""
        questions = (self._hears, self._saves, self._works)
        hears, saves, works = await asyncio.gather(*(each.answer() for each in questions))
        return {
            "gateway": bool(hears),
            "database": bool(saves),
            "scheduler": self._services.scheduler.is_alive,
            "workers": bool(works),
        }

    async def discord(self) -> dict[str, bool | int]:
        """What no restart would mend."""
        found: dict[str, bool | int] = {"discord_api": bool(await self._reaches.answer())}
        if seconds := self._services.gateway.gate.blocked_for:
            found["address_blocked_seconds"] = math.ceil(seconds)
        return found

    async def figures(self) -> bytes:
        """In Prometheus's text format. Those from the database are left out while it is down."""
        self._counted = await self._counts.answer() or []
        return generate_latest(self._services.metrics.registry)

    def collect(self) -> Iterator[Metric]:
        moves = sum(feature.count_moves() for feature in self._services.features)
        yield CounterMetricFamily("bunnybot_moves", "Moves saved", moves)
        yield from self._counted

    def close(self) -> None:
        for question in (self._hears, self._saves, self._works, self._reaches, self._counts):
            question.cancel()

    async def _hears_discord(self) -> bool:
        gateway = self._services.gateway
        shard_ids = self._services.settings.shard_ids or range(gateway.shard_count)
        return all(await asyncio.gather(*map(gateway.answers, shard_ids)))

    async def _can_save(self) -> bool:
        await self._services.outages.try_writing()
        return True

    async def _count(self) -> list[Metric]:
        owed = await owed_posts(self._services.database)
        counted: list[Metric] = [
            GaugeMetricFamily("bunnybot_owed_posts", "Posts still owed to Discord", owed)
        ]
        for feature in self._services.features:
            counted += await feature.figures()
        return counted


@asynccontextmanager
async def health_port(client: Bunnybot) -> AsyncIterator[None]:
    """Enter it before logging in, so that a port in use costs no login."""
    settings, services = client.settings, client.services
    host, port = settings.health_host, settings.health_port
    monitor = Monitor(services)
    runner = web.AppRunner(_site(monitor), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await _listen(runner, host, port)
        yield
    finally:
        await runner.cleanup()
        monitor.close()


async def _listen(runner: web.AppRunner, host: str, port: int | None) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "No such address"
        raise Refusal(
            f"Cannot listen on HEALTH_PORT {port} at HEALTH_HOST {host}: {cause}. "
            "Change them, or stop the program that has the port."
        ) from None
    log.info("Answering /healthz and /metrics on %s, port %d", host, port)


def _site(monitor: Monitor) -> web.Application:
    async def healthz(_: web.Request) -> web.Response:
        parts, api = await asyncio.gather(monitor.health(), monitor.discord())
        # Discord's own outage fails no check, as a restart would not help.
        status = 200 if all(parts.values()) else 503
        return web.json_response(parts | api, status=status)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(
            body=await monitor.figures(), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    site = web.Application()
    site.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    return site
