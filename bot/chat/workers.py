"""Threads for slow work, apart by urgency so that a crowd of spectators holds up no move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bot.engine.errors import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Lane:
    """One thread, and a queue that is refused past `most` jobs."""

    def __init__(self, name: str, most: int | None = None) -> None:
        self._pool = ThreadPoolExecutor(1, name)
        self._most = most
        self._jobs = 0

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        if self._most is not None and self._jobs >= self._most:
            raise Refusal("Many people are asking for that right now. Try again in a minute.")
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)
        finally:
            self._jobs -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        # These two are bounded already, by the presses and timers that may be in hand at once.
        self.boards = Lane("boards")
        self.thinking = Lane("thinking")
        self.lookups = Lane("lookups", most=32)
        self.films = Lane("films", most=8)

    def close(self) -> None:
        for lane in (self.boards, self.thinking, self.lookups, self.films):
            lane.close()
