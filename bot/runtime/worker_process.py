"""A second Python process that calls functions for the bot."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from bot.runtime import worker_main

T = TypeVar("T")

_READ_AHEAD = 1_000_000
"""Bytes, so that a picture comes in one piece."""


class ProcessDied(Exception):
    """It was killed, could not start, or hung."""


class WorkerProcess:
    """Starts with the first call, and takes one at a time."""

    def __init__(self, niceness: int) -> None:
        self._command = [sys.executable, "-P", "-m", worker_main.__name__, str(niceness)]
        self._child: Process | None = None

    @property
    def is_running(self) -> bool:
        return bool(self._child and self._child.stdin and not self._child.stdin.is_closing())

    async def call(self, job: Callable[[], T], patience: float) -> T:
        packed = pickle.dumps(job)
        try:
            async with asyncio.timeout(patience):
                answer = await self._exchange(packed)
        except (OSError, EOFError) as cause:
            self.stop()
            raise ProcessDied(type(cause).__name__) from cause
        except asyncio.CancelledError:
            self.stop()  # or the next call would get this one's answer
            raise
        result, error = pickle.loads(answer)
        if error:
            raise error
        return cast(T, result)

    async def _exchange(self, job: bytes) -> bytes:
        if not self.is_running:
            env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._child = await asyncio.create_subprocess_exec(
                *self._command, stdin=PIPE, stdout=PIPE, limit=_READ_AHEAD, env=env
            )
        child = self._child
        assert child and child.stdin and child.stdout
        child.stdin.write(job)
        size = int.from_bytes(await child.stdout.readexactly(worker_main.SIZE_BYTES))
        return await child.stdout.readexactly(size)

    def stop(self) -> None:
        """The next call starts another."""
        if self._child and self._child.stdin:
            self._child.stdin.close()
            with suppress(ProcessLookupError):
                self._child.kill()

    async def close(self) -> None:
        self.stop()
        if self._child:
            await self._child.wait()
