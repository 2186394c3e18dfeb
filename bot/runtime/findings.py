"""What `bunnybot doctor` finds, and how it is printed."""

from collections import defaultdict
from collections.abc import AsyncIterable, Callable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Generic, NamedTuple

import typer

from bot.storage.database import Database, DatabaseDown
from bot.storage.model import Versioned
from bot.storage.versioned import V, VersionedStore
from bot.text.english import counted
from bot.text.markup import printable


class Severity(StrEnum):
    OK = "ok"
    WARNING = "warning"
    PROBLEM = "PROBLEM"
    """The bot cannot start, or a game cannot go on."""


class Finding(NamedTuple):
    severity: Severity
    topic: str
    text: str
    fix: str = ""


def ok(topic: str, text: str) -> Finding:
    return Finding(Severity.OK, topic, text)


def warning(topic: str, text: object, fix: str = "") -> Finding:
    return Finding(Severity.WARNING, topic, str(text), fix)


def problem(topic: str, text: object, fix: str = "") -> Finding:
    return Finding(Severity.PROBLEM, topic, str(text), fix)


async def report(findings: AsyncIterable[Finding]) -> bool:
    """Print each as it comes, and return whether there was no problem."""
    severities = []
    async for severity, topic, text, fix in findings:
        severities.append(severity)
        typer.echo(f"{severity:<8} {topic:<9} {printable(text)}")
        if fix:
            typer.echo(f"{'':<18} Fix: {fix}")
    problems, warnings = severities.count(Severity.PROBLEM), severities.count(Severity.WARNING)
    typer.echo(f"\n{counted(problems, 'problem')}, {counted(warnings, 'warning')}.")
    return not problems


STUCK_AFTER = 5
"""Failed tries at one post, which take about two minutes."""
OVERDUE_AFTER = timedelta(minutes=2)
MOST_NAMED = 5


def is_overdue(due_at: datetime | None, now: datetime) -> bool:
    return due_at is not None and due_at < now - OVERDUE_AFTER


def post_trouble(
    thing: Versioned, now: datetime, stuck: Finding, unsent: Finding
) -> Finding | None:
    if thing.outbox and (thing.failures or is_overdue(thing.due_at, now)):
        return stuck if thing.failures >= STUCK_AFTER else unsent
    return None


class Examination(NamedTuple, Generic[V]):
    """How to check all that one store has in progress. A trouble's text follows "2 games"."""

    noun: str
    store: Callable[[Database], VersionedStore[V]]
    place_of: Callable[[V], str]
    trouble_of: Callable[[V, datetime], Finding | None]
    unloadable: Finding
    senseless: Finding
    """For one that loads, and then makes `trouble_of` fail."""
    all_well: Callable[[int], dict[str, str]]
    """From how many were read: what to say of each topic that has no trouble."""

    async def run(self, address: str) -> list[Finding]:
        troubled: defaultdict[Finding, list[str]] = defaultdict(list)
        database = Database(address, read_only=True)
        try:
            store = self.store(database)
            for key in (keys := await store.keys_in_progress()):
                found = None
                try:
                    found = await store.get(key)
                    trouble = found and self.trouble_of(found, datetime.now(UTC))
                except DatabaseDown:
                    raise
                except Exception:  # a damaged row can fail in any way
                    trouble = self.senseless if found else self.unloadable
                if trouble:
                    troubled[trouble].append(f"{key} {self.place_of(found)}" if found else key)
        finally:
            await database.close()
        topics = {trouble.topic for trouble in troubled}
        findings = [self._finding(*each) for each in sorted(troubled.items())]
        well = self.all_well(len(keys))
        return findings + [ok(topic, well[topic]) for topic in well if topic not in topics]

    def _finding(self, trouble: Finding, names: list[str]) -> Finding:
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        first = ", ".join(names[:MOST_NAMED])
        text = f"{counted(len(names), self.noun)} {trouble.text}: {first}{more}."
        return trouble._replace(text=text)
