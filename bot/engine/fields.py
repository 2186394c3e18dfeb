"""Checked access to the values of parsed JSON, with errors that name the field."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, TypeVar

from bot.engine.errors import BadData, quoted
from bot.engine.text import folded

T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)

_WHOLE = re.compile(r"([0-9]{1,9})(?:\.0)?")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def expect(value: object, kind: type[T], what: str) -> T:
    # An exact match, because JSON's true would pass for a number.
    if type(value) is not kind:
        raise BadData(f"{what} must be {_KINDS[kind]}")
    return value


def field(data: Mapping[str, Any], key: str, kind: type[T]) -> T:
    if type(value := data.get(key)) is kind:
        return value
    raise BadData(f'"{key}" must be {_KINDS[kind]}' if key in data else f'"{key}" is missing')


def whole_number(data: Mapping[str, Any], key: str) -> int:
    """A whole number, also as other programs write it: 4.0 or "4"."""
    value = data.get(key)
    if isinstance(value, float | str) and (whole := _WHOLE.fullmatch(str(value))):
        return int(whole[1])
    return field(data, key, int)


def items(
    data: Mapping[str, Any], key: str, read: Callable[[Any], T], *, most: int
) -> tuple[T, ...]:
    """Read each entry of a list of at most `most` entries."""
    entries = field(data, key, list)
    if len(entries) > most:
        raise BadData(f'"{key}" has {len(entries)} entries; the limit is {most}')
    found = []
    for place, entry in enumerate(entries, 1):
        try:
            found.append(read(entry))
        except BadData as error:
            raise BadData(f'"{key}" entry {place}: {error}') from None
    return tuple(found)


def words(value: object, what: str) -> list[str]:
    return folded(expect(value, str, what)).split()


def one_of(choices: type[Word], value: object, what: str) -> Word:
    if type(value) is not str:
        raise BadData(f"the {what} must be text")
    try:
        return choices(folded(value))
    except ValueError:
        raise BadData(f"{quoted(value)} is not a {what}; use {', '.join(choices)}") from None
