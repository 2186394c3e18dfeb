"""`python -m bot.text.update [LANGUAGE]`: bring the `.po` files in line with the source."""

import re
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer
from babel import localedata
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from bot.text import catalogues
from bot.text.checks import plural_rule, problems
from bot.text.extraction import extract

TEMPLATE = "bunnybot.pot"
_MOST_PROBLEMS_SHOWN = 20


def update(file: Path, template: Catalog) -> None:
    """Creates the file if need be. A changed text keeps its translation, marked fuzzy."""
    if file.exists():
        with file.open("rb") as stream:
            catalogue = read_po(stream, abort_invalid=True)
    else:
        catalogue = _new_catalogue(catalogues.code_of(file))
    catalogue.update(template, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes any "% o" for one
    _write(file, catalogue)


def _write(file: Path, catalogue: Catalog) -> None:
    written = BytesIO()
    write_po(
        written, catalogue, width=100, sort_output=True, ignore_obsolete=True, include_lineno=False
    )
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(written.getvalue())


def _new_catalogue(language: str) -> Catalog:
    catalogue = Catalog(
        locale=language.replace("-", "_"),
        header_comment="# Bunnybot's texts. docs/translating.md explains this file.",
        project="Bunnybot",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )
    catalogue.mime_headers = [("Plural-Forms", plural_rule(language))]
    catalogue.revision_date = catalogue.creation_date
    return catalogue


def _checked(language: str) -> str:
    language = language.replace("_", "-")
    well_formed = re.fullmatch(r"[a-z]{2}(-[A-Z]{2}|-\d{3})?", language)
    if not well_formed or not localedata.exists(language[:2]):
        raise typer.BadParameter("write the language's code, such as de or pt_BR")
    if language == catalogues.ENGLISH:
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
