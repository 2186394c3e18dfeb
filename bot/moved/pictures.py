"""What the pictures no longer use."""

from functools import cache

from PIL import Image

from bot.engine.drops.cards import Tag
from bot.engine.happy.pieces import Colour
from bot.render.art import panels
from bot.render.paint.palette import GOLD, WOOD
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import Sprite, piece
from bot.render.shapes import SHAPES

TAG_SHAPES = {tag: SHAPES[tag.value] for tag in Tag}
DIE_SHAPES = {colour: SHAPES[colour.value] for colour in Colour}


def stamp(
    target: Image.Image, source: Image.Image | int, mask: Image.Image, x: int, y: int
) -> None:
    target.paste(source, (x, y, x + mask.width, y + mask.height), mask)


@cache
def new_label() -> Sprite:
    blank = piece(panels.plaque, 66, 32, WOOD, GOLD)
    label = Sheet(blank.image)
    label.write("new", 33, 14, 24, GOLD)
    return Sprite(label.image, blank.mask)
