"""The faces of Bunny Drops cards."""

from functools import lru_cache

from PIL import Image

from bot.engine.drops.cards import WILD, Broom, FoodCard, Green, Pink
from bot.render.art import foods, panels, things, tokens
from bot.render.art.bunnies import Mood
from bot.render.drops.tiles import LARGE, pink_title, places, portrait
from bot.render.paint import palette as c
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import piece
from bot.text import phrase_in

GREEN = (139, 180)
WIDE, TALL = (208, GREEN[1]), (GREEN[0], 276)
"""A pink card at the head of a row, and of a column."""
TRAY = c.SOIL_SHADE
"""Under the pile and the last move: cards that cannot be taken."""

# Translators: the card that stands for any one food.
_WILD = phrase_in("on a card", "Wild")
_HELPINGS = {
    1: (0.72, ((0, 0),)),
    2: (0.58, ((-0.14, -0.24), (0.14, 0.24))),
    3: (0.49, ((0, -0.25), (-0.22, 0.23), (0.22, 0.23))),
}
"""For each amount on a food card: the size of an item and where each lies, in card widths."""


@lru_cache(maxsize=224)
def pink(side: Pink, size: tuple[int, int], language: str, on_pile: bool = False) -> Image.Image:
    width, height = size
    on, ground = (c.SAND_SHADE, TRAY) if on_pile else (c.PINK_CARD, c.WOOD)
    card = Sheet(piece(panels.plaque, *size, ground, on).image)
    card.write(pink_title(side, language), width // 2, 20, 26, on, room=width - 14)
    if isinstance(side, Broom):
        card.icon(things.broom, width // 2, height // 2 + 14, 124, on)
        return card.image
    plate = (110, 37, 92, 137) if size == WIDE else (6, 176, 127, 94)
    card.paste(piece(panels.patch, *plate[2:], on, c.WHITE), *plate[:2])
    card.put(portrait(side, Mood.HOPEFUL, LARGE), 58 if size == WIDE else 76, 103)
    card.icon(tokens.token, 26, 153, 42, on, side.tag)
    needs = sorted(side.needs, key=side.needs.index)
    if len(needs) <= 2:
        item, spots = 62, places(len(needs), 1 if size == WIDE else 2, 61)
    else:
        item, spots = 47, places(len(needs), 2, 44) if size == WIDE else places(len(needs), 3, 42)
    left, top, across, down = plate
    for food, (x, y) in zip(needs, spots, strict=True):
        card.icon(foods.DRAWINGS[food], left + across // 2 + x, top + down // 2 + y, item, c.WHITE)
    return card.image


@lru_cache(maxsize=128)
def green(
    side: Green, language: str, size: tuple[int, int] = GREEN, ground: c.Rgb = c.WOOD
) -> Image.Image:
    (width, height), on = size, c.GREEN_CARD_LIGHT
    card = Sheet(piece(panels.card, *size, ground, c.GREEN_CARD, on).image, language)
    kind, amount = side if isinstance(side, FoodCard) else (side, 1)
    share, spots = _HELPINGS[amount]
    for x, y in spots:
        at = width / 2 + x * width, height / 2 + y * width - 14 * (side is WILD)
        card.icon(foods.DRAWINGS[kind], *at, int(share * width), on)
    if side is WILD:
        card.write(_WILD, width // 2, height * 0.8, 26 if size == GREEN else 22, on, room=width - 8)
    return card.image
