"""How fast the bot calls Discord: on each route, and in all."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord

from bot.text.english import counted

LONGEST_WAIT = 30.0
"""Seconds. A request that would wait longer raises `discord.RateLimited` instead."""

IDLE_AFTER = 300.0
_LONGEST_BLOCK = 86_400.0


class RateBucket:
    """One route's limit. discord.py holds it during a request, and shows it each response.

    It stands in for discord.py's own `Ratelimit`. Once its wait is bounded, that class refuses a
    request whenever the window ends late, even with requests left in it. It also holds back the
    answer to a window's last request until the window ends.
    """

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


def block_in(status: int, headers: Mapping[str, str]) -> float | None:
    """For how many seconds this machine's address is blocked. Discord's own answers have `Via`."""
    if status != 429 or "Via" in headers:
        return None
    try:
        return min(float(headers["Retry-After"]), _LONGEST_BLOCK)
    except (KeyError, ValueError):
        return LONGEST_WAIT


def explain_block(seconds: float) -> str:
    return (
        "Discord has blocked this machine's address for the next "
        f"{counted(math.ceil(seconds / 60), 'minute')}. Wait, or move to an address that no "
        "other bot shares."
    )


class Gate:
    """Every request of the bot waits here while Discord wants none.

    It stands in for an `Event` of discord.py's, which only the request that met the limit opens
    again, and so nobody does if that one is cancelled. This one opens by the clock.
    """

    def __init__(self) -> None:
        self.opens_at = self.blocked_until = 0.0

    @property
    def blocked_for(self) -> float:
        return max(0, self.blocked_until - time.monotonic())

    @property
    def closed_for(self) -> float:
        return max(self.blocked_for, self.opens_at - time.monotonic())

    async def note_limit(self, response: aiohttp.ClientResponse) -> None:
        if (seconds := block_in(response.status, response.headers)) is not None:
            self.blocked_until = time.monotonic() + seconds
        elif "X-RateLimit-Global" in response.headers:
            # Not the header, which is rounded up to a second: fifty boards could go out in that.
            seconds = (await response.json())["retry_after"]
            self.opens_at = time.monotonic() + min(seconds, _LONGEST_BLOCK)

    def is_set(self) -> bool:
        return not self.closed_for

    async def wait(self) -> None:
        if self.blocked_for or self.closed_for > LONGEST_WAIT:
            raise discord.RateLimited(self.closed_for)
        await asyncio.sleep(self.closed_for)

    def clear(self) -> None:
        """`note_limit` has closed it already."""

    def set(self) -> None:
        """It opens by itself."""


REQUESTS_A_SECOND = 50
_LONGEST_TURN = 2.0
"""Seconds. A request that hangs has long been counted, and must not keep others waiting."""
_RESERVE = 3
"""Turns that background work leaves free."""


class RequestLimit:
    """Keeps counted requests within this process's share of Discord's limit for the bot.

    A request's turn comes round again a second after Discord saw it, which is judged from its
    answer. Counting from its start lets delayed requests bunch up, and one 429 then breeds more.
    """

    def __init__(self, share: float) -> None:
        self._size = max(1, int(REQUESTS_A_SECOND * share))
        self._turns: asyncio.Queue[float] = asyncio.Queue()
        for _ in range(self._size):
            self._turns.put_nowait(0)
        self._wanted: deque[float] = deque(maxlen=self._size)
        """When the latest turns were asked for."""
        self._background = asyncio.Lock()
        self._round_trip = 1.0
        """The quickest seen."""

    async def make_way(self) -> None:
        """Let work that can wait go ahead evenly, and only with the turns that games leave over."""
        async with self._background:
            for _ in range(self._size):  # at the most, so that it never quite starves
                await asyncio.sleep(1 / self._size)
                a_second_ago = time.perf_counter() - 1
                if sum(at > a_second_ago for at in self._wanted) < self._size - _RESERVE:
                    return

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self._wanted.append(time.perf_counter())
        comes_at, holding = await self._turns.get(), True

        def hand_on() -> None:
            nonlocal holding
            if holding:
                holding = False
                self._turns.put_nowait(time.perf_counter() + 1 - self._round_trip)

        wait = max(0.0, comes_at - time.perf_counter())
        at_the_latest = asyncio.get_running_loop().call_later(wait + _LONGEST_TURN, hand_on)
        try:
            if wait:
                await asyncio.sleep(wait)
            began = time.perf_counter()
            yield
            self._round_trip = min(self._round_trip, time.perf_counter() - began)
        finally:
            at_the_latest.cancel()
            hand_on()
