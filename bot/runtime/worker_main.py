"""The program of a worker process: read a job, do it, and write its answer.

`multiprocessing` would import the whole bot in each worker and add a process of its own, which
together cost more memory than a worker does. This imports only what its jobs name.
"""

import gc
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

SIZE_BYTES = 4
"""Each answer begins with its size."""


def _serve(niceness: int) -> None:
    """Give way to the bot, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    gc.set_threshold(10_000)  # jobs make many objects, and hardly any cycles
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not pass for one
    with suppress(EOFError, ConnectionError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((job(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = pickle.dumps((None, error))
            answers.write(len(answer).to_bytes(SIZE_BYTES) + answer)
            answers.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
