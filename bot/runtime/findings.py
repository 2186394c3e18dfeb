"""What `bunnybot doctor` finds, and how it is printed."""

from collections import defaultdict
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

import typer

from bot.daily.model import Day
from bot.storage.database import DatabaseDown
from bot.storage.versioned import V
from bot.text.english import counted
from bot.text.markup import printable


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    PROBLEM = "PROBLEM"
    """The bot cannot start, or a game cannot go on."""


class Finding(NamedTuple):
    verdict: Verdict
    topic: str
    text: str
    fix: str = ""


def ok(topic: str, text: str) -> Finding:
    return Finding(Verdict.OK, topic, text)


def warning(topic: str, text: object, fix: str = "") -> Finding:
    return Finding(Verdict.WARNING, topic, str(text), fix)


def problem(topic: str, text: object, fix: str = "") -> Finding:
    return Finding(Verdict.PROBLEM, topic, str(text), fix)


async def report(findings: AsyncIterable[Finding]) -> bool:
    """Print each as it comes, and return whether there was no problem."""
    verdicts = []
    async for verdict, topic, text, fix in findings:
        verdicts.append(verdict)
        typer.echo(f"{verdict:<8} {topic:<9} {printable(text)}")
        if fix:
            typer.echo(f"{'':<18} Fix: {fix}")
    problems, warnings = verdicts.count(Verdict.PROBLEM), verdicts.count(Verdict.WARNING)
    typer.echo(f"\n{counted(problems, 'problem')}, {counted(warnings, 'warning')}.")
    return not problems


STUCK_AFTER = 5
"""Failed tries at one post, which take about two minutes."""
OVERDUE_AFTER = timedelta(minutes=2)
MOST_NAMED = 5


class Trouble(NamedTuple):
    verdict: Verdict
    topic: str
    what: str
    fix: str


def is_overdue(due_at: datetime | None, now: datetime) -> bool:
    return due_at is not None and due_at < now - OVERDUE_AFTER


def findings_of(troubled: Mapping[Trouble, list[str]], noun: str) -> list[Finding]:
    """One for each trouble, naming the first few that have it."""
    findings = []
    for trouble, names in sorted(troubled.items()):
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        text = f"{counted(len(names), noun)} {trouble.what}: {', '.join(names[:MOST_NAMED])}{more}."
        findings.append(Finding(trouble.verdict, trouble.topic, text, trouble.fix))
    return findings


async def examine_each(
    keys: Iterable[str],
    get: Callable[[str], Awaitable[V | None]],
    trouble_of: Callable[[V, datetime], Trouble | None],
    unreadable: tuple[Trouble, Trouble],
    noun: str,
) -> list[Finding]:
    """`unreadable` is for a row that cannot be loaded, and for one that then makes no sense."""
    troubled: defaultdict[Trouble, list[str]] = defaultdict(list)
    for key in keys:
        found = None
        try:
            found = await get(key)
            trouble = found and trouble_of(found, datetime.now(UTC))
        except DatabaseDown:
            raise
        except Exception:  # a damaged row can fail in any way
            trouble = unreadable[found is not None]
        if trouble:
            troubled[trouble].append(f"{key} {_place_of(found)}" if found else key)
    return findings_of(troubled, noun)


def _place_of(found: Any) -> str:
    if isinstance(found, Day):
        return f"(day {found.number} of server {found.guild_id})"
    return f"in channel {found.channel_id}"
