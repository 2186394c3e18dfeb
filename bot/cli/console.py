"""How the commands read files, lay out results and word their errors."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.engine.errors import Refusal
from bot.text.markup import one_line

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NUMBER = re.compile(r"-?[\d.]+%?")
_WIDEST_CELL = 40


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


def in_columns(rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns of plain text, with numbers to the right. The first row is the heading."""
    from rich.console import Console  # late, since --json needs no table
    from rich.table import Table

    heading, *body = ([short(str(value)) for value in row] for row in rows)
    grid = Table(box=None, padding=(0, 0, 0, 2))
    for title, *cells in zip(heading, *body, strict=True):
        grid.add_column(title, justify="right" if all(map(_NUMBER.fullmatch, cells)) else "left")
    for row in body:
        grid.add_row(*row)
    # Names are users' text, so nothing in them is markup. The width is so that no row wraps.
    console = Console(markup=False, emoji=False, color_system=None, width=1000)
    with console.capture() as captured:
        console.print(grid)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def short(name: str) -> str:
    return one_line(name, _WIDEST_CELL)
