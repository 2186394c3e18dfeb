"""The shape that goes with each colour, so that no meaning rests on colour alone."""

from bot.engine.drops.cards import Tag
from bot.engine.happy.pieces import Colour

TAG_SHAPES: dict[Tag, str] = {
    Tag.RED: "heart",
    Tag.ORANGE: "triangle",
    Tag.YELLOW: "star",
    Tag.GREEN: "square",
    Tag.TEAL: "moon",
    Tag.BLUE: "circle",
    Tag.PURPLE: "diamond",
    Tag.PINK: "flower",
}
DIE_SHAPES: dict[Colour, str] = {colour: TAG_SHAPES[Tag(colour.value)] for colour in Colour}
