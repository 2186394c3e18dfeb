"""Every use of the private parts of discord.py and aiohttp.

`tests/chat/test_internals.py` runs each of them on a real client, and fails when a library changes.
"""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import aiohttp
import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route, handle_message_parameters

from bot.chat.rate_limits import LONGEST_WAIT, Gate, RateBucket

REQUEST_TIMEOUT = 10.0
"""Seconds. A retry must come while Discord still remembers the first try's nonce."""

SWEEP_EVERY = 30.0
PROBE_EVERY = 1.0
"""Discord disconnects a shard that sends more than 120 frames in a minute."""


@dataclass
class _Contact:
    """Whether one websocket has heard Discord since we last asked."""

    probed_at: float = -math.inf
    heard: asyncio.Event = field(default_factory=asyncio.Event)


_contacts: WeakKeyDictionary[DiscordWebSocket, _Contact] = WeakKeyDictionary()


def use_api_base(base: str) -> None:
    """Send all requests to another server than Discord's. Call it before logging in."""
    Route.BASE = base.rstrip("/")


async def use_gateway_of(client: discord.Client) -> None:
    """Otherwise discord.py dials its built-in address, at first or after a failed resume."""
    _, gateway, _ = await client.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def tune_requests(client: discord.Client, gate: Gate, watch: aiohttp.ClientMiddlewareType) -> None:
    """Bound every wait for Discord, and start noting when it is heard. For `setup_hook`."""
    if is_simulated(client):
        return
    # Interactions answer through the same session. A websocket is bound only while it opens.
    _session(client)._timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT)
    _session(client)._middlewares = (watch,)  # `http_trace` is public, but slower
    _use_our_buckets(client.http)
    client.http._global_over = gate  # type: ignore[assignment]
    DiscordWebSocket.log_receive = _note_heard  # type: ignore[method-assign]


def _session(client: discord.Client) -> Any:
    return client.http._HTTPClient__session  # type: ignore[attr-defined]


def is_simulated(client: discord.Client) -> bool:
    """SimCord has no network, and so no session."""
    return _session(client) is None


def _use_our_buckets(http: HTTPClient) -> None:
    swept_at = time.monotonic()

    def bucket_for(key: str) -> Any:
        nonlocal swept_at
        # discord.py would go through all buckets for each channel that is new to it. With
        # thousands of busy channels that costs more than drawing the board.
        if time.monotonic() - swept_at >= SWEEP_EVERY:
            swept_at = time.monotonic()
            http._try_clear_expired_ratelimits()
        if key not in http._buckets:
            http._buckets[key] = RateBucket()  # type: ignore[assignment]
        return http._buckets[key]

    http._buckets.clear()
    http.get_ratelimit = bucket_for  # type: ignore[method-assign]
    http.max_ratelimit_timeout = LONGEST_WAIT  # now only for the wait that a 429 asks for


def _note_heard(socket: DiscordWebSocket, _frame: object) -> None:
    if socket not in _contacts:
        _contacts[socket] = _Contact()
    _contacts[socket].heard.set()


def _socket(client: discord.Client, shard_id: int) -> DiscordWebSocket | None:
    """A shard keeps its old socket until a new one has been greeted."""
    try:
        return client._get_websocket(shard_id=shard_id)
    except KeyError:
        return None


async def answers(client: discord.Client, shard_id: int, within: float = 5.0) -> bool:
    """Whether Discord is heard after a heartbeat. Calls within one second share a heartbeat."""
    socket = _socket(client, shard_id)
    if is_simulated(client):
        return socket is None or socket.open
    if not (socket and socket.open and socket._keep_alive):
        return False
    contact = _contacts[socket]
    with suppress(discord.ConnectionClosed, aiohttp.ClientError, OSError):
        async with asyncio.timeout(within):
            if time.monotonic() - contact.probed_at >= PROBE_EVERY:
                contact.probed_at = time.monotonic()
                contact.heard.clear()
                # Or discord.py would time the answer from its own heartbeat, and warn of a lag.
                socket._keep_alive._last_send = time.perf_counter()
                await socket.send_heartbeat(socket._keep_alive.beat())
            return await contact.heard.wait()
    return False


class ReadyView(discord.ui.View):
    """Rows of components as Discord takes them, as discord.py's own items are slow to build."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # so that it is never kept in memory. Presses are routed by their id alone.

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


async def send(client: discord.Client, channel_id: int, silent: bool = False, **parts: Any) -> int:
    """A channel's `send`, without building a whole Message from the answer just for its id."""
    flags = discord.MessageFlags(suppress_notifications=silent)
    parts |= {"flags": flags, "previous_allowed_mentions": client.allowed_mentions}
    with handle_message_parameters(**parts) as params:
        return int((await client.http.send_message(channel_id, params=params))["id"])


def installs_behind(interaction: discord.Interaction) -> app_commands.AppInstallationType:
    """The installs that allow an interaction.

    discord.py's own checks miss a user install unless the installer has pressed, and a server's
    install in the bot's DM.
    """
    owners = interaction._integration_owners
    return app_commands.AppInstallationType(guild=0 in owners, user=1 in owners)


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """What `tree.sync` would send."""
    if translator := tree.translator:
        return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    return [command.to_dict(tree) for command in tree.get_commands()]


async def fetch_commands(client: discord.Client) -> list[dict[str, Any]]:
    """With their translations, for which discord.py never asks."""
    return await _request_commands(client, "GET", params={"with_localizations": "true"})


async def replace_commands(
    client: discord.Client, payloads: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    return await _request_commands(client, "PUT", json=payloads)


async def _request_commands(
    client: discord.Client, method: str, **parts: Any
) -> list[dict[str, Any]]:
    path = "/applications/{application_id}/commands"
    route = Route(method, path, application_id=client.application_id)
    return list(await client.http.request(route, **parts))
