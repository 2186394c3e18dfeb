"""The shape that goes with each colour, so that no meaning rests on colour alone."""

from bot.engine.drops.cards import Tag
from bot.engine.happy.pieces import Colour

SHAPES = {
    "red": "heart",
    "orange": "triangle",
    "yellow": "star",
    "green": "square",
    "teal": "moon",
    "blue": "circle",
    "purple": "diamond",
    "pink": "flower",
}
"""By the name of a colour, which is the value of a tag or of a die's face."""

TAG_SHAPES = {tag: SHAPES[tag] for tag in Tag}
DIE_SHAPES = {colour: SHAPES[colour] for colour in Colour}
