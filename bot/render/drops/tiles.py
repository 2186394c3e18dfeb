"""A hand's parts: a bunny with what it has and lacks, and rows of food, cards and drops."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.engine.drops.cards import GREENS, Bunny, Food, FoodCard, Green
from bot.render.art import bunnies, foods, panels, tokens
from bot.render.art.bunnies import Mood
from bot.render.drops.card_words import NAMELESS
from bot.render.drops.wants import Serving
from bot.render.names import readable
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Drawing, Sprite, piece
from bot.render.plaques import signed
from bot.text import Text, phrase_in, translate
from bot.text.bunny_names import bunny_name

SIZE = 1000
"""The width of every picture, and the height of the board and the result."""
SMALL_PORTRAIT, LARGE_PORTRAIT = 64, 96
_SYMBOL_SIZES = (64, 52, 44, 40)
_NAME_HEIGHT = 38
_NAME_WIDTH = 174
"""The narrowest tile that has room for every name in the shipped deck."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def cells(self, across: int, down: int) -> list["Box"]:
        """Row by row."""
        width, height = self.width // across, self.height // down
        return [
            Box(self.left + column * width, self.top + row * height, width, height)
            for row in range(down)
            for column in range(across)
        ]


class Style(NamedTuple):
    language: str
    scored: bool = False
    """Whether to show each bunny's points."""
    hungry: Mood = Mood.HOPEFUL
    crowded: bool = False
    """Whether to leave out the food that a bunny has, and show only its points and lacks."""


def portrait(bunny: Bunny, mood: Mood, width: int) -> Sprite:
    # Every ground that a bunny sits on is pale, so one sprite does for all of them.
    return bunnies.portrait(bunnies.look_of(bunny.name), mood, width, c.PAPER)


def bunny_label(bunny: Bunny, language: str) -> str:
    name = translate(bunny_name(bunny.name) or bunny.name, language)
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


def draw_tile(sheet: Sheet, serving: Serving, box: Box, style: Style) -> None:
    """On paper, in a box of at least 160 by 100. A larger one has the name too."""
    left, top, width, height = box.left + 2, box.top + 2, box.width - 4, box.height - 4
    on = c.PAPER_SHADE if serving.lacks else c.GREEN_CARD_LIGHT
    sheet.image.paste(_patch(width, height, on), (left, top))
    named = height >= 156 and width >= _NAME_WIDTH
    if named:
        sheet.icon(tokens.token, left + 24, top + 23, 34, c.PAPER, serving.bunny.tag)
        name = bunny_label(serving.bunny, style.language)
        sheet.write(name, left + 46, top + 22, 28, on, room=min(width - 52, 184), align=LEFT)
        top, height = top + _NAME_HEIGHT, height - _NAME_HEIGHT
    figure = LARGE_PORTRAIT if width >= 230 and height >= 150 else SMALL_PORTRAIT
    mood = style.hungry if serving.lacks else Mood.HAPPY
    x, y = left + figure // 2 + 2, top + height // 2
    food = Box(left + figure + 2, top, width - figure - 4, height)
    points_only = style.crowded and not serving.lacks
    badge = style.scored and not points_only
    sheet.put(portrait(serving.bunny, mood, figure), x, y - 8 * badge)
    if not named:
        sheet.icon(tokens.token, left + 15, top + 15, 30, c.PAPER, serving.bunny.tag)
    if badge:
        y += min(height // 2 - 14, figure * 2 // 3)
        sheet.put(piece(panels.plaque, 56, 32, c.PAPER, c.WHITE), x, y)
        sheet.write(signed(serving.points), x, y - 1, 28, c.WHITE, ink=ink_for(serving.points))
    if points_only:
        sheet.write(signed(serving.points), food.left + 10, y + 8, 44, on, align=LEFT)
    else:
        _draw_symbols(sheet, serving, food, style)


@lru_cache(maxsize=48)
def _patch(width: int, height: int, colour: c.Rgb) -> Image.Image:
    """Four corners and two bars, on paper: far quicker to make and to paste than a sprite."""
    patch = Sheet(Image.new("P", (width, height), c.index(c.PAPER)))
    for x, y in product((0, width - 24), (0, height - 24)):
        patch.paste(piece(panels.patch, 24, 24, c.PAPER, colour), x, y)
    patch.bar(12, 0, width - 24, height, colour)
    patch.bar(0, 12, width, height - 24, colour)
    return patch.image


def _draw_symbols(sheet: Sheet, serving: Serving, box: Box, style: Style) -> None:
    # Beside its points, a whole meal needs no ticks.
    had = foods.eaten if style.scored and not serving.lacks else foods.met
    symbols = [
        *((foods.lacking, food) for food in serving.lacks),
        *((had, kind) for kind in serving.has if not style.crowded),
    ]
    size = next(
        (s for s in _SYMBOL_SIZES if (box.width // s) * (box.height // s) >= len(symbols)),
        _SYMBOL_SIZES[-1],
    )
    spots = places(len(symbols), box.width // size, size)
    middle_x, middle_y = box.left + box.width // 2, box.top + box.height // 2
    for (drawing, kind), (x, y) in zip(symbols, spots, strict=True):
        sheet.icon(drawing, middle_x + x, middle_y + y, size - 1, c.PAPER, kind)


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
        sheet.icon(foods.lacking, x + ICON // 2, y, ICON + 3, c.PAPER, food)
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
        card = piece(foods.small_card, stack.card_width, stack.size, c.PAPER, stack.card)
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
