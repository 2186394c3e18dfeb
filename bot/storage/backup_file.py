"""The backup format: gzipped lines of JSON that mean the same on either database.

    {"bunnybot_backup":1,"schema":"0001","made_at":"2026-03-01T04:00:00Z"}
    {"table":"games","columns":["key","game",...]}
    ["5f1c...","drops",...]
    {"end":{"games":1,...}}

Bytes are in base64. gzip's checksum finds damage, and the end mark counts each table's rows.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from types import GenericAlias
from typing import IO, Annotated, Any

import sqlalchemy as sa
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from bot.engine.errors import BadData, quoted
from bot.storage.migrations import revisions, tables_at

FORMAT = 1
MAX_LINE = 1_000_000
MAX_UNPACKED = 200_000_000_000
_BATCH_ROWS, _BATCH_BYTES = 1_000, 4_000_000

_FOREIGN = "it is not a Bunnybot backup; `bunnybot backup FILE` makes one"
_DAMAGED = "the backup is damaged"
_CUT = "the backup is cut short; copy it again, or use an earlier one"
_STRICT = ConfigDict(strict=True, ser_json_bytes="base64", val_json_bytes="base64")

Values = tuple[Any, ...]


class Header(BaseModel):
    format: int = Field(alias="bunnybot_backup")
    revision: str = Field(alias="schema")
    made_at: AwareDatetime


def _row_type(columns: Iterable[sa.Column[Any]]) -> TypeAdapter[Values]:
    def kind(column: sa.Column[Any]) -> Any:
        held: Any = column.type.python_type
        if held is int:
            bound = 2**63 if isinstance(column.type, sa.BigInteger) else 2**31
            held = Annotated[int, Field(ge=-bound, lt=bound)]
        return held | None if column.nullable else held

    row: Any = GenericAlias(tuple, tuple(map(kind, columns)))
    return TypeAdapter(row, config=_STRICT)


class Writer:
    """Call `table`, then `rows` any number of times, for each table. `end` completes the file."""

    def __init__(self, packed: gzip.GzipFile, revision: str) -> None:
        self._packed = packed
        self.counts: Counter[str] = Counter()
        header = Header(bunnybot_backup=FORMAT, schema=revision, made_at=datetime.now(UTC))
        self._packed.write(header.model_dump_json(by_alias=True).encode() + b"\n")

    def table(self, table: sa.Table) -> None:
        self._name, self._columns, self._row = table.name, table.c.keys(), _row_type(table.c)
        self._mark(table=table.name, columns=self._columns)

    def rows(self, rows: Iterable[Values]) -> None:
        try:
            lines = [self._row.dump_json(self._row.validate_python(row)) + b"\n" for row in rows]
        except ValidationError as error:  # its text would quote the row
            column = self._columns[int(error.errors()[0]["loc"][0])]
            raise BadData(f"{self._name}.{column} holds a value that cannot be restored") from None
        if any(len(line) > MAX_LINE for line in lines):
            raise BadData(f"a row of {self._name} is over the limit of 1 MB")
        self._packed.write(b"".join(lines))
        self.counts[self._name] += len(lines)

    def end(self) -> None:
        self._mark(end=self.counts)

    def _mark(self, **fields: object) -> None:
        self._packed.write(json.dumps(fields).encode() + b"\n")


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    if file.read(2) != b"\x1f\x8b":
        raise BadData(_FOREIGN if file.tell() else "it is empty")
    file.seek(0)
    size = 0
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            while line := packed.readline(MAX_LINE + 1):
                size += len(line)
                if len(line) > MAX_LINE or size > MAX_UNPACKED:
                    raise BadData("it is too large: the limits are 1 MB a row and 200 GB unpacked")
                yield line
    except EOFError:
        raise BadData(_CUT) from None
    except (gzip.BadGzipFile, zlib.error):
        raise BadData(_DAMAGED) from None


def _mark(line: bytes) -> dict[str, Any]:
    try:
        mark = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return mark if isinstance(mark, dict) else {}


def is_backup(file: IO[bytes]) -> bool:
    """Whether it begins like one, of any version."""
    try:
        return "bunnybot_backup" in _mark(next(_lines(file), b""))
    except BadData:
        return False


class Reader:
    """Raises BadData, whose message a caller puts after the file's name."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self._lines = _lines(file)
        self.header = _read_header(_mark(next(self._lines, b"")))
        self.tables = tables_at(self.header.revision)
        self.counts: Counter[str] = Counter()

    def batches(self) -> Iterator[tuple[sa.Table, list[dict[str, Any]]]]:
        """Every row. Only when the last has been taken is the file known to be whole."""
        line = self._next()
        for table in self.tables:
            names = _column_names(_mark(line), table)
            row_type = _row_type(table.c[name] for name in names)
            batch, size = [], 0
            while (line := self._next()).startswith(b"["):
                self.counts[table.name] += 1
                try:
                    batch.append(dict(zip(names, row_type.validate_json(line), strict=True)))
                except ValidationError:  # its text would quote the row
                    where = f"row {self.counts[table.name]:,} of {table.name}"
                    raise BadData(f"{_DAMAGED} at {where}") from None
                size += len(line)
                if len(batch) == _BATCH_ROWS or size > _BATCH_BYTES:
                    yield table, batch
                    batch, size = [], 0
            if batch:
                yield table, batch
        if _mark(line).get("end") != dict(self.counts) or next(self._lines, None):
            raise BadData(f"{_DAMAGED}: its rows do not match its end mark")

    def _next(self) -> bytes:
        if line := next(self._lines, None):
            return line
        raise BadData(_CUT)


def _read_header(mark: dict[str, Any]) -> Header:
    def newer(what: str) -> BadData:
        return BadData(f"it is from a newer Bunnybot ({what}); upgrade Bunnybot to restore it")

    if "bunnybot_backup" not in mark:
        raise BadData(_FOREIGN)
    if mark["bunnybot_backup"] != FORMAT:
        raise newer(f"format {quoted(mark['bunnybot_backup'])}")
    try:
        header = Header.model_validate(mark)
    except ValidationError:
        raise BadData(f"{_DAMAGED} in its first line") from None
    if header.revision not in revisions():
        raise newer(f"schema {quoted(header.revision)}")
    return header


def _column_names(mark: dict[str, Any], table: sa.Table) -> Sequence[str]:
    names = mark.get("columns")
    if mark.get("table") == table.name and isinstance(names, list):
        names = list(map(str, names))
        if sorted(names) == sorted(table.c.keys()):
            return names
    raise BadData(f"{_DAMAGED} before the table {table.name}")
