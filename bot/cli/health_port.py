"""The port on which a running bot answers /healthz and /metrics."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import TraceConfig, TraceRequestEndParams, web
from prometheus_client import CONTENT_TYPE_LATEST

from bot.app import Bunnybot
from bot.chat.gateway import ClientGateway
from bot.daily.service import Daily
from bot.engine.errors import Refusal
from bot.runtime.metrics import Metrics
from bot.runtime.monitor import Monitor
from bot.tables.service import Tables

log = logging.getLogger(__name__)


@asynccontextmanager
async def health_port(client: Bunnybot) -> AsyncIterator[None]:
    """Enter it before logging in, so that a port in use costs no login."""
    settings, services = client.settings, client.services
    host, port = settings.health_host, settings.health_port
    client.http.http_trace = _counting_429s(services.metrics)
    monitor = Monitor(
        ClientGateway(client),
        settings.shard_ids,
        services.database,
        services.scheduler,
        services[Tables],
        services.metrics,
        services.workers,
        services.api.responds,
        services[Daily],
    )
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
        parts, api = await asyncio.gather(monitor.health(), monitor.discord_api())
        # Discord's own outage fails no check, as a restart would not help.
        status = 200 if all(parts.values()) else 503
        return web.json_response(parts | {"discord_api": api}, status=status)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(
            body=await monitor.figures(), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    site = web.Application()
    site.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    return site


def _counting_429s(metrics: Metrics) -> TraceConfig:
    """discord.py waits and tries again by itself, so only its session sees them all."""

    async def note(_session: object, _context: object, request: TraceRequestEndParams) -> None:
        if request.response.status == 429:
            metrics.rate_limited.inc()

    trace = TraceConfig()
    trace.on_request_end.append(note)
    return trace
