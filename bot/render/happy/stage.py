"""The scene above a Happy Bunny result: the bunny and the farmer, or the winners' podium."""

from functools import cache

from PIL import Image

from bot.render.art import bunnies, farm, foods, scenery
from bot.render.art.bunnies import Mood
from bot.render.paint import palette as c
from bot.render.paint.outlines import box, oval
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import WIDTH
from bot.render.paint.sprites import backdrop

PODIUM = (290, 408, WIDTH - 290, 504)
GROUND = 520
"""Below this there is paper, for the lines."""


@cache
def duel(bunny_mood: Mood, farmer_mood: Mood) -> Image.Image:
    def draw(pen: Pen, width: int, height: int) -> None:
        won = bunny_mood is Mood.HAPPY
        _countryside(pen, width, height, festive=won)
        _bunny(pen.at(width / 2 - 292, 128, 2.8).bolder(1.7), bunny_mood)
        farmer = pen.at(width / 2 + 12, 128, 2.8).bolder(1.7)
        farmer.fill(oval(50, 130, 42, 6), c.GRASS_SHADE)
        farm.farmer(farmer, farmer_mood)

    return backdrop(draw, WIDTH, WIDTH, c.GRASS)


@cache
def podium() -> Image.Image:
    """Empty, between the bunny and the farmer, who both cheer."""

    def draw(pen: Pen, width: int, height: int) -> None:
        _countryside(pen, width, height, festive=True)
        _bunny(pen.at(108, 276, 1.75).bolder(1.2), Mood.HAPPY)
        farm.farmer(pen.at(width - 280, 276, 1.75).bolder(1.2), Mood.HAPPY)
        pen.shape(box(*PODIUM, 14), c.GOLD)

    return backdrop(draw, WIDTH, WIDTH, c.GRASS)


def _countryside(pen: Pen, width: int, height: int, festive: bool) -> None:
    pen.fill(box(-9, -9, width + 9, 400, 1), c.SKY)
    if festive:
        scenery.rays(pen.at(width / 2, 300), width, c.PAPER)
        pen.fill(box(-9, 400, width + 9, height + 9, 1), c.GRASS)
    else:
        scenery.sun(pen.at(66, 64))
        for x, y, scale in ((1030, 60, 1), (250, 150, 0.8), (860, 144, 0.7)):
            scenery.cloud(pen.at(x, y, scale))
    scenery.hills(pen.at(0, 396))
    for side in pen.both_sides(width / 2):
        scenery.fence(side.at(150, 402), 6)
    scenery.tree(pen.at(204, 404, 1.4))
    farm.house(pen.at(8, 250, 1.6))
    farm.barn(pen.at(width - 186, 232, 1.8))
    scenery.meadow(pen, [(30 + n * 87, GROUND - 14 - n % 3 * 16) for n in range(13)])
    if festive:
        scenery.confetti(pen.at(30, 104), width - 50, 150)
    pen.shape(box(8, GROUND, width - 8, height - 8, 18), c.PAPER)


def _bunny(pen: Pen, mood: Mood) -> None:
    pen.fill(oval(50, 130, 42, 6), c.GRASS_SHADE)
    bunnies.bunny(pen, bunnies.HERO, mood)
    if mood is Mood.HAPPY:
        foods.carrot(pen.centred(18, 108, 0.5, -62))
