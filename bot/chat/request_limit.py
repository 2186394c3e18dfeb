"""How fast the bot calls Discord."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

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
