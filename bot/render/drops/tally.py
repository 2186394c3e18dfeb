"""Rows of small things: food that a hand needs, its leftover cards and its drops."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.engine.drops.cards import GREENS, Food, FoodCard, Green
from bot.render.art import servings
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Drawing, piece
from bot.text import Text, phrase_in

ICON = 48
COUNTED = ICON + 36
"""The width of a thing with a number after it."""
_REST = 44
"""Room for the ellipsis that stands for cards that do not fit."""
_ORDER = list(GREENS.values())


def needs_label(food_moves: bool) -> Text:
    if food_moves:
        # Translators: a short label before the food that is needed if cards go to other bunnies.
        return phrase_in("in a picture", "Needs, if food moves")
    # Translators: a short label before the food that a player's bunnies still need.
    return phrase_in("in a picture", "Needs")


def draw_needs(sheet: Sheet, missing: Mapping[Food, int], x: int, y: int) -> int:
    """Returns where the row ends, as the others do."""
    for food, count in missing.items():
        sheet.icon(servings.lacking, x + ICON // 2, y, ICON + 3, c.PAPER, food)
        sheet.write(str(count), x + ICON + 4, y, 36, c.PAPER, room=34, align=LEFT)
        x += COUNTED
    return x


def draw_counted(sheet: Sheet, drawing: Drawing, count: int, x: int, y: int) -> int:
    sheet.icon(drawing, x + ICON // 2, y, ICON, c.PAPER)
    sheet.write(str(count), x + ICON + 1, y, 36, c.PAPER, room=36, align=LEFT)
    return x + COUNTED


def draw_things(sheet: Sheet, drawing: Drawing, count: int, x: int, y: int, most: int) -> int:
    """One by one, or counted if there are more than `most`."""
    if count > most:
        return draw_counted(sheet, drawing, count, x, y)
    for n in range(count):
        sheet.icon(drawing, x + n * ICON + ICON // 2, y, ICON, c.PAPER)
    return x + count * ICON


def cards_width(cards: Sequence[Green]) -> int:
    return sum(_width(card) + 3 for card in cards)


def draw_cards(sheet: Sheet, cards: Sequence[Green], x: int, y: int, room: int) -> int:
    """Each card as it is. If room is short, equal cards are counted, and then some left out."""
    cards = sorted(cards, key=_ORDER.index)
    stacks = [(card, 1) for card in cards]
    if cards_width(cards) > room:
        stacks = list(Counter(cards).items())
    widths = [_width(card) + 3 + (40 if count > 1 else 0) for card, count in stacks]
    end = x + room - (_REST if sum(widths) > room else 0)
    for (card, count), width in zip(stacks, widths, strict=True):
        if x + width > end:
            sheet.write("…", x + 2, y, 36, c.PAPER, align=LEFT)
            return x + _REST
        sheet.paste(piece(servings.small_card, _width(card), ICON, c.PAPER, card), x, y - ICON // 2)
        if count > 1:
            sheet.write(f"×{count}", x + width - 42, y, 28, c.PAPER, room=40, align=LEFT)
        x += width
    return x


def _width(card: Green) -> int:
    return ICON + 28 * (card.amount - 1 if isinstance(card, FoodCard) else 0)
