"""Each colour's name, and the shape that goes with it so that no meaning rests on colour alone."""

from bot.text import phrase_in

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
"""By a tag, or by a die's face."""

COLOUR_NAMES = {
    "red": phrase_in("colour", "red"),
    "orange": phrase_in("colour", "orange"),
    "yellow": phrase_in("colour", "yellow"),
    "green": phrase_in("colour", "green"),
    "teal": phrase_in("colour", "teal"),
    "blue": phrase_in("colour", "blue"),
    "purple": phrase_in("colour", "purple"),
    "pink": phrase_in("colour", "pink"),
}
