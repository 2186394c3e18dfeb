"""One of Discord's rate limits, counted in place of discord.py's own `Ratelimit`.

Once its wait is bounded, that class refuses a request whenever the window ends late, even with
requests left in it. It also holds back the answer to a window's last request until the window ends.
"""

import asyncio
import time
from contextlib import suppress

import aiohttp
import discord

LONGEST_WAIT = 30.0
"""Seconds. A request that would wait longer raises `discord.RateLimited` instead."""

IDLE_AFTER = 300.0


class RateBucket:
    """discord.py holds it with `async with` during a request, and shows it each response."""

    def __init__(self) -> None:
        self.remaining = 1
        self._limit = 1  # one request at a time, until Discord has named the limit
        self._under_way = 0
        self._window_ends: float | None = None
        self._used_at = time.monotonic()
        self._queue = asyncio.Lock()
        self._request_ended = asyncio.Event()

    async def __aenter__(self) -> None:
        self._used_at = time.monotonic()
        deadline = self._used_at + LONGEST_WAIT
        async with self._queue:
            while not self._has_room():
                await self._wait_for_room(deadline)
            self._under_way += 1

    async def __aexit__(self, *_: object) -> None:
        self._under_way -= 1
        self._request_ended.set()

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        headers = response.headers
        self._end_window_if_due()
        left = int(headers["X-RateLimit-Remaining"])
        # Responses can overtake each other, so within a window the lowest count is the true one.
        self.remaining = left if self._window_ends is None else min(left, self.remaining)
        self._limit = int(headers.get("X-RateLimit-Limit", 1))
        self._window_ends = time.monotonic() + float(headers.get("X-RateLimit-Reset-After", 0))

    def is_inactive(self) -> bool:
        return not self._under_way and time.monotonic() - self._used_at >= IDLE_AFTER

    def _end_window_if_due(self) -> None:
        if self._window_ends is not None and time.monotonic() >= self._window_ends:
            self.remaining, self._window_ends = self._limit, None

    def _has_room(self) -> bool:
        self._end_window_if_due()
        return self.remaining > self._under_way

    async def _wait_for_room(self, deadline: float) -> None:
        now, window_ends = time.monotonic(), self._window_ends or deadline
        if now >= deadline or (window_ends > deadline and not self._under_way):
            raise discord.RateLimited(max(window_ends - now, 1.0))
        self._request_ended.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(min(window_ends, deadline) - now):
                await self._request_ended.wait()
