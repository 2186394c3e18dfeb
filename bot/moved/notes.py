"""What the code around a text tells a translator: where it shows, and what fills it in."""

import ast
import math
import re
from collections.abc import Iterable, Iterator

PICTURE_CONTEXTS = ("in a picture", "on a card", "column")
ROOM_IN_PICTURES = 1.4
"""Times the English. Tests draw every picture in a language that is this much longer."""
_LONGEST_CAPTION = 45
_BARE_NAME = re.compile(r"`[a-z_]+(:\w*)?`")
_LIMIT = re.compile(r"at most (\d+) characters")


def name_of(call: ast.AST | None) -> str:
    function = getattr(call, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", "")


def notes_on(
    call: ast.Call, holder: ast.Call | None, message: str, context: str | None, draws: bool
) -> Iterator[str]:
    """`holder` is the call that the text is an argument of, and `draws` whether its file does."""
    if holder is not None:
        yield from _role(call, holder)
    is_caption = draws and len(message) <= _LONGEST_CAPTION and not set("*#") & set(message)
    if is_caption or context in PICTURE_CONTEXTS:
        room = math.ceil(ROOM_IN_PICTURES * len(message))
        yield f"In a picture. There is room for {room} letters or more, or half that in Japanese."
    if _BARE_NAME.search(message):
        yield "For a command or an option in backticks without a slash, use your name for it."
    for keyword in call.keywords:
        if filling := _filling(keyword):
            yield f"{{{keyword.arg}}} is {filling}."


def limit_in(notes: Iterable[str]) -> int | None:
    """The most characters that Discord takes, where the notes on a text name that."""
    return min((int(most) for note in notes for most in _LIMIT.findall(note)), default=None)


def _role(call: ast.Call, holder: ast.Call) -> Iterator[str]:
    match name_of(holder), holder.args.index(call):
        case "Button", 0:
            yield "A button, of at most 80 characters. Several share a row on a phone: be brief."
        case "Menu", 0:
            yield "The prompt of a menu, in at most 100 characters."
        case ("command" | "option") as kind, 0:
            yield f"One lower-case word, for the {kind}: {_english(holder.args[1])}"
        case ("command" | "option") as kind, 1:
            yield f"Describes this {kind} in Discord's list, in at most 100 characters."
        case "localised", 0:
            yield "Describes this command in Discord's list, in at most 100 characters."


def _english(text: ast.expr) -> str:
    first = text.args[0] if isinstance(text, ast.Call) else text
    return str(first.value) if isinstance(first, ast.Constant) else ast.unparse(first)


def _filling(keyword: ast.keyword) -> str | None:
    value = keyword.value
    if keyword.arg == "when":
        if isinstance(value, ast.Call) and name_of(value) == "timestamp" and len(value.args) > 1:
            return 'a date or a time, such as "3 May 2027 18:00"'
        return 'a time with its preposition, such as "in 2 hours" or "3 days ago"'
    if keyword.arg == "title":
        return "Bunny Drops or Happy Bunny"
    if keyword.arg == "channel":
        return "a link to a channel, such as #games"
    return None
