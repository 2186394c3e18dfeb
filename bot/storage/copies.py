"""The copy of an SQLite file that an upgrade makes, and deleting it a week later.

It would keep forgotten members for ever. But one that has been used as a database may hold games
that are nowhere else, so in doubt it stays.
"""

import asyncio
import hashlib
import logging
import re
import sqlite3
import time
from collections.abc import Callable, Collection
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from bot.storage.database import Database
from bot.storage.schema import upgrade_copies
from bot.storage.versioned import Shards, Timer

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=7)
OWNER_ONLY = 0o600  # a database holds hidden cards
_ENDING = r"\.schema-([a-z0-9]+)(?:-[0-9]+)?"


def make_copy(file: Path, revision: str) -> Path:
    copy = file.with_name(f"{file.name}.schema-{revision}")
    unfinished = copy.with_name(f"{copy.name}.part")
    if copy.exists() and _shows_use(copy):
        copy = copy.with_name(f"{copy.name}-{int(time.time())}")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(OWNER_ONLY)
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(unfinished)) as to:
            source.backup(to)
        unfinished.replace(copy)
    finally:
        unfinished.unlink(missing_ok=True)
    log.info("Copied the database to %s, which is kept for %d days", copy, KEPT_FOR.days)
    return copy


def copies_of(file: Path) -> list[Path]:
    name = re.compile(re.escape(file.name) + _ENDING)
    return sorted(each for each in file.parent.glob("*.schema-*") if name.fullmatch(each.name))


def digest_of(copy: Path) -> str | None:
    """None if it cannot be read, or if changes to it are waiting in its log."""
    changes = copy.with_name(f"{copy.name}-wal")
    try:
        if changes.exists() and changes.stat().st_size:
            return None
        with copy.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _shows_use(copy: Path) -> bool:
    """For a copy of which we have no digest, as earlier releases took none."""
    question = "SELECT version_num, (SELECT MAX(seen_at) FROM heartbeats) FROM alembic_version"
    try:
        address = f"{copy.absolute().as_uri()}?immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as connection:
            [(revision, last_up)] = connection.execute(question)
        with copy.open("rb") as file:
            header = file.read(44)
        written = copy.stat().st_mtime
    except (sqlite3.Error, OSError, ValueError):
        return True
    was_upgraded = revision != re.findall(_ENDING, copy.name)[-1]
    # Copying sets both of these counters to 1. The first goes up whenever the file grows.
    has_grown = int.from_bytes(header[24:28]) > 1 == int.from_bytes(header[40:44])
    # The last thing that a bot writes is its heartbeat.
    was_served = last_up is not None and abs(written - last_up / 1e6) < 1
    return was_upgraded or has_grown or was_served or digest_of(copy) is None


class Copies:
    """Also the store of their timers."""

    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database = database
        self._now = now
        self._due: dict[str, datetime] = {}

    async def notice(self, just_made: Path | None) -> None:
        """Begin the week of each that is new. For the bot's start."""
        found = copies_of(self._database.file) if self._database.file else []
        known = {row.name: row for row in await self._database.read(upgrade_copies.select())}
        for copy in found:
            if (row := known.get(copy.name)) and copy != just_made:
                digest, delete_at = row.digest, row.delete_at
            else:
                is_used = copy != just_made and await asyncio.to_thread(_shows_use, copy)
                digest = None if is_used else await asyncio.to_thread(digest_of, copy)
                delete_at = self._now() + KEPT_FOR
                seen = {"digest": digest, "delete_at": delete_at}
                insert = self._database.insert(upgrade_copies).values(name=copy.name, **seen)
                upsert = insert.on_conflict_do_update(index_elements=["name"], set_=seen)
                await self._database.write(upsert)
            if digest:
                self._due[str(copy)] = delete_at

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        timers = (Timer(key, at) for key, at in self._due.items() if key not in skip)
        return sorted(timers, key=lambda timer: timer.due_at)[:most]

    async def postpone(self, key: str, until: datetime) -> None:
        self._due[key] = until

    async def wake(self, key: str) -> None:
        copy = Path(key)
        digest = await asyncio.to_thread(digest_of, copy)
        unchanged = {"name": copy.name, "digest": digest}
        if digest and await self._database.read(upgrade_copies.select().filter_by(**unchanged)):
            await asyncio.to_thread(copy.unlink, missing_ok=True)
            await self._database.write(upgrade_copies.delete().filter_by(**unchanged))
            log.info("Deleted %s, the copy from before an upgrade", copy)
        del self._due[key]
