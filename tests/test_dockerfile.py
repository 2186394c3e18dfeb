"""The image's health check, as the Dockerfile gives it."""

import asyncio
import json
import re
import sys
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

DOCKERFILE = (Path(__file__).parents[1] / "Dockerfile").read_text()


def answering(status):
    async def answer(request):
        return web.Response(status=status)

    return RawTestServer(answer)


@pytest.mark.parametrize(("status", "proxy_status", "code"), [(200, 502, 0), (503, 200, 1)])
async def test_the_health_check_asks_the_bot_and_not_the_hosts_proxy(status, proxy_status, code):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", DOCKERFILE)[1])
    async with answering(status) as bot, answering(proxy_status) as proxy:
        env = {"HEALTH_PORT": str(bot.port), "HTTP_PROXY": str(proxy.make_url(""))}
        check = await asyncio.create_subprocess_exec(sys.executable, *arguments, env=env)
        assert await check.wait() == code
