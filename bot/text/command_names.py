"""The names of commands and options, which Discord's picker shows in each reader's language."""

import re

from bot.text.catalogues import catalogue

COMMAND_NAME, OPTION_NAME = "command name", "option name"
MAX_NAME = 32

# Discord takes letters and digits, and the vowel signs of Devanagari and Thai.
_NAME = re.compile(r"[-\w\u0900-\u0950\u0955-\u0963\u0e01-\u0e3a\u0e40-\u0e4e]+")
_COMMAND = re.compile(r"(?<!\\)`(/[a-z-]+) ([a-z-]+)([^`]*)`")
_OPTION = re.compile(r"[a-z_]+(?=:)")


def is_command_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and len(name) <= MAX_NAME and name == name.lower()


def with_local_commands(text: str, language: str) -> str:
    """As in "`/drops new` (`/drops neu`)", the first time that a command is named.

    Both stay, since a mention always shows the English, and the picker the reader's own language.
    """
    known, named = catalogue(language), set()

    def both(found: re.Match[str]) -> str:
        options = _OPTION.sub(lambda option: known.pgettext(OPTION_NAME, option[0]), found[3])
        local = f"`{found[1]} {known.pgettext(COMMAND_NAME, found[2])}{options}`"
        if local == found[0] or local in named:
            return found[0]
        named.add(local)
        return f"{found[0]} ({local})"

    return _COMMAND.sub(both, text)
