"""Where slow work runs, apart by urgency so that thinkers and spectators hold up no move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.engine.errors import Refusal
from bot.services.worker_process import ProcessDied, WorkerProcess
from bot.text import phrase

T = TypeVar("T")
Args = TypeVarTuple("Args")

IDLE = 60
"""Seconds without a job after which a worker's process ends, to give its memory back."""


class Worker:
    """Does one job at a time: a plain function of plain data, as it may be another process.

    A process imports the modules of its job's function and data. To keep it small, these should
    import neither discord.py nor SQLAlchemy.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        """Does each job, or waits while the process does."""
        self._process: WorkerProcess | None = None
        self._jobs = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    def move_to_process(self, niceness: int) -> None:
        self._process = WorkerProcess(niceness)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        loop = asyncio.get_running_loop()
        if not (process := self._process):
            return await loop.run_in_executor(self._thread, work, *args)
        if self._idle_timer:
            self._idle_timer.cancel()
        self._jobs += 1
        call = partial(process.call, work, *args)
        try:
            return await loop.run_in_executor(self._thread, call)
        except ProcessDied:  # once more, in a new process
            return await loop.run_in_executor(self._thread, call)
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._idle_timer = loop.call_later(IDLE, self._thread.submit, process.stop)

    def close(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.kill()


class Queue:
    """A way into a worker that refuses once `most` jobs are waiting."""

    def __init__(self, worker: Worker, most: int) -> None:
        self._worker = worker
        self._room = most

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        if not self._room:
            raise Refusal(
                phrase("Many people are asking for that right now. Try again in a minute.")
            )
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

        It is not the default, because SimCord would wait for the timer of an idle process.
        """
        self.thinking.move_to_process(niceness=5)
        self._background.move_to_process(niceness=15)

    def close(self) -> None:
        for worker in (self.boards, self.thinking, self._background):
            worker.close()
