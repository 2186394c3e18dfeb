"""What can be wrong with a stored game, day or league, and how it is reported."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from bot.cli.doctor.findings import Finding, Verdict
from bot.cli.wording import counted
from bot.storage.daily_models import Day
from bot.storage.database import DatabaseDown
from bot.storage.versioned import V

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
