"""Finding every text in the source code."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog

from bot.text.notes import name_of, notes_on

PACKAGE = Path(__file__).parents[1]

# What each function's first arguments are.
_KEYWORDS = {
    "phrase": ("id",),
    "plural": ("id", "plural"),
    "phrase_in": ("context", "id"),
    "pgettext": ("context", "id"),
}
_COMMENT = re.compile(r"# (Translators:.*(?:\n\s*#.*)*)")


def extract(package: Path = PACKAGE) -> Catalog:
    """A template of the texts in `package`. Raises ValueError for one that is not a literal."""
    template = Catalog(project="Bunnybot", fuzzy=False)
    for file in sorted(package.rglob("*.py")):
        name = file.relative_to(package.parent).as_posix()
        for parts, comments in _texts_in(file.read_text("utf-8"), name):
            message = template.add(
                (parts["id"], parts["plural"]) if "plural" in parts else parts["id"],
                context=parts.get("context"),
                locations=[(name, 0)],
                auto_comments=comments,
            )
            message.flags = {"python-brace-format"} if "{" in parts["id"] else set()
    return template


def _texts_in(source: str, name: str) -> Iterator[tuple[dict[str, str], list[str]]]:
    """Babel's own reader of Python misses a text that is nested in the values of another."""
    comments = {
        source.count("\n", 0, found.start()) + 1: re.sub(r"\n\s*#", "", found[1])
        for found in _COMMENT.finditer(source)
    }
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    holders = {argument: call for call in calls for argument in call.args}
    draws = "bot.render.paint" in source
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = name_of(call)
        if not (roles := _KEYWORDS.get(function)):
            continue
        parts = {
            role: argument.value
            for role, argument in zip(roles, call.args, strict=False)
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        }
        if len(parts) == len(roles):
            written = [comments.pop(line) for line in list(comments) if line <= call.lineno]
            found = notes_on(call, holders.get(call), parts["id"], parts.get("context"), draws)
            yield parts, [*written, *found]
        elif function != "pgettext":  # which is also how a text is looked up
            raise ValueError(f"{name}, line {call.lineno}: {function}() needs a literal message")
