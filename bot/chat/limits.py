"""How much the bot takes from one person and from everyone, and how fast it calls Discord."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime

from bot.engine.errors import Refusal

BURST = 80
"""Commands and presses that one person may make at once. One more comes free each second."""
EARNED_BY_PLAY = 5
MOST_EACH = 10
MOST_IN_ALL = 250
"""Commands and presses in hand at one time."""
REMEMBERED = 5_000
REQUESTS_A_SECOND = 50


class Door:
    """Lets interactions in, or refuses them before they cost anything."""

    def __init__(self) -> None:
        self._spent: OrderedDict[int, tuple[float, datetime]] = OrderedDict()
        self._inside: Counter[int] = Counter()
        self._crowd = 0

    def _spend(self, user_id: int, now: datetime, cost: int) -> bool:
        spent, then = self._spent.pop(user_id, (0.0, now))
        spent = max(0.0, spent - max(0.0, (now - then).total_seconds()))
        allowed = spent + cost <= BURST
        self._spent[user_id] = (spent + cost * allowed, now)
        if len(self._spent) > REMEMBERED:
            self._spent.popitem(last=False)
        return allowed

    def reward(self, user_id: int, now: datetime) -> None:
        """Someone who moves a game on is playing, not flooding."""
        self._spend(user_id, now, -EARNED_BY_PLAY)

    @contextmanager
    def admit(self, user_id: int, now: datetime) -> Iterator[None]:
        if self._inside[user_id] >= MOST_EACH or not self._spend(user_id, now, 1):
            raise Refusal("Slow down a little: that is too many commands. Wait a few seconds.")
        if self._crowd >= MOST_IN_ALL:
            raise Refusal("I am very busy right now, so nothing was done. Try again in a moment.")
        self._inside[user_id] += 1
        self._crowd += 1
        try:
            yield
        finally:
            self._crowd -= 1
            self._inside[user_id] -= 1
            if not self._inside[user_id]:
                del self._inside[user_id]


class Pacer:
    """Keeps counted requests within this process's share of Discord's limit for the bot.

    A request's turn comes round again a second after Discord saw it, which is judged from its
    answer. Counting from its start lets delayed requests bunch up, and one 429 then breeds more.
    """

    def __init__(self, share: float) -> None:
        self._turns: asyncio.Queue[float] = asyncio.Queue()
        for _ in range(max(1, int(REQUESTS_A_SECOND * share))):
            self._turns.put_nowait(0)
        self._round_trip = 1.0
        """The quickest seen."""

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        comes_at = await self._turns.get()
        try:
            if (wait := comes_at - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            began = time.perf_counter()
            yield
            self._round_trip = min(self._round_trip, time.perf_counter() - began)
        finally:
            self._turns.put_nowait(time.perf_counter() + 1 - self._round_trip)
