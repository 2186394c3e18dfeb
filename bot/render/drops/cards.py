"""The faces of Bunny Drops cards."""

from bot.engine.drops.cards import WILD, Broom, FoodCard, Green, Pink
from bot.render.art import bunnies, foods, panels, things, tokens
from bot.render.names import readable
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Sprite, piece

CARD_WIDTH, CARD_HEIGHT = 190, 160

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


def draw_pink(sheet: Sheet, side: Pink, left: int, top: int) -> None:
    """Fill in a blank pink card."""
    on = c.PINK_CARD
    if isinstance(side, Broom):
        sheet.write("Broom", left + CARD_WIDTH // 2, top + 26, 28, on)
        sheet.icon(things.broom, left + CARD_WIDTH // 2, top + 97, 112, on)
        return
    sheet.paste(piece(panels.patch, 102, 108, on, c.WHITE), left + 81, top + 45)
    portrait = bunnies.portrait(bunnies.look_of(side.name), bunnies.Mood.HOPEFUL, 80, on)
    sheet.paste(portrait, left + 4, top + 46)
    sheet.icon(tokens.token, left + 30, top + 27, 40, on, side.tag)
    sheet.write(readable(side.name) or "Bunny", left + 53, top + 28, 28, on, room=128, align=LEFT)
    size, places = _NEEDS[len(side.needs)]
    for food, (x, y) in zip(sorted(side.needs, key=side.needs.index), places, strict=True):
        sheet.icon(foods.DRAWINGS[food], left + 132 + x, top + 99 + y, size, c.WHITE)


def draw_green(sheet: Sheet, side: Green, left: int, top: int) -> None:
    """Fill in a blank green card."""
    on, x, y = c.GREEN_CARD_LIGHT, left + CARD_WIDTH // 2, top + CARD_HEIGHT // 2
    if side is WILD:
        sheet.icon(foods.wild, x, y - 15, 104, on)
        sheet.write("Wild", x, y + 52, 28, on)
        return
    kind, amount = side if isinstance(side, FoodCard) else (side, 1)
    size, places = _HELPINGS[amount]
    for dx, dy in places:
        sheet.icon(foods.DRAWINGS[kind], x + dx, y + dy, size, on)
