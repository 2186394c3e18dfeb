"""Three steps with a bunny on each, for the end of a game night."""

from collections.abc import Sequence

from bot.render.art import bunnies, panels, scenery, things
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import fit_names

HEIGHT = 560
STEPS = 3
_STEP_WIDTH, _BUNNY_WIDTH, _NAME_SIZE = 344, 170, 48
_LOOKS = {1: (250, c.GOLD), 2: (200, c.STEEL), 3: (160, c.PAPER)}
"""A step's height and colour, by place."""


def draw_podium(
    sheet: Sheet, placed: Sequence[tuple[int, Player]], top: int, language: str
) -> None:
    """The first three, the best in the middle. Players who share a place stand equally high."""
    sheet.paste(piece(scenery.confetti, sheet.width - 40, 250, c.GRASS), 20, top)
    floor = top + HEIGHT - 16
    names = fit_names([player for _, player in placed], _NAME_SIZE, _STEP_WIDTH - 36, language)
    for (place, player), name, side in zip(placed, names, (0, -1, 1), strict=False):
        x, (height, colour) = sheet.width // 2 + side * (_STEP_WIDTH + 4), _LOOKS[place]
        step = floor - height
        sheet.put(piece(panels.plaque, _STEP_WIDTH, height, c.GRASS, colour), x, step + height // 2)
        sheet.write(str(place), x, step + height // 2 - 30, 76, colour)
        sheet.write(name, x, step + height // 2 + 40, _NAME_SIZE, colour, room=_STEP_WIDTH - 36)
        look = bunnies.look_of(player.name)
        sheet.put(bunnies.portrait(look, bunnies.Mood.HAPPY, _BUNNY_WIDTH, c.GRASS), x, step - 106)
        if place == 1:
            sheet.icon(things.crown, x, step - 252, 84, c.GRASS)
