"""What can be wrong with a stored game, day or league, and how it is reported."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.cli.doctor.findings import Finding, Verdict
from bot.cli.wording import counted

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
