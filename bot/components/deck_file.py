"""Reading a Bunny Drops deck from a CSV file."""

import unicodedata
from contextlib import suppress
from pathlib import Path

from bot.components import cells
from bot.components.sheet import Row, Sheet, Spellings, read_sheet
from bot.engine.drops.cards import BROOM, BROOM_NAME, MAX_NAME, Bunny, Card, Pink
from bot.engine.drops.position import cards_needed
from bot.engine.drops.rules import MAX_CARDS, SEATS, Deck
from bot.engine.errors import BadData, quoted

MAX_BYTES = 100_000
_MOST_ROWS_NAMED = 5

_COLUMNS: Spellings = {
    "bunny": ({"bunny"}, {"bunnies", "bunnyname"}, {"name"}),
    "colour": ({"colour", "color"}, {"colours", "colors", "colourtag", "colortag"}, {"tag"}),
    "needs": ({"needs"}, {"need"}),
    "back": ({"back"}, {"backs"}),
    "five_plus": ({"fiveplus"}, {"5+", "5plus", "five+"}),
}


def load_deck(path: Path) -> Deck:
    """Raises BadData or OSError, either of which names the file."""
    try:
        with path.open("rb") as file:
            return read_deck(file.read(MAX_BYTES + 1))
    except BadData as error:
        raise BadData(f"{path}: {error}") from None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadData("it is too large: the limit for a deck is 100 KB")


def read_deck(raw: bytes) -> Deck:
    """The deck in a file. Raises BadData, whose message a caller puts after the file's name."""
    check_size(len(raw))
    sheet = read_sheet(raw, _COLUMNS, optional={"five_plus"})
    rows = [row for row in sheet.rows if _holds_a_card(sheet, row)]
    if len(rows) > MAX_CARDS:
        raise BadData(f"it has {len(rows)} cards; the limit is {MAX_CARDS}")
    cards, faults = [], {}
    for row in rows:
        try:
            cards.append(_read_row(sheet, row))
        except BadData as error:
            faults[row.number] = str(error)
            if len(faults) > _MOST_ROWS_NAMED:
                break
    if faults:
        raise BadData(_summary(faults))
    deck = Deck(tuple(cards))
    if lack := shortage(deck, SEATS[0]):
        raise BadData(f"too few cards: {lack}")
    return deck


def shortage(deck: Deck, seats: int) -> str | None:
    """Why `deck` cannot seat this many players, or None if it can."""
    usable, needed = len(deck.for_players(seats)), cards_needed(seats)
    if usable >= needed:
        return None
    marked = "" if usable == len(deck.cards) else " without its 5+ cards"
    return f"{seats} players need {needed} cards, and the deck has {usable}{marked}"


def _by_column(sheet: Sheet, values: list[str]) -> dict[str, str]:
    found = {name: values[i] for name, i in sheet.columns.items() if i < len(values)}
    return dict.fromkeys(_COLUMNS, "") | found


def _holds_a_card(sheet: Sheet, row: Row) -> bool:
    if row.cells[0].startswith(("#", "```")) and not any(row.cells[1:]):
        return False
    # A column of tick boxes goes on saying FALSE below the last card.
    return any(cell for name, cell in _by_column(sheet, row.cells).items() if name != "five_plus")


def _read_row(sheet: Sheet, row: Row) -> tuple[Card, bool]:
    values = row.cells
    if len(values) > sheet.width:
        # Needs typed with commas and no quotes spill into the next cells.
        start = sheet.columns["needs"]
        end = start + 1 + len(values) - sheet.width
        with suppress(BadData):
            joined = [*values[:start], ",".join(values[start:end]), *values[end:]]
            return _read_card(_by_column(sheet, joined))
    return _read_card(_by_column(sheet, values))


def _read_card(row: dict[str, str]) -> tuple[Card, bool]:
    pink = _read_pink(row["bunny"], row["colour"], row["needs"])
    return Card(pink, cells.read_back(row["back"])), cells.read_yes_or_no(row["five_plus"])


def _read_pink(name: str, colour: str, needs: str) -> Pink:
    if cells.names_a_broom(name):
        if cells.is_blank(colour) and cells.is_blank(needs):
            return BROOM
        raise BadData("a broom has no colour and no needs; empty them, or rename the bunny")
    if not name:
        raise BadData(f'the card has no name; name the bunny, or write "{BROOM_NAME}"')
    name = unicodedata.normalize("NFC", name)
    if len(name) > MAX_NAME:
        raise BadData(f"the name {quoted(name)} is over {MAX_NAME} characters long")
    if cells.is_blank(colour) and cells.is_blank(needs):
        raise BadData(f'{quoted(name)} has no colour and no needs; a broom is "{BROOM_NAME}"')
    return Bunny(name, cells.read_tag(colour), cells.read_needs(needs))


def _summary(faults: dict[int, str]) -> str:
    first, *others = faults
    message = f"row {first}: {faults[first]}"
    if not others:
        return message
    named = ", ".join(map(str, others[: _MOST_ROWS_NAMED - 1]))
    if len(faults) > _MOST_ROWS_NAMED:
        named += " and more"
    return f"{message} (also check row{'s' if len(others) > 1 else ''} {named})"
