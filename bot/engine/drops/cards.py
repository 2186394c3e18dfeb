"""The two sides of a Bunny Drops card, and how a record spells them."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from bot.engine.errors import BadData, quoted
from bot.engine.fields import expect, field, one_of, words
from bot.engine.protocol import Json

MAX_NEEDS = 5
MAX_NAME = 100
BROOM_NAME = "Broom & Dustpan"


class Food(StrEnum):
    CARROT = "carrot"
    LETTUCE = "lettuce"
    APPLE = "apple"
    BERRY = "berry"
    RADISH = "radish"


class Tag(StrEnum):
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    TEAL = "teal"
    BLUE = "blue"
    PURPLE = "purple"
    PINK = "pink"


class Bunny(NamedTuple):
    name: str
    tag: Tag
    needs: tuple[Food, ...]
    own: bool = False
    """From someone's own deck, so its name is the same in every language."""


@dataclass(frozen=True)
class Broom:
    """A Broom & Dustpan."""


class FoodCard(NamedTuple):
    food: Food
    amount: int = 1

    def __str__(self) -> str:
        return f"{self.amount} {self.food}" if self.amount > 1 else str(self.food)


class Special(StrEnum):
    WILD = "wild"
    DROP = "drop"


BROOM = Broom()
WILD = Special.WILD
DROP = Special.DROP

Pink = Bunny | Broom
Green = FoodCard | Special

GREENS: dict[str, Green] = {
    **{str(card): card for food in Food for card in (FoodCard(food, n) for n in (1, 2, 3))},
    "wild": WILD,
    "drop": DROP,
}
"""Every green side, by its spelling in records."""


class Card(NamedTuple):
    pink: Pink
    green: Green

    def as_json(self) -> Json:
        if isinstance(self.pink, Broom):
            return {"broom": True, "back": str(self.green)}
        name, tag, needs, _ = self.pink
        return {
            "bunny": name,
            "colour": str(tag),
            "needs": [str(food) for food in needs],
            "back": str(self.green),
        }


def read_card(entry: Any) -> Card:
    data = expect(entry, dict, "a card")
    back = field(data, "back", str)
    green = GREENS.get(back) or GREENS.get(" ".join(words(back, '"back"')).removeprefix("1 "))
    if green is None:
        raise BadData(f'{quoted(back)} is not a back; use a food, "2 berry", "wild" or "drop"')
    if data.get("broom") is True:
        return Card(BROOM, green)
    name = field(data, "bunny", str)
    if len(name) > MAX_NAME:
        raise BadData(f"a bunny's name has at most {MAX_NAME} characters")
    needs = field(data, "needs", list)
    if not 1 <= len(needs) <= MAX_NEEDS:
        raise BadData(f"a bunny needs 1 to {MAX_NEEDS} foods, not {len(needs)}")
    colour = field(data, "colour", str)
    try:
        return Card(_bunny(name, colour, *needs), green)
    except TypeError:  # a list or an object cannot be a cache's key
        raise BadData("the food must be text") from None


@lru_cache(maxsize=1024)
def _bunny(name: str, colour: str, *needs: object) -> Bunny:
    # Every move reads its game's whole deal, and most games are dealt the same bunnies.
    tag = one_of(Tag, colour, "tag colour")
    return Bunny(name, tag, tuple([one_of(Food, food, "food") for food in needs]))
