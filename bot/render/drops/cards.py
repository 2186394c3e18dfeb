"""The faces of Bunny Drops cards."""

from functools import cache, lru_cache

from PIL import Image

from bot.engine.drops.cards import WILD, Broom, Bunny, FoodCard, Green, Pink
from bot.render.art import bunnies, foods, panels, things, tokens
from bot.render.names import readable
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Sprite, piece

CARD_WIDTH, CARD_HEIGHT = 190, 160
_RIM = 6
"""Only the rim has round corners. The face inside it needs no mask, and pastes ten times faster."""

# For each count: the size of one item, and where they lie around the middle.
_NEEDS = {
    1: (80, [(0, 0)]),
    2: (60, [(-17, -23), (17, 23)]),
    3: (52, [(0, -26), (-24, 26), (24, 26)]),
    4: (52, [(-24, -26), (24, -26), (-24, 26), (24, 26)]),
    5: (42, [(-28, -32), (28, -32), (0, 0), (-28, 32), (28, 32)]),
}
_HELPINGS = {
    1: (116, [(0, 0)]),
    2: (92, [(-37, -14), (37, 14)]),
    3: (76, [(0, -30), (-47, 29), (47, 29)]),
}


def blank_pink() -> Sprite:
    return piece(panels.plaque, CARD_WIDTH, CARD_HEIGHT, c.WOOD, c.PINK_CARD)


def blank_green() -> Sprite:
    return piece(panels.card, CARD_WIDTH, CARD_HEIGHT, c.WOOD, c.GREEN_CARD, c.GREEN_CARD_LIGHT)


def fill_in(sheet: Sheet, face: Image.Image, left: int, top: int) -> None:
    """Put a face on the blank card that lies there."""
    sheet.image.paste(face, (left + _RIM, top + _RIM))


def _face(card: Sheet) -> Image.Image:
    return card.image.crop((_RIM, _RIM, CARD_WIDTH - _RIM, CARD_HEIGHT - _RIM))


@lru_cache(maxsize=160)
def pink_face(side: Pink) -> Image.Image:
    card, on = Sheet(blank_pink().image), c.PINK_CARD
    if isinstance(side, Broom):
        card.write("Broom", CARD_WIDTH // 2, 28, 28, on)
        card.icon(things.broom, CARD_WIDTH // 2, 98, 112, on)
    else:
        _draw_bunny(card, side)
    return _face(card)


def _draw_bunny(card: Sheet, bunny: Bunny) -> None:
    on = c.PINK_CARD
    card.paste(piece(panels.patch, 102, 107, on, c.WHITE), 81, 46)
    card.paste(bunnies.portrait(bunnies.look_of(bunny.name), bunnies.Mood.HOPEFUL, 78, on), 5, 48)
    card.icon(tokens.token, 30, 27, 40, on, bunny.tag)
    card.write(readable(bunny.name) or "Bunny", 53, 28, 28, on, room=128, align=LEFT)
    size, places = _NEEDS[len(bunny.needs)]
    for food, (x, y) in zip(sorted(bunny.needs, key=bunny.needs.index), places, strict=True):
        card.icon(foods.DRAWINGS[food], 132 + x, 99 + y, size, c.WHITE)


@cache
def green_face(side: Green) -> Image.Image:
    on, x, y = c.GREEN_CARD_LIGHT, CARD_WIDTH // 2, CARD_HEIGHT // 2
    card = Sheet(blank_green().image)
    if side is WILD:
        card.icon(foods.wild, x, y - 15, 104, on)
        card.write("Wild", x, y + 52, 28, on)
    else:
        kind, amount = side if isinstance(side, FoodCard) else (side, 1)
        size, places = _HELPINGS[amount]
        for dx, dy in places:
            card.icon(foods.DRAWINGS[kind], x + dx, y + dy, size, on)
    return _face(card)


@cache
def new_label() -> Sprite:
    blank = piece(panels.plaque, 66, 32, c.WOOD, c.GOLD)
    label = Sheet(blank.image)
    label.write("new", 33, 14, 24, c.GOLD)
    return Sprite(label.image, blank.mask)
