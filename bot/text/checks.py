"""What can be wrong with a language's `.po` file."""

import re
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path
from string import Formatter

from babel import localedata
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po

from bot.text import bunny_names
from bot.text.catalogues import ENGLISH, code_of
from bot.text.command_names import COMMAND_NAME, MAX_NAME, OPTION_NAME, is_command_name

NAME_CONTEXTS = (COMMAND_NAME, OPTION_NAME)

_LONGEST_LABEL = 80
_LONGEST_ENGLISH_LABEL = 32
_COMMAND = re.compile(r"`/[^`]*`")


def problems(file: Path, template: Catalog) -> list[str]:
    """One line for each fault, given the `template` of the texts that the source has now."""
    try:
        with file.open("rb") as stream:
            catalogue = read_po(stream, abort_invalid=True)
        plurals_fit = _follows(catalogue, rule := plural_rule(code_of(file)))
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
        if message.context in NAME_CONTEXTS and not is_command_name(form):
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
