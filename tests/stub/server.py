"""The HTTP server: every request's way through the token check, limits and faults."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

from tests.stub.errors import ApiError
from tests.stub.faults import Blocked, Dropped
from tests.stub.lengths import FILE_SIZE
from tests.stub.routes import ROUTES
from tests.stub.sockets import reset
from tests.stub.uploads import read_body

API = "/api/v10"


@dataclass(slots=True)
class Request:
    """A line in the stub's log."""

    route: str
    counted: bool  # against the bot's 50 a second
    channel_id: int | None
    token: str  # which process asked; empty on an interaction's routes
    to_channel: bool  # its path begins with /channels, which a user install cannot use
    status: int | None = None  # None until it is answered, and for good if it is dropped
    code: int = 0
    acted: bool = False


class Call(NamedTuple):
    path: Mapping
    query: Mapping
    body: dict | list
    uploads: dict


class Server:
    def __init__(self, stub):
        self._stub = stub
        self._gaps = []
        app = web.Application(client_max_size=10 * FILE_SIZE)
        app.router.add_get("/gateway", stub.gateway.serve)
        for name, route in ROUTES.items():
            app.router.add_route(
                route.method, API + route.path, functools.partial(self._serve, name)
            )
        app.router.add_route("*", "/{unknown:.*}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)

    async def start(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()
        # A bot shrugs off a 404 or a 500, so a gap in the stub could pass for Discord's doing.
        if self._gaps:
            raise ExceptionGroup("The stub could not serve some requests", self._gaps[:10])

    async def _unknown(self, http):
        self._gaps.append(NotImplementedError(f"No route for {http.method} {http.path}"))
        return _answer(404, {"code": 0, "message": "404: Not Found"}, {})

    async def _serve(self, name, http):
        stub, route, path = self._stub, ROUTES[name], http.match_info
        token = http.headers.get("Authorization", "").removeprefix("Bot ")
        request = Request(name, route.counted, self._channel_id(path), token, "channel" in path)
        headers = {}
        try:
            await stub.network.carry(http)
            stub.requests.append(request)
            # Read first: Discord still acts on a whole request whose sender has since died.
            call = Call(path, http.query, *await read_body(http, stub.keep_uploads))
            await stub.faults.strike(request, after=False)
            channel = stub.world.channels.get(request.channel_id)
            if channel and channel.guild and channel.guild.unavailable:
                raise ApiError(status=503)
            if route.counted:
                if token not in stub.tokens:
                    raise ApiError(status=401, message="401: Unauthorized")
                headers = stub.limiter.admit(name, path.get("channel") or path.get("guild"))
            body = route.act(stub, call)
            request.acted = True
            await stub.faults.strike(request, after=True)
            request.status = 204 if body is None else 200
        except ApiError as error:
            request.status, request.code = error.status, error.code
            body, headers = error.body, headers | error.headers
        except Blocked as block:
            request.status = 429
            return web.Response(
                status=429,
                text="<html>You are being rate limited (Error 1015)</html>",
                content_type="text/html",
                headers={"Retry-After": str(block)},
            )
        except (Dropped, ConnectionError, HttpProcessingError):
            reset(http.transport)
            return web.Response()
        except Exception as error:
            self._gaps.append(error)
            raise
        await stub.network.working()
        return _answer(request.status, body, headers)

    def _channel_id(self, path):
        if interaction := self._stub.interactions.get(path.get("token")):
            return interaction.channel.id
        return int(path["channel"]) if "channel" in path else None


def _answer(status, body, headers):
    # discord.py takes a 429 without Via for a Cloudflare ban, and JSON with a charset for text.
    headers = headers | {"Via": "1.1 google"}
    if body is None:
        return web.Response(status=status, headers=headers)
    data = json.dumps(body).encode()
    return web.Response(status=status, body=data, content_type="application/json", headers=headers)
