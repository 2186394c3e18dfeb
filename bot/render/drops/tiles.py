"""A hand's parts: a bunny with what it has and lacks, and rows of food, cards and drops."""

from collections.abc import Sequence
from functools import cache

from bot.engine.drops.cards import GREENS, Bunny, FoodCard, Green, Pink
from bot.render.art import bunnies, foods, panels, tokens
from bot.render.art.bunnies import Mood
from bot.render.drops.card_words import BROOM, NAMELESS
from bot.render.drops.wants import Serving
from bot.render.names import readable
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, Box, Sheet
from bot.render.paint.sprites import Drawing, Sprite, piece
from bot.render.plaques import signed
from bot.text import translate
from bot.text.bunny_names import bunny_name

SIZE = 1000
"""The width of every picture, and the height of the board and the result."""
SMALL, LARGE = 64, 108
"""The widths of a bunny. Every look is kept in memory at each."""
_NAME_HEIGHT = 42


def portrait(bunny: Bunny, mood: Mood, width: int) -> Sprite:
    # Every ground that a bunny sits on is pale, so one sprite does for all of them.
    return bunnies.portrait(bunnies.look_of(bunny.name), mood, width, c.PAPER)


def pink_title(side: Pink, language: str) -> str:
    title = (bunny_name(side.name, side.own) or side.name) if isinstance(side, Bunny) else BROOM
    name = translate(title, language)
    return readable(name) or translate(NAMELESS, language)


@cache
def places(count: int, most_across: int, step: int) -> Sequence[tuple[int, int]]:
    """Where things lie around their middle, in rows that are as even as can be."""
    rows = -(-count // most_across)
    across = -(-count // rows)
    found = []
    for row in range(rows):
        here = min(across, count - row * across)
        y = (2 * row - rows + 1) * step // 2
        found += [((2 * n - here + 1) * step // 2, y) for n in range(here)]
    return found


def ink_for(points: int) -> c.Rgb:
    return c.APPLE_SHADE if points < 0 else c.INK


def draw_eating(
    sheet: Sheet, bunny: Bunny, at: tuple[int, int], size: int, taken: Sequence[Green] = ()
) -> None:
    """It holds one of its foods: if it can, one from the cards just `taken`."""
    fresh = (card.food for card in taken if isinstance(card, FoodCard) and card.food in bunny.needs)
    (x, y), food = at, next(fresh, bunny.needs[0])
    sheet.put(portrait(bunny, Mood.HAPPY, size), x, y)
    sheet.icon(foods.nibbled, x, y + size * 0.44, size * 5 // 8, c.PAPER, food)


def draw_tile(sheet: Sheet, serving: Serving, box: Box, hungry: Mood = Mood.HOPEFUL) -> None:
    """A bunny with its points and its food, on paper, in a box of at least 240 by 200."""
    left, top, width, height = box.left + 2, box.top + 2, box.width - 4, box.height - 4
    on = c.PAPER_SHADE if serving.lacks else c.GREEN_CARD_LIGHT
    sheet.image.paste(panels.slab(width, height, c.PAPER, on, panels.patch), (left, top))
    sheet.icon(tokens.token, left + 24, top + 23, 34, c.PAPER, serving.bunny.tag)
    name, points = pink_title(serving.bunny, sheet.language), serving.points
    sheet.write(name, left + 46, top + 23, 28, on, room=min(width - 100, 184), align=LEFT)
    sheet.write(
        signed(points), left + width - 8, top + 23, 36, on, align=RIGHT, ink=ink_for(points)
    )
    food = Box(left + LARGE, top + _NAME_HEIGHT, width - LARGE, height - _NAME_HEIGHT)
    figure = portrait(serving.bunny, hungry if serving.lacks else Mood.HAPPY, LARGE)
    sheet.put(figure, left + LARGE // 2 + 2, food.top + food.height // 2)
    _draw_symbols(sheet, serving, food)


def _draw_symbols(sheet: Sheet, serving: Serving, box: Box) -> None:
    symbols = [
        *((foods.lacking, food) for food in serving.lacks),
        *((foods.met, kind) for kind in serving.has),
    ]
    size = 64 if box.width >= 3 * 64 else 52
    spots = places(len(symbols), box.width // size, size)
    middle_x, middle_y = box.left + box.width // 2, box.top + box.height // 2
    for (drawing, kind), (x, y) in zip(symbols, spots, strict=True):
        sheet.icon(drawing, middle_x + x, middle_y + y, size - 1, c.PAPER, kind)


_ICON = 46
_ORDER = list(GREENS.values())


def draw_counted(sheet: Sheet, drawing: Drawing, count: int, x: int, y: int, on: c.Rgb) -> None:
    sheet.icon(drawing, x + _ICON // 2, y, _ICON, c.PAPER)
    sheet.write(str(count), x + _ICON + 1, y, 36, on, align=LEFT)


def draw_cards(
    sheet: Sheet, cards: Sequence[Green], x: float, y: int, room: int, size: int
) -> None:
    """Side by side, or fanned like a hand of cards if room is short."""
    cards = sorted(cards, key=_ORDER.index)
    amounts = [card.amount if isinstance(card, FoodCard) else 1 for card in cards]
    widths = [size + (amount - 1) * size * 7 // 12 for amount in amounts]
    shown = min(1, (room - widths[-1]) / max(1, sum(widths[:-1])))
    for card, width in zip(cards, widths, strict=True):
        sheet.paste(piece(foods.small_card, width, size, c.PAPER, card), x, y - size // 2)
        x += width * shown
