"""`python -m bot.text.update [LANGUAGE]`: update the `.po` files, and check them."""

import re
from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import partial
from gettext import c2py
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter
from typing import Annotated

import typer
from babel import localedata
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po, write_po

from bot.text import bunny_names, catalogues
from bot.text.catalogues import COMMAND_NAME, ENGLISH, MAX_NAME, OPTION_NAME

PACKAGE = Path(__file__).parents[1]

_KEYWORDS = parse_keywords(
    ["phrase", "plural:1,2", "phrase_in:1c,2", "plural_in:1c,2,3", "pgettext:1c,2"]
)
_ON_NAMES = "Translators: a pet rabbit's name, on its card. Choose one of up to 10 letters."
_blank = partial(
    Catalog,
    project="Bunnybot",
    version="1",
    header_comment="# Bunnybot's texts. docs/translating.md explains this file.",
    msgid_bugs_address="none",
    fuzzy=False,
)


def extract(package: Path = PACKAGE) -> Catalog:
    """A template of the texts in `package`."""
    template = _blank()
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


NAME_CONTEXTS = (COMMAND_NAME, OPTION_NAME)

_LONGEST_LABEL = 80
_LONGEST_ENGLISH_LABEL = 32
_COMMAND = re.compile(r"`/[^`]*`")


def problems(file: Path, template: Catalog) -> list[str]:
    """One line for each fault, given the `template` of the texts that the source has now."""
    try:
        catalogue = _read(file)
        plurals_fit = _follows(catalogue, rule := plural_rule(catalogues.code_of(file)))
    except (PoFileError, ValueError) as error:
        return [f"cannot be read: {error}"]
    found = [] if plurals_fit else [f"the header should say Plural-Forms: {rule}"]
    wanted, present = _entries(template), _entries(catalogue)
    found += [f"{key[1]!r}: is stale" for key in present if key not in wanted]
    for key in wanted:
        faults = _faults(present[key]) if key in present else ["is missing"]
        found += [f"{key[1]!r}: {fault}" for fault in dict.fromkeys(faults)]
    return found


def plural_rule(language: str) -> str:
    """As Babel has it, without the form for whole millions, which no game counts."""
    known = language.partition("-")[0]
    rule = get_plural(known if localedata.exists(known) else ENGLISH)
    if "1000000" not in rule.plural_expr:
        return rule.plural_forms
    zero_is_singular = c2py(rule.plural_expr)(0) == 0
    return f"nplurals=2; plural=({'n > 1' if zero_is_singular else 'n != 1'});"


def _follows(catalogue: Catalog, rule: str) -> bool:
    """Whether it has a form of its own for each that `rule` tells apart. Zero is left to taste."""
    own, usual = c2py(catalogue.plural_expr), c2py(rule.partition("plural=")[2].rstrip(";"))
    pairs = {(own(n), usual(n)) for n in range(1, 200)}
    forms = {form for form, _ in pairs}
    return len(pairs) == len(forms) and max(forms) < catalogue.num_plurals


def _entries(catalogue: Catalog) -> dict[tuple[str | None, ...], Message]:
    return {(m.context, *_forms(m.id)): m for m in catalogue if m.id}


def _forms(value: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value or "",)


def _faults(message: Message) -> Iterator[str]:
    english, forms = _forms(message.id)[-1], _forms(message.string)
    if not any(forms):
        yield "is missing"
    elif not all(forms):
        yield f"needs {len(forms)} plural forms"
    elif message.fuzzy:
        yield "is fuzzy"
    for form in filter(None, forms):
        if _placeholders(form) != (wanted := _placeholders(english)):
            yield f"must have just these placeholders: {' '.join(sorted(wanted)) or 'none'}"
        if sorted(_COMMAND.findall(form)) != (commands := sorted(_COMMAND.findall(english))):
            yield f"must have just these commands: {' '.join(commands) or 'none'}"
        if len(english) <= _LONGEST_ENGLISH_LABEL and len(form) > _LONGEST_LABEL:
            yield f"must be at most {_LONGEST_LABEL} characters, as it may be a button"
        if message.context in NAME_CONTEXTS and not catalogues.is_command_name(form):
            yield f"must be at most {MAX_NAME} lower-case letters, digits, - or _"
        if message.context == bunny_names.CONTEXT and len(form) > bunny_names.LONGEST:
            yield f"must be at most {bunny_names.LONGEST} letters, to fit on a card"


def _placeholders(text: str) -> set[str]:
    try:
        fields = list(Formatter().parse(text))
    except ValueError:
        return {"a stray brace"}
    return {
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        for _, name, spec, conversion in fields
        if name is not None
    }


TEMPLATE = "bunnybot.pot"
_MOST_PROBLEMS_SHOWN = 20


def update(file: Path, template: Catalog) -> None:
    """Creates the file if need be. A changed text keeps its translation, marked fuzzy."""
    catalogue = _read(file) if file.exists() else _new_catalogue(catalogues.code_of(file))
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes any "% o" for one
    _write(file, catalogue)


def _read(file: Path) -> Catalog:
    return read_po(BytesIO(file.read_bytes()), abort_invalid=True)


def _write(file: Path, catalogue: Catalog) -> None:
    written = BytesIO()
    write_po(
        written, catalogue, width=100, sort_output=True, ignore_obsolete=True, include_lineno=False
    )
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(written.getvalue())


def _new_catalogue(language: str) -> Catalog:
    locale = language.replace("-", "_")
    catalogue = _blank(locale=locale, last_translator="none", language_team="none")
    catalogue.mime_headers = [("Plural-Forms", plural_rule(language))]
    catalogue.revision_date = catalogue.creation_date
    return catalogue


def _checked(language: str) -> str:
    language = language.replace("_", "-")
    well_formed = re.fullmatch(r"[a-z]{2}(-[A-Z]{2}|-\d{3})?", language)
    if not well_formed or not localedata.exists(language[:2]):
        raise typer.BadParameter("write the language's code, such as de or pt_BR")
    if language == ENGLISH:
        raise typer.BadParameter("English is in the source, and has no file")
    return language


def main(
    language: Annotated[str | None, typer.Argument(help="Such as de or pt_BR.")] = None,
) -> None:
    """Create or update one language's file, or update them all, and list what is left to do."""
    codes = [_checked(language)] if language else catalogues.languages()[1:]
    if not codes:
        typer.echo("There is no language yet. Name one to create its file.")
    template = extract()
    _write(catalogues.FOLDER / TEMPLATE, template)
    for file in map(catalogues.file_of, codes):
        try:
            update(file, template)
        except (PoFileError, ValueError) as error:
            raise SystemExit(f"{file} cannot be read: {error}") from None
        found = problems(file, template)
        typer.echo(f"{file}: {len(template)} texts, {len(found)} to mend")
        for problem in found[:_MOST_PROBLEMS_SHOWN]:
            typer.echo(f"  {problem}")


if __name__ == "__main__":
    typer.run(main)
