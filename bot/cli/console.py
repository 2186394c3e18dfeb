"""How the commands read files, lay out results and word their errors."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.engine.errors import Refusal
from bot.text.markup import printable

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NUMBER = re.compile(r"-?[\d.]+%?")
_WIDEST_CELL = 40


def read_up_to(path: Path, limit: int) -> bytes:
    """One byte more than `limit` at most, so that a huge file is refused without being read."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise Refusal(f"{path}: it is a file; name a folder") from None


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of any refusal."""
    try:
        yield
    except Refusal as error:
        raise Refusal(f"{path}: {error}") from None


def explain(error: Refusal | OSError) -> str:
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return _CONTROLS.sub(" ", message)


def complain(error: Refusal | OSError) -> None:
    print(f"bunnybot: {explain(error)}", file=sys.stderr)


def table(rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns of plain text, with numbers to the right. The first row is the heading."""
    from rich.cells import cell_len  # late, since --json needs no table

    columns = []
    for values in zip(*rows, strict=True):
        texts = [short(str(value)) for value in values]
        width = max(map(cell_len, texts))
        numbers = all(_NUMBER.fullmatch(text) for text in texts[1:])
        padded = [(" " * (width - cell_len(text)), text) for text in texts]
        columns.append([pad + text if numbers else text + pad for pad, text in padded])
    return "\n".join("  " + "  ".join(row).rstrip() for row in zip(*columns, strict=True))


def short(name: str) -> str:
    text = printable(name)
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 1] + "…"
