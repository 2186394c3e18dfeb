"""A second Python process that calls functions for the bot, and both ends of the pipe to it.

`multiprocessing` would import the whole program in each worker and add a process of its own,
which together cost more memory than a worker does. This one imports only what its jobs name.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

T = TypeVar("T")


class ProcessDied(Exception):
    """It was killed, or could not start."""


class WorkerProcess:
    """Starts with the first call. Calls block, and must come from one thread."""

    def __init__(self, niceness: int) -> None:
        self._command = [sys.executable, "-P", "-m", __name__, str(niceness)]
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def call(self, work: Callable[..., T], *args: Any) -> T:
        job = pickle.dumps((work, args))
        child = self._child = self._child or subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert child.stdin and child.stdout
        try:
            child.stdin.write(job)
            child.stdin.flush()
            result, error = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as cause:
            self.stop()
            raise ProcessDied from cause
        if error:
            raise error
        return cast(T, result)

    def stop(self) -> None:
        """The next call starts another."""
        self.kill()
        if self._child:
            self._child.communicate()
            self._child = None

    def kill(self) -> None:
        """Cut short the call in hand. Any thread may do this."""
        if child := self._child:
            child.kill()


def _serve(niceness: int) -> None:
    """Give way to the bot, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    gc.set_threshold(10_000)  # jobs make many objects, and hardly any cycles
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not pass for one
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, args = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((work(*args), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = pickle.dumps((None, error))
            answers.write(answer)
            answers.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
