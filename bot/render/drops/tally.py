"""Rows of small things: food that a hand needs, its leftover cards and its drops."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from bot.engine.drops.cards import GREENS, Food, FoodCard, Green
from bot.render.art import servings
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Drawing, piece
from bot.text import Text, phrase_in

ICON = 48
COUNTED = ICON + 36
"""The width of a thing with a number after it."""
_SMALL_CARD = 36
_REST = 28
"""Room for the ellipsis that stands for cards that do not fit."""
_ORDER = list(GREENS.values())


class _Stack(NamedTuple):
    """Equal cards, drawn as one with their count."""

    card: Green
    copies: int
    size: int

    @property
    def card_width(self) -> int:
        amount = self.card.amount if isinstance(self.card, FoodCard) else 1
        return self.size + (amount - 1) * self.size * 7 // 12

    @property
    def count_width(self) -> int:
        return 0 if self.copies == 1 else 34 if self.copies < 10 else 46

    @property
    def width(self) -> int:
        return self.card_width + 2 + self.count_width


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
    """Side by side at full size."""
    return sum(_Stack(card, 1, ICON).width for card in cards)


def draw_cards(sheet: Sheet, cards: Sequence[Green], x: int, y: int, room: int) -> int:
    """Each card as it is, or equal ones counted if room is short, or smaller, or only some."""
    cards = sorted(cards, key=_ORDER.index)
    singly, counted = [(card, 1) for card in cards], list(Counter(cards).items())
    for size, groups in product((ICON, _SMALL_CARD), (singly, counted)):
        stacks = [_Stack(card, count, size) for card, count in groups]
        if fits := sum(stack.width for stack in stacks) <= room:
            break
    end = x + room - (0 if fits else _REST)
    for stack in stacks:
        if x + stack.width > end:
            return x + sheet.write("…", x, y, 28, c.PAPER, align=LEFT)
        card = piece(servings.small_card, stack.card_width, stack.size, c.PAPER, stack.card)
        sheet.paste(card, x, y - stack.size // 2)
        if stack.copies > 1:
            at = x + stack.card_width
            sheet.write(f"×{stack.copies}", at, y, 26, c.PAPER, room=stack.count_width, align=LEFT)
        x += stack.width
    return x


def in_halves(cards: Sequence[Green]) -> tuple[list[Green], list[Green]]:
    """For two rows, with equal cards in the same one."""
    kinds = sorted(set(cards), key=_ORDER.index)
    first = kinds[: (len(kinds) + 1) // 2]
    return [each for each in cards if each in first], [each for each in cards if each not in first]
