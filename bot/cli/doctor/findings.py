"""What `bunnybot doctor` finds, and how it is printed."""

from collections.abc import AsyncIterable
from enum import StrEnum
from typing import NamedTuple

import typer

from bot.cli.wording import counted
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
