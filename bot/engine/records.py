"""Game records: the JSON file that holds everything needed to play a game again."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from bot.engine.errors import BadData, IllegalMove, quoted
from bot.engine.fields import expect, field, items, whole_number
from bot.engine.protocol import Deal, Json, Position, Rules
from bot.engine.text import folded
from bot.text.decoding import decode_file

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_MOVES = 1_000
MAX_PLAYERS = 100

_STRINGS = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKETS = re.compile(r"[\[\]{}]")


@dataclass(frozen=True)
class Record:
    game: str
    players: tuple[str, ...]
    deal: Deal
    moves: tuple[str, ...]
    salt: str | None = None
    """Present in a sealed record."""

    def positions(self) -> Iterator[Position]:
        """The start, then the position after each move. Raises IllegalMove, naming the move."""
        position = self.deal.start()
        yield position
        for number, move in enumerate(self.moves, 1):
            try:
                position = position.play(move)
            except IllegalMove as error:
                raise IllegalMove(f"move {number}, {quoted(move)}, is illegal: {error}") from None
            yield position

    def replay(self) -> Position:
        """The final position. Raises IllegalMove, naming the move."""
        *_, last = self.positions()
        return last


def result_of(position: Position) -> Json:
    outcome = position.view.outcome()
    return outcome.as_json() if outcome else {"to_move": position.view.to_move}


def write_record(record: Record) -> bytes:
    data: Json = {"format": FORMAT, "game": record.game, "players": record.players}
    if record.salt is not None:
        data |= {"seal": seal_of(record.deal, record.salt), "salt": record.salt}
    data |= record.deal.as_json() | {"moves": record.moves}
    lines = ",\n".join(f' "{key}": {_spread(value)}' for key, value in data.items())
    return f"{{\n{lines}\n}}\n".encode(errors="replace")


def _spread(value: object) -> str:
    """JSON with one card to a line, so that people can read and diff it."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"  {_spread(entry)}" for entry in value) + "\n ]"
    return json.dumps(value, ensure_ascii=False)


def read_record(raw: bytes, games: Mapping[str, Rules]) -> Record:
    """Check a record's form and seal; `Record.replay` checks its moves. Raises BadData."""
    data = _parse(raw)
    version = whole_number(data, "format")
    if version > FORMAT:
        raise BadData(
            f"it is in a newer format, {quoted(version)}, and this Bunnybot reads format {FORMAT}"
        )
    if version < 1:
        raise BadData(f"there is no format {quoted(version)}")
    name = folded(field(data, "game", str))
    if name not in games:
        raise BadData(f"{quoted(name)} is not a game; use {', '.join(games)}")
    players = items(data, "players", lambda v: expect(v, str, "a name"), most=MAX_PLAYERS)
    moves = items(data, "moves", lambda v: expect(v, str, "a move"), most=MAX_MOVES)
    deal = games[name].read_deal(data, len(players))
    return Record(name, players, deal, moves, _checked_salt(data, deal))


def _checked_salt(data: Json, deal: Deal) -> str | None:
    if "seal" not in data:
        return None
    if "salt" not in data:
        raise BadData('its seal cannot be checked, because "salt" is missing')
    salt = field(data, "salt", str)
    if field(data, "seal", str).strip().lower() != seal_of(deal, salt):
        raise BadData("the deal and salt do not match the seal")
    return salt


def _parse(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        raise BadData("it is too large: the limit for a record is 1 MB")
    text = decode_file(raw).text
    if not text.strip():
        raise BadData("it is empty")
    if "\0" in text:
        raise BadData("it is not a text file, or it is cut short or damaged")
    left_open = _unclosed_brackets(text)
    try:
        return expect(json.loads(text), dict, "a record")
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        at_end = error.msg.startswith("Unterminated") or not _BRACKETS.search(text, error.pos)
        if left_open and at_end:
            raise BadData(f"it is cut short: the JSON breaks off at {place}") from None
        fault = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        raise BadData(f"it is not valid JSON: {fault} at {place}") from None
    except ValueError:
        raise BadData("it holds a number that is too long") from None


def _unclosed_brackets(text: str) -> int:
    """Refuses deep nesting on the way, before the JSON parser can run out of stack on it."""
    brackets = _BRACKETS.findall(_STRINGS.sub("", text))
    depths = list(accumulate((1 if each in "[{" else -1 for each in brackets), initial=0))
    if max(depths) > MAX_DEPTH:
        raise BadData(f"it is nested too deeply: the limit is {MAX_DEPTH} levels")
    return max(depths[-1], 0)


def seal_of(deal: Deal, salt: str) -> str:
    """A hash of the whole deal, posted before the first move and checked after the last."""
    # Every stored game and exported record depends on these exact bytes.
    text = json.dumps(deal.as_json(), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(f"{salt}\n{text}".encode(errors="replace")).hexdigest()
