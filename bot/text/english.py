"""Counts and lists in English, which is all that the command line speaks."""

from collections.abc import Iterable


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, one: str) -> str:
    return f"{number} {one if abs(number) == 1 else one + 's'}"
