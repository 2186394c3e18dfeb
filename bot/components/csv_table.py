"""Finding the table in a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from bot.engine.errors import BadData, quoted
from bot.text import Text, phrase
from bot.text.markup import printable

_DELIMITERS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 100
# An unclosed quote would swallow the rest of the file unnoticed, and so swallows this too.
_END = "end of file"
# Excel obeys this first line and does not show it, so it has no row number.
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_OTHER_FORMATS = {
    "PDF": r"%PDF",
    "RTF": r"\{\\rtf",
    "HTML": r"<(!doctype|html|table)",
    "XML": r"<\?xml",
    "JSON": r'[\[{]\s*["{]',
}

Spellings = Mapping[str, Sequence[Collection[str]]]
"""Each column's headings in groups, the best first, in lower case with no spaces or underscores."""


class CsvRow(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[str]


class CsvTable(NamedTuple):
    columns: dict[str, int]
    """Where each column that was found lies."""
    rows: list[CsvRow]
    headings: Sequence[str]


def read_table(
    text: str, spellings: Spellings, optional: Collection[str], extras: Spellings
) -> CsvTable:
    """The rows under the header, which may lie below a title. Raises BadData.

    `extras` are further optional columns, which no message asks for.
    """
    text, delimiters = _text_and_delimiters(text)

    def columns_named(row: CsvRow) -> int:
        headings = set(map(_heading, row.cells))
        return sum(any(headings & set(g) for g in groups) for groups in spellings.values())

    header, delimiter = max(
        (
            (row, delimiter)
            for delimiter in delimiters
            for row in islice(_split(text, delimiter), _MOST_ROWS_ABOVE_HEADER)
        ),
        key=lambda found: columns_named(found[0]),
    )
    if columns_named(header) < 2:
        _refuse_other_formats(text)
        top = islice(_split(text, _DELIMITERS[0]), _MOST_ROWS_ABOVE_HEADER)
        if any(
            columns_named(CsvRow(n, re.split(r"[,;|，、\s]", cells[0]))) > 2 for n, cells in top
        ):
            raise BadData(
                phrase(
                    "each row is all in one cell, in column A; give each value a column of its "
                    "own, as a spreadsheet's Text to Columns does"
                )
            )
        raise BadData(
            phrase("it has no header row; start it with {header}", header=",".join(spellings))
        )
    columns = _find_columns(header, {**spellings, **extras})
    _refuse_missing_columns(header, columns, spellings, optional)
    *rows, last = _split(text, delimiter)
    if last.cells != [_END]:
        raise BadData(
            in_row(last.number, phrase('a cell opens with a quote (") that is never closed'))
        )
    below = [row for row in rows if row.number > header.number and row.cells != header.cells]
    return CsvTable(columns, below, header.cells)


def in_row(number: int, fault: str) -> Text:
    # Translators: a row of a spreadsheet, and what is wrong in it.
    return phrase("row {number}: {fault}", number=number, fault=fault)


def _text_and_delimiters(text: str) -> tuple[str, str]:
    text = text.rstrip("\0\x1a")
    if not text.strip():
        # Translators: "it" is an uploaded file, here and in the other messages that begin so.
        raise BadData(phrase("it is empty"))
    if "\0" in text:
        raise BadData(
            phrase("it is not a text file, or it is damaged; save the sheet as CSV and try again")
        )
    if declared := _SEP_LINE.match(text):
        return text[declared.end() :], declared[1].strip('" \r') + _DELIMITERS
    return text, _DELIMITERS


def _refuse_other_formats(text: str) -> None:
    for name, opening in _OTHER_FORMATS.items():
        if re.match(opening, text.lstrip(), re.IGNORECASE):
            raise BadData(
                phrase("it is {format}, not CSV; save the sheet as CSV and try again", format=name)
            )


def _split(text: str, delimiter: str) -> Iterator[CsvRow]:
    """The rows that are not empty, and then one that holds only `_END`."""
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    for number, cells in enumerate(
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    ):
        if any(cells := [printable(cell) for cell in cells]):
            yield CsvRow(number, cells)


def _heading(cell: str) -> str:
    return re.sub(r"[^a-z0-9+]", "", cell.lower())


def _find_columns(header: CsvRow, spellings: Spellings) -> dict[str, int]:
    headings = [_heading(cell) for cell in header.cells]
    columns = {}
    for name, groups in spellings.items():
        found = ([i for i, heading in enumerate(headings) if heading in group] for group in groups)
        places = next(filter(None, found), [])
        if len(places) > 1:
            fault = phrase('two columns are headed "{column}"; remove one', column=name)
            raise BadData(in_row(header.number, fault))
        if places:
            columns[name] = places[0]
    return columns


def _refuse_missing_columns(
    header: CsvRow, found: dict[str, int], wanted: Collection[str], optional: Collection[str]
) -> None:
    spare = {_heading(cell): cell for i, cell in enumerate(header.cells) if i not in found.values()}
    for name in wanted:
        if name in found:
            continue
        # A mistyped optional column must not pass for an extra one and be ignored.
        if near := get_close_matches(_heading(name), spare, n=1, cutoff=0.75):
            fault = phrase(
                'the header has no "{column}" column; should {heading} be that?',
                column=name,
                heading=quoted(spare[near[0]]),
            )
            raise BadData(in_row(header.number, fault))
        if name not in optional:
            fault = phrase(
                'the header has no "{column}" column; the columns are {columns}',
                column=name,
                columns=", ".join(wanted),
            )
            raise BadData(in_row(header.number, fault))
