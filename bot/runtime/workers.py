"""Where slow work runs, apart by urgency so that thinkers and spectators hold up no move."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.engine.errors import Refusal
from bot.runtime.worker_process import ProcessDied, WorkerProcess
from bot.text import phrase

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_PING_PATIENCE = 3
_MORE_PATIENCE = 6
"""A job's second try may take this many times as long, in case it was only slow."""
_BUSY_BOARDS, _BUSY_SECONDS = 100, 10
"""More than any one game can bring, however fast it is played."""


class Worker:
    """Does one job at a time: a plain function of plain data, as it may be another process.

    A process imports the modules of its job's function and data. To keep it small, these should
    import neither discord.py nor SQLAlchemy. One that dies, or takes more than `patience` seconds
    over a job, is replaced.
    """

    idle: float = 60
    """Seconds without a job after which the process ends, to give its memory back."""

    def __init__(self, patience: float = 30) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._process: WorkerProcess | None = None
        self._patience = patience
        self._turn = asyncio.Lock()
        self._slow_at = math.inf
        self._ending: asyncio.TimerHandle | None = None

    def move_to_process(self, niceness: int) -> None:
        self._process = WorkerProcess(niceness)

    @property
    def has_process(self) -> bool:
        return self._process is not None and self._process.is_running

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        if not self._process:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)
        try:
            return await self._call(partial(work, *args), self._patience)
        except ProcessDied as cause:
            log.warning("A worker process hangs or has died (%s), and is being replaced", cause)
            return await self._call(partial(work, *args), self._patience * _MORE_PATIENCE)
        finally:
            self._end_in(self.idle)

    async def responds(self) -> bool:
        """A busy process does until half its time is up. An idle one is asked."""
        if self.has_process and not self._turn.locked():
            with suppress(ProcessDied):  # the next job starts another
                await self._call(int, _PING_PATIENCE)
        return time.monotonic() < self._slow_at

    async def _call(self, job: Callable[[], T], patience: float) -> T:
        assert self._process is not None
        async with self._turn:
            self._slow_at = time.monotonic() + patience - self._patience / 2
            try:
                return await self._process.call(job, patience)
            finally:
                self._slow_at = math.inf

    def _end_in(self, seconds: float) -> None:
        if self._ending:
            self._ending.cancel()
        self._ending = asyncio.get_running_loop().call_later(seconds, self._end_if_idle)

    def _end_if_idle(self) -> None:
        if self._turn.locked():
            self._end_in(_PING_PATIENCE)
        elif self._process:
            self._process.stop()

    async def close(self) -> None:
        if self._ending:
            self._ending.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._process:
            await self._process.close()


class _Overflow:
    """Gives jobs to `usual`, and to `spare` only while busy: its process takes a lot of memory."""

    def __init__(self, usual: Worker, spare: Worker) -> None:
        self._usual = usual
        self._spare = spare
        self._recent: deque[float] = deque(maxlen=_BUSY_BOARDS)
        self._busy_until = -math.inf
        self._starting: asyncio.Task[None] | None = None
        self.may_overflow = False

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        if self._is_busy() and not self._starting:
            if self._spare.has_process:
                with suppress(ProcessDied):
                    return await self._spare.run(work, *args)
            else:
                self._starting = asyncio.create_task(self._start(work))
        return await self._usual.run(work, *args)

    def _is_busy(self) -> bool:
        self._recent.append(now := time.monotonic())
        if len(self._recent) == _BUSY_BOARDS and now - self._recent[0] < _BUSY_SECONDS:
            self._busy_until = now + self._spare.idle
        return self.may_overflow and now < self._busy_until

    async def _start(self, work: object) -> None:
        """Being handed the function makes the process import it, which no board should wait for."""
        try:
            await self._spare.run(callable, work)
        except ProcessDied:
            log.warning("Cannot start a process for drawing, so boards are drawn without it")
            self.may_overflow = False
        finally:
            self._starting = None

    def close(self) -> None:
        if self._starting:
            self._starting.cancel()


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
        # The first three are bounded already, by the presses and timers that may be in hand.
        self.boards = Worker()
        self.spare = Worker(patience=5)
        # It outlasts a lull, or the first hundred boards of each rush would slow the main process.
        self.spare.idle = 600
        self.drawing = _Overflow(self.boards, self.spare)
        """For the board that follows a move."""
        self.thinking = Worker(patience=10)
        self._background = Worker()
        self.lookups = Queue(self._background, most=32)
        self.replays = Queue(self._background, most=4)
        self.summaries = self._background
        self._all = (self.boards, self.spare, self.thinking, self._background)

    def use_processes(self) -> None:
        """A busy thread slows every other through the interpreter's lock; a process does not.

        It is not the default, because SimCord would wait for the timer of an idle process.
        """
        self.thinking.move_to_process(niceness=5)
        self._background.move_to_process(niceness=15)
        self.spare.move_to_process(niceness=0)
        self.drawing.may_overflow = True

    async def respond(self) -> bool:
        return all(await asyncio.gather(*(worker.responds() for worker in self._all)))

    async def close(self) -> None:
        self.drawing.close()
        for worker in self._all:
            await worker.close()
