"""Finding the table in a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from bot.engine.errors import BadData, quoted
from bot.engine.text import decode
from bot.text.markup import printable

_DELIMITERS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 100
# An unclosed quote would swallow the rest of the file unnoticed, and so swallows this too.
_END = "end of file"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers; .xls
# Excel obeys this first line and does not show it, so it has no row number.
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)

Spellings = Mapping[str, Sequence[Collection[str]]]
"""Each column's headings in groups, the best first, in lower case with no spaces or underscores."""


class Row(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[str]


class Sheet(NamedTuple):
    columns: dict[str, int]
    """Where each column that was found lies."""
    width: int
    rows: list[Row]


def read_sheet(raw: bytes, spellings: Spellings, optional: Collection[str]) -> Sheet:
    """The rows under the header, which may lie below a title. Raises BadData."""
    text, delimiters = _text_and_delimiters(raw)

    def columns_named(row: Row) -> int:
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
        raise BadData(f"it has no header row; start it with {','.join(spellings)}")
    columns = _find_columns(header, spellings, optional)
    *rows, last = _split(text, delimiter)
    if last.cells != [_END]:
        raise BadData(f'row {last.number}: a cell opens with a quote (") that is never closed')
    below = [row for row in rows if row.number > header.number and row.cells != header.cells]
    return Sheet(columns, len(header.cells), below)


def _text_and_delimiters(raw: bytes) -> tuple[str, str]:
    if raw.startswith(_WORKBOOKS):
        raise BadData("it is a workbook, not a CSV file; save the sheet as CSV and try again")
    text = decode(raw).rstrip("\0\x1a")
    if not text.strip():
        raise BadData("it is empty")
    if "\0" in text:
        raise BadData("it is not a text file; save the sheet as CSV and try again")
    if declared := _SEP_LINE.match(text):
        return text[declared.end() :], declared[1].strip('" \r') + _DELIMITERS
    return text, _DELIMITERS


def _split(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty, and then one that holds only `_END`."""
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    for number, cells in enumerate(
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    ):
        if any(cells := [printable(cell) for cell in cells]):
            yield Row(number, cells)


def _heading(cell: str) -> str:
    return re.sub(r"[^a-z0-9+]", "", cell.lower())


def _find_columns(header: Row, spellings: Spellings, optional: Collection[str]) -> dict[str, int]:
    headings = [_heading(cell) for cell in header.cells]
    columns = {}
    for name, groups in spellings.items():
        found = ([i for i, heading in enumerate(headings) if heading in group] for group in groups)
        places = next(filter(None, found), [])
        if len(places) > 1:
            raise BadData(f'row {header.number}: two columns are headed "{name}"; remove one')
        if places:
            columns[name] = places[0]
    spare = {h: header.cells[i] for i, h in enumerate(headings) if i not in columns.values()}
    for name in spellings:
        if name in columns:
            continue
        missing = f'row {header.number}: the header has no "{name}" column'
        # A mistyped optional column must not pass for an extra one and be ignored.
        if near := get_close_matches(_heading(name), spare, n=1, cutoff=0.75):
            raise BadData(f"{missing}; should {quoted(spare[near[0]])} be that?")
        if name not in optional:
            raise BadData(f"{missing}; the columns are {', '.join(spellings)}")
    return columns
