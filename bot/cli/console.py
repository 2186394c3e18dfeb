"""How the commands read files and word their errors."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.engine.errors import Refusal
from bot.engine.text import plain


def read_up_to(path: Path, limit: int) -> bytes:
    """One byte more than `limit` at most, so that a huge file is refused without being read."""
    with path.open("rb") as file:
        return file.read(limit + 1)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of any refusal."""
    try:
        yield
    except Refusal as error:
        raise Refusal(f"{path}: {error}") from None


def complain(error: Refusal | OSError) -> None:
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    sys.stdout.flush()  # keeps results and errors in order when both go to one place
    print("bunnybot:", "\n".join(map(plain, message.splitlines())), file=sys.stderr)
