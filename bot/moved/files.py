"""Reading files, with the results that were released."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE
from collections.abc import Collection
from typing import NamedTuple

from bot.components.csv_table import Row, Spellings, read_table
from bot.engine.errors import BadData
from bot.text.decoding import decode_file


def decode(raw: bytes) -> str:
    decoded = decode_file(raw)
    if decoded.code_page and raw.startswith((BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE)):
        raise BadData("it is cut short or damaged")
    return decoded.text


class Sheet(NamedTuple):
    columns: dict[str, int]
    width: int
    rows: list[Row]


def read_sheet(raw: bytes, spellings: Spellings, optional: Collection[str]) -> Sheet:
    table = read_table(raw, spellings, optional)
    return Sheet(table.columns, table.width, table.rows)
