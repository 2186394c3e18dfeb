"""Texts that are written in English now, and can be read in any language later.

    >>> refusal = phrase("It is {name}'s turn.", name="Ann")
    >>> refusal
    "It is Ann's turn."
    >>> translate(refusal, "de")
    'Ann ist am Zug.'

A `Text` is a string, but anything made from it with `+`, an f-string or a string method is plain
English for good. Put texts together as values of another phrase, or with `joined` and `lines`.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from bot.text.catalogues import ENGLISH, catalogue, with_local_commands

# Japanese punctuation has its own space built in.
_SPACE_AFTER_WIDE_MARK = re.compile(r"(?<=[。！？]) |(?<=[。！？]\*\*) ")
_LETTER = re.compile(r"\\.|@\u200b|.")
_NAME_ROOMS = ((None, 24, 20, 16), (16, 12, 10, 8, 6))
"""For the full and the terse form of a line that is too long."""


class _Entry(NamedTuple):
    """A catalogue entry, and the values for its placeholders."""

    message: str
    values: Mapping[str, object]
    context: str | None = None
    many: str | None = None
    number: int = 1

    def in_language(self, language: str, room: int | None = None) -> str:
        known = catalogue(language)
        if self.many is not None and self.context is not None:
            pattern = known.npgettext(self.context, self.message, self.many, abs(self.number))
        elif self.many is not None:
            pattern = known.ngettext(self.message, self.many, abs(self.number))
        elif self.context is not None:
            pattern = known.pgettext(self.context, self.message)
        else:
            pattern = known.gettext(self.message)
        return pattern.format_map(
            {
                name: _in_language(value, language, room) if isinstance(value, str) else value
                for name, value in self.values.items()
            }
        )


class _Series(NamedTuple):
    separator: str
    parts: tuple[str, ...]

    def in_language(self, language: str, room: int | None = None) -> str:
        parts = (_in_language(part, language, room) for part in self.parts)
        return _in_language(self.separator, language).join(parts)


class _Line(NamedTuple):
    forms: tuple[str, str]
    limit: int

    def in_language(self, language: str, room: int | None = None) -> str:
        for form, rooms in zip(self.forms, _NAME_ROOMS, strict=True):
            for each in rooms:
                if len(line := _in_language(form, language, each)) <= self.limit:
                    return line
        return _shortened(line, self.limit)


def _shortened(name: str, room: int) -> str:
    """Without its middle, as its end may be what tells it from another. Escapes stay whole."""
    if len(name) <= room:
        return name
    letters = _LETTER.findall(name)
    while len("".join(letters)) >= room:
        cut = len(letters) * 2 // 3
        del letters[cut]
    return "".join(letters[:cut]) + "…" + "".join(letters[cut:])


class Text(str):
    """An English string that remembers how it was made. It survives pickling."""

    source: _Entry | _Series | _Line

    def __new__(cls, source: _Entry | _Series | _Line) -> Self:
        text = super().__new__(cls, source.in_language(ENGLISH))
        text.source = source
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self.source,)


def translate(text: str, language: str) -> str:
    """A plain string, such as a player's name, is the same in every language."""
    if not isinstance(text, Text) or language == ENGLISH:
        return str(text)
    translated = _SPACE_AFTER_WIDE_MARK.sub("", _in_language(text, language))
    return with_local_commands(translated, language)


def _in_language(text: str, language: str, room: int | None = None) -> str:
    """`room` is for each plain string in it, which is what users' text is."""
    if not isinstance(text, Text):
        return _shortened(text, room) if room else str(text)
    return text.source.in_language(language, room) if room or language != ENGLISH else str(text)


def phrase(message: str, /, **values: object) -> Text:
    """`message` must be a literal, so that Babel finds it. Users' text goes into `values`."""
    return Text(_Entry(message, values))


def phrase_in(context: str, message: str, /, **values: object) -> Text:
    """For a short phrase that other languages may put differently in each of its uses."""
    return Text(_Entry(message, values, context))


def plural(one: str, many: str, number: int, /, **values: object) -> Text:
    """Both forms need `{n}`, the number: Russian uses the first for 21 too."""
    return Text(_Entry(one, {"n": number, **values}, many=many, number=number))


def plural_in(context: str, one: str, many: str, number: int, /) -> Text:
    return Text(_Entry(one, {"n": number}, context, many, number))


def joined(separator: str, parts: Iterable[str | None]) -> Text:
    """Empty parts are left out."""
    return Text(_Series(separator, tuple(filter(None, parts))))


def lines(*parts: str | None) -> Text:
    return joined("\n", parts)


def within(limit: int, full: Text, terse: Text) -> Text:
    """At most `limit` characters in any language: long names give way, and then words."""
    return Text(_Line((full, terse), limit))


def commas(parts: Iterable[str | None]) -> Text:
    # Translators: this goes between the items of a list.
    return joined(phrase_in("list", ", "), parts)


def listed(items: Iterable[str]) -> Text:
    """As in "Ann, Bo and Cy"."""
    *others, last = list(items) or [""]
    if not others:
        return joined("", [last])
    return phrase_in("list", "{first} and {last}", first=commas(others), last=last)


def labelled(label: str, text: str) -> Text:
    # Translators: only the punctuation can change, as in "Row 1: Pip with carrot, apple, wild".
    return phrase("{label}: {text}", label=label, text=text)
