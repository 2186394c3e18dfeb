"""Where slow work runs, apart by urgency so that thinkers and spectators hold up no move."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bot.engine.errors import Refusal

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Worker:
    """Does one job at a time: a plain function of plain data, as it may be another process."""

    def __init__(self) -> None:
        self._new_pool: Callable[[], Executor] = lambda: ThreadPoolExecutor(1)
        self._pool: Executor | None = None

    def move_to_process(self, niceness: int) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._new_pool = lambda: ProcessPoolExecutor(1, spawn, _prepare_process, (niceness,))

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        try:
            return await self._run(work, *args)
        except BrokenExecutor:
            return await self._run(work, *args)

    async def _run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        pool = self._pool = self._pool or self._new_pool()
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *args)
        except BrokenExecutor:  # the process was killed; the next job starts another
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class Queue:
    """A way into a worker that refuses once `most` jobs are waiting."""

    def __init__(self, worker: Worker, most: int) -> None:
        self._worker = worker
        self._room = most

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        if not self._room:
            raise Refusal("Many people are asking for that right now. Try again in a minute.")
        self._room -= 1
        try:
            return await self._worker.run(work, *args)
        finally:
            self._room += 1


class Workers:
    def __init__(self) -> None:
        # The first two are bounded already, by the presses and timers that may be in hand.
        self.boards = Worker()
        self.thinking = Worker()
        self._background = Worker()
        self.lookups = Queue(self._background, most=32)
        self.replays = Queue(self._background, most=4)

    def use_processes(self) -> None:
        """A busy thread slows every other through the interpreter's lock; a process does not.

        It is not the default, because a process starts by importing the program's main module.
        """
        self.thinking.move_to_process(niceness=5)
        self._background.move_to_process(niceness=15)

    def close(self) -> None:
        for worker in (self.boards, self.thinking, self._background):
            worker.close()


def _prepare_process(niceness: int) -> None:
    """A worker process gives way to the bot, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
