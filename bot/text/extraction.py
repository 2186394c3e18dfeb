"""Finding every text in the source code."""

from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords

from bot.text import bunny_names

PACKAGE = Path(__file__).parents[1]

_KEYWORDS = parse_keywords(["phrase", "plural:1,2", "phrase_in:1c,2", "pgettext:1c,2"])
_ON_NAMES = "Translators: a pet rabbit's name, on its card. Choose one of up to 10 letters."


def extract(package: Path = PACKAGE) -> Catalog:
    """A template of the texts in `package`."""
    template = Catalog(
        project="Bunnybot",
        version="1",
        header_comment="# Bunnybot's texts. docs/translating.md explains this file.",
        msgid_bugs_address="none",
        fuzzy=False,
    )
    with redirect_stderr(StringIO()):  # Babel warns of every f-string among a text's values
        found = list(extract_from_dir(package, keywords=_KEYWORDS, comment_tags=["Translators:"]))
    if package == PACKAGE:
        names, kind = bunny_names.NAMES, bunny_names.CONTEXT
        found += [("text/bunny_names.py", 0, name, [_ON_NAMES], kind) for name in names]
    for file, _, text, comments, context in found:
        message = template.add(
            text,
            context=context,
            locations=[(f"{package.name}/{file}", 0)],
            auto_comments=[" ".join(comments)] if comments else [],
        )
        message.flags = {"python-brace-format"} if "{" in str(text) else set()
    return template
