"""What the pictures no longer use."""

from functools import cache

from PIL import Image

from bot.engine.drops.cards import Tag
from bot.engine.happy.pieces import Colour
from bot.render.art import panels
from bot.render.paint.outlines import box, oval
from bot.render.paint.palette import BLUE, GOLD, PAPER, WHITE, WOOD, Rgb
from bot.render.paint.pen import Pen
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


def ticket(pen: Pen, width: int, height: int, stub_width: int, stub: Rgb) -> None:
    """Paper with a coloured stub on the left."""
    with pen.inside(box(2, 2, width - 2, height - 2, 18), PAPER) as paper:
        paper.fill(box(0, 0, stub_width, height, 1), stub)


def empty_bowl(pen: Pen) -> None:
    with pen.inside("M8 42 C8 70 26 82 36 82 L64 82 C74 82 92 70 92 42 Z", BLUE) as glaze:
        glaze.line("M8 58 Q50 80 92 58", WHITE, 1.4)
    pen.shape(oval(50, 42, 42, 15), WHITE)
