"""Happy Bunny as the engine's protocol sees it: the garden, the deal and their JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from bot.engine import fields
from bot.engine.errors import BadData
from bot.engine.happy.pieces import (
    HOLES,
    Carrot,
    Colour,
    Lengths,
    Mode,
    Size,
    Space,
    read_carrot,
    read_space,
)
from bot.engine.happy.position import HappyPosition, HappyView
from bot.engine.protocol import Json

MAX_PATH = 200
MAX_LENGTH = 100
SEATS = {Mode.COOPERATIVE: range(1, 7), Mode.COMPETITIVE: range(2, 7)}


@dataclass(frozen=True)
class Garden:
    lengths: Lengths
    path: tuple[Space, ...]
    carrots: tuple[Carrot, ...] = field(repr=False)
    """One for each hole, row by row."""

    def deal(self, seats: int, mode: str | None, rng: Random) -> "HappyDeal":
        planted = replace(self, carrots=tuple(rng.sample(self.carrots, len(self.carrots))))
        # Every hop gains a space, so no game can use more rolls than this.
        rolls = tuple(rng.choices(tuple(Colour), k=len(self.path) + 1))
        return HappyDeal(planted, Mode(mode or Mode.COOPERATIVE), seats, rolls)

    def as_json(self) -> Json:
        return {
            "lengths": self.lengths._asdict(),
            "path": [str(space) for space in self.path],
            "garden": [str(carrot) for carrot in self.carrots],
        }


@dataclass(frozen=True)
class HappyDeal:
    garden: Garden
    mode: Mode
    seats: int
    rolls: tuple[Colour, ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.seats not in (allowed := SEATS[self.mode]):
            raise BadData(
                f"{self.mode} Happy Bunny is for {allowed[0]} to {allowed[-1]} players, "
                f"not {self.seats}"
            )

    def start(self) -> HappyPosition:
        view = HappyView(self.mode, self.seats, self.garden.lengths, self.garden.path)
        return HappyPosition(view, self.garden.carrots, self.rolls)

    def as_json(self) -> Json:
        data = {"mode": str(self.mode), **self.garden.as_json()}
        return data if self.rolls is None else data | {"rolls": list(map(str, self.rolls))}


class HappyRules:
    name = "happy"
    title = "Happy Bunny"
    modes = tuple(map(str, Mode))

    def seat_range(self, mode: str | None) -> range:
        return SEATS[Mode(mode or Mode.COOPERATIVE)]

    def is_cooperative(self, mode: str | None) -> bool:
        return mode != Mode.COMPETITIVE

    def read_components(self, data: Mapping[str, Any]) -> Garden:
        given = fields.field(data, "lengths", dict)
        lengths = Lengths(*(fields.whole_number(given, size) for size in Size))
        if not all(1 <= length <= MAX_LENGTH for length in lengths):
            raise BadData(f'"lengths" must be from 1 to {MAX_LENGTH}')
        carrots = fields.items(data, "garden", read_carrot, most=len(HOLES))
        if len(carrots) < len(HOLES):
            raise BadData(f'"garden" needs {len(HOLES)} carrots, and has {len(carrots)}')
        return Garden(lengths, fields.items(data, "path", read_space, most=MAX_PATH), carrots)

    def read_deal(self, record: Mapping[str, Any], seats: int) -> HappyDeal:
        mode = fields.one_of(Mode, record.get("mode", self.modes[0]), "mode")
        rolls = None
        if "rolls" in record:
            rolls = fields.items(
                record, "rolls", lambda v: fields.one_of(Colour, v, "die colour"), most=MAX_PATH + 1
            )
        return HappyDeal(self.read_components(record), mode, seats, rolls)
