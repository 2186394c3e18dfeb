"""Tables set out by name, for the computer players' tests."""

from dataclasses import replace

import pytest

from bot.engine.drops.cards import BROOM, DROP, GREENS, Bunny, Card, Food, Tag
from bot.engine.drops.lines import CELLS, LINES
from bot.engine.drops.position import ROUNDS, cards_needed
from bot.engine.drops.rules import DropsDeal
from bot.engine.drops.scoring import Hand

GLUTTON = Bunny("Glutton", Tag.RED, (Food.RADISH,) * 5)


def _pink(text):
    return BROOM if text == "broom" else Bunny("Pip", Tag.RED, tuple(map(Food, text.split())))


def _table(lines, hands=((), ()), turns_left=1):
    """A two-player view. Whatever `lines` leave open is a hopeless bunny or a drop."""
    position = DropsDeal((Card(GLUTTON, DROP),) * cards_needed(2), 2).start()
    for _ in range(2 * ROUNDS[2] - turns_left):
        position = position.play("row 1")
    view = position.view
    headers, grid = list(view.headers), list(view.grid)
    for line, text in lines.items():
        header, *greens = text.split(", ")
        headers[LINES.index(line)] = _pink(header)
        for cell, green in zip(CELLS[line], greens, strict=True):
            grid[cell] = GREENS[green]
    held = tuple(Hand(tuple(map(_pink, bunnies))) for bunnies in hands)
    return replace(view, headers=tuple(headers), grid=tuple(grid), hands=held)


@pytest.fixture
def table():
    return _table
