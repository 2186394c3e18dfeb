"""Reading a Bunny Drops deck from a CSV file."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bot.components import cells
from bot.components.csv_table import CsvRow, CsvTable, Spellings, in_row, read_table
from bot.engine.drops.cards import BROOM, BROOM_NAME, MAX_NAME, Bunny, Card, Pink
from bot.engine.drops.position import cards_needed
from bot.engine.drops.rules import MAX_CARDS, SEATS, Deck
from bot.engine.errors import BadData, quoted
from bot.text import Text, joined, phrase, plural
from bot.text.decoding import decode_file

MAX_BYTES = 100_000
_MOST_ROWS_NAMED = 5
_MOST_COLUMNS_NAMED = 10
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers; .xls
_JOINED = re.compile(r"[,;|].*[,;|]")

_COLUMNS: Spellings = {
    "bunny": ({"bunny"}, {"bunnies", "bunnyname"}, {"name"}),
    "colour": ({"colour", "color"}, {"colours", "colors", "colourtag", "colortag"}, {"tag"}),
    "needs": ({"needs"}, {"need"}),
    "back": ({"back"}, {"backs"}),
    "five_plus": ({"fiveplus"}, {"5+", "5plus", "five+"}),
}
_COPIES: Spellings = {"copies": ({"copies", "qty", "quantity"}, {"count", "numberofcopies"})}


def load_deck(path: Path) -> Deck:
    """Raises BadData or OSError, either of which names the file."""
    return load_deck_with_notes(path)[0]


def load_deck_with_notes(path: Path) -> tuple[Deck, Sequence[Text]]:
    try:
        with path.open("rb") as file:
            return read_deck_with_notes(file.read(MAX_BYTES + 1))
    except BadData as error:
        raise BadData(f"{path}: {error}") from None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadData(
            phrase("it is too large: the limit for a deck is {size} KB", size=MAX_BYTES // 1000)
        )


def read_deck(raw: bytes) -> Deck:
    """The deck in a file. Raises BadData, whose message a caller puts after the file's name."""
    return read_deck_with_notes(raw)[0]


def read_deck_with_notes(raw: bytes) -> tuple[Deck, Sequence[Text]]:
    """The deck, and sentences about whatever its author may not expect. They hold users' text."""
    check_size(len(raw))
    if raw.startswith(_WORKBOOKS):
        raise BadData(
            phrase("it is a workbook, not a CSV file; save the sheet as CSV and try again")
        )
    return parse_deck(*decode_file(raw))


def parse_deck(text: str, code_page: str | None = None) -> tuple[Deck, Sequence[Text]]:
    table = read_table(text, _COLUMNS, optional={"five_plus"}, extras=_COPIES)
    rows = [_aligned(table, row) for row in table.rows if _holds_a_card(table, row)]
    notes = tuple(_notes(table, rows, code_page))
    try:
        return _deck_of(table, rows), notes
    except BadData as error:  # an unread column or a wrong encoding may be the real cause
        raise BadData(joined(". ", [error.text, joined(" ", notes)])) from None


def _deck_of(table: CsvTable, rows: list[CsvRow]) -> Deck:
    counted = _read_rows(table, rows)
    if (total := sum(copies for _, copies in counted)) > MAX_CARDS:
        raise BadData(
            plural(
                "it has {n} card; the limit is {most}",
                "it has {n} cards; the limit is {most}",
                total,
                most=MAX_CARDS,
            )
        )
    deck = Deck(tuple(card for card, copies in counted for _ in range(copies)))
    if lack := shortage(deck, SEATS[0]):
        raise BadData(phrase("too few cards: {shortage}", shortage=lack))
    return deck


def shortage(deck: Deck, seats: int) -> Text | None:
    """Why `deck` cannot seat this many players, or None if it can."""
    usable, needed = len(deck.for_players(seats)), cards_needed(seats)
    if usable >= needed:
        return None
    # Translators: how many cards a game takes, as in "4 players need 107 cards".
    cards = plural("{n} card", "{n} cards", needed)
    if usable == len(deck.cards):
        return plural(
            "{n} player needs {cards}, and the deck has {usable}",
            "{n} players need {cards}, and the deck has {usable}",
            seats,
            cards=cards,
            usable=usable,
        )
    return plural(
        "{n} player needs {cards}, and the deck has {usable} without its 5+ cards",
        "{n} players need {cards}, and the deck has {usable} without its 5+ cards",
        seats,
        cards=cards,
        usable=usable,
    )


def _notes(table: CsvTable, rows: list[CsvRow], code_page: str | None) -> Iterator[Text]:
    headings = dict(enumerate(table.headings))
    every_row = [table.headings, *(row.cells for row in rows)]
    filled = {i for values in every_row for i, cell in enumerate(values) if cell}
    unread = sorted(filled - {*table.columns.values()})
    if named := [quoted(headings[i]) for i in unread if headings.get(i)]:
        yield plural(
            "I left {n} column unread: {columns}.",
            "I left {n} columns unread: {columns}.",
            len(named),
            columns=_first_few(named, _MOST_COLUMNS_NAMED),
        )
    if unnamed := [str(i + 1) for i in unread if not headings.get(i)]:
        yield plural(
            "I left {n} column unread that has no heading. From the left, it is number {columns}.",
            "I left {n} columns unread that have no heading. From the left, they are {columns}.",
            len(unnamed),
            columns=_first_few(unnamed, _MOST_COLUMNS_NAMED),
        )
    if code_page:
        yield phrase(
            "The file is not Unicode, so I read it as {encoding}. "
            "If any names look wrong, save it as CSV UTF-8 and try again.",
            encoding=code_page,
        )


def _by_column(table: CsvTable, values: list[str]) -> dict[str, str]:
    found = {name: values[i] for name, i in table.columns.items() if i < len(values)}
    return dict.fromkeys([*_COLUMNS, *_COPIES], "") | found


def _holds_a_card(table: CsvTable, row: CsvRow) -> bool:
    if row.cells[0].startswith(("#", "```")) and not any(row.cells[1:]):
        return False
    # Below the last card, tick boxes go on saying FALSE, and the copies may be added up.
    values = _by_column(table, row.cells)
    return any(values[name] for name in ("bunny", "colour", "needs", "back"))


def _aligned(table: CsvTable, row: CsvRow) -> CsvRow:
    """Needs typed with commas and no quotes spill into the next cells."""
    values = row.cells
    if len(values) > len(table.headings):
        start = table.columns["needs"]
        end = start + 1 + len(values) - len(table.headings)
        with suppress(BadData):
            joined = [*values[:start], ",".join(values[start:end]), *values[end:]]
            _read_card(_by_column(table, joined))
            return CsvRow(row.number, joined)
    return row


def _read_rows(table: CsvTable, rows: list[CsvRow]) -> list[tuple[tuple[Card, bool], int]]:
    """Each row's card, and its copies."""
    counted, faults = [], {}
    for row in rows:
        values = _by_column(table, row.cells)
        try:
            counted.append((_read_card(values), cells.read_copies(values["copies"])))
        except BadData as error:
            faults[row.number] = error.text
            if len(faults) > _MOST_ROWS_NAMED:
                break
    if faults:
        raise BadData(_summary(faults))
    return counted


def _read_card(row: dict[str, str]) -> tuple[Card, bool]:
    if not (row["colour"] or row["needs"] or row["back"]) and _JOINED.search(row["bunny"]):
        # Translators: "it" is a row of a spreadsheet.
        raise BadData(phrase("it is all in one cell; give each value a column of its own"))
    pink = _read_pink(row["bunny"], row["colour"], row["needs"])
    return Card(pink, cells.read_back(row["back"])), cells.read_yes_or_no(row["five_plus"])


def _read_pink(name: str, colour: str, needs: str) -> Pink:
    if cells.names_a_broom(name):
        if cells.is_blank(colour) and cells.is_blank(needs):
            return BROOM
        raise BadData(phrase("a broom has no colour and no needs; empty them, or rename the bunny"))
    if not name:
        raise BadData(
            phrase('the card has no name; name the bunny, or write "{broom}"', broom=BROOM_NAME)
        )
    name = unicodedata.normalize("NFC", name)
    if len(name) > MAX_NAME:
        raise BadData(
            plural(
                "the name {name} is over {n} character long",
                "the name {name} is over {n} characters long",
                MAX_NAME,
                name=quoted(name),
            )
        )
    if cells.is_blank(colour) and cells.is_blank(needs):
        raise BadData(
            phrase(
                '{name} has no colour and no needs; a broom is "{broom}"',
                name=quoted(name),
                broom=BROOM_NAME,
            )
        )
    return Bunny(name, cells.read_tag(colour), cells.read_needs(needs))


def _summary(faults: dict[int, str]) -> Text:
    first, *others = faults
    fault = in_row(first, faults[first])
    if not others:
        return fault
    if len(others) == 1:
        return phrase("{fault} (also check row {row})", fault=fault, row=others[0])
    rows = _first_few([str(number) for number in others], _MOST_ROWS_NAMED - 1)
    return phrase("{fault} (also check rows {rows})", fault=fault, rows=rows)


def _first_few(items: list[str], most: int) -> str:
    named = ", ".join(items[:most])
    return phrase("{items} and more", items=named) if len(items) > most else named
