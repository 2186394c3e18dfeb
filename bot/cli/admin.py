"""`bunnybot doctor`, `backup` and `restore`. Their imports are late, so that others start fast."""

import asyncio
import shutil
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

import typer

from bot.engine.errors import BadData, Refusal
from bot.text.english import counted

T = TypeVar("T")


def doctor() -> None:
    """Check the settings, token, database and games. Changes nothing."""
    from bot.cli.doctor.checks import examine
    from bot.runtime.findings import report

    if not _run(report(examine())):
        raise typer.Exit(1)


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, or an older backup.")],
) -> None:
    """Save every game and setting to a file. The bot may keep running."""
    from bot.cli.settings import load_settings
    from bot.storage.address import describe, parse_address
    from bot.storage.backup import back_up

    url = parse_address(load_settings().database_url)
    counts = _run(back_up(url, file))
    typer.echo(f"Saved {_contents(counts)} from the {describe(url)} to {file}.")


def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Made by `bunnybot backup`. - is standard input.")
    ],
    repost: Annotated[
        bool | None,
        typer.Option(
            help="Post every board afresh, as play went on after the backup. By default only if "
            "the bot was running when the backup was made."
        ),
    ] = None,
) -> None:
    """Fill the empty database in DATABASE_URL, of either kind, from a backup.

    It happens wholly or not at all. A backup opens in its own release and in every later one.
    """
    from bot.cli.settings import load_settings
    from bot.storage.address import describe, parse_address
    from bot.storage.backup import restore_from

    address = load_settings().database_url
    url = parse_address(address)
    with _open_backup(file) as opened:
        try:
            counts, made_at, was_running = _run(restore_from(opened, url))
        except BadData as error:
            raise Refusal(f"{file}: {error}") from None
    when = f"{made_at:%Y-%m-%d %H:%M %Z}"
    typer.echo(f"Restored {_contents(counts)}, as of {when}, to the {describe(url)}.")
    if was_running if repost is None else repost:
        boards = _run(repost_all(address, lambda: datetime.now(UTC)))
        typer.echo(f"Start the bot, and it will post {counted(boards, 'board')} afresh.")


def _open_backup(file: Path) -> IO[bytes]:
    """Standard input is for a container, whose user could not read a file that is copied in."""
    if str(file) == "-":
        if sys.stdin.isatty():
            raise Refusal("Give the backup on standard input: bunnybot restore - < games.backup")
        spool = tempfile.TemporaryFile()  # noqa: SIM115 (a backup is read twice)
        shutil.copyfileobj(sys.stdin.buffer, spool)
        return spool
    if file.exists() and not file.is_file():
        raise Refusal(f"{file}: it is a folder or a device; name a file")
    return file.open("rb")


async def repost_all(address: str, now: Callable[[], datetime]) -> int:
    """Returns how many boards are owed."""
    from bot.app import FEATURES
    from bot.storage.database import Database

    database = Database(address)
    try:
        return sum([await feature.after_restore(database, now) for feature in FEATURES])
    finally:
        await database.close()


def _contents(counts: Counter[str]) -> str:
    players = counted(counts["people"], "player")
    return f"{counted(counts['games'], 'game')} and the settings of {players}"


def _run(work: Coroutine[Any, Any, T]) -> T:
    from bot.storage.database import DatabaseDown

    async def stoppable() -> T:
        task = asyncio.ensure_future(work)
        with suppress(NotImplementedError):  # Windows
            # So that a stopped command clears up after itself.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return asyncio.run(stoppable())
    except DatabaseDown as error:
        raise Refusal(f"Cannot use the database in DATABASE_URL: {error}") from None
    except asyncio.CancelledError:
        raise Refusal("Stopped before the end.") from None
