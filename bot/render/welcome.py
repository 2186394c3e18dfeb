"""The picture with which a new server is greeted."""

from collections.abc import Sequence

from bot.render.art import panels, scenery
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import WIDTH, Sheet
from bot.render.paint.sprites import Drawing, backdrop, piece

_HEIGHT, _HORIZON = 560, 250
_CARD_WIDTH, _CARD_HEIGHT, _CARD_MIDDLE = 400, 330, 365


def _meadow(pen: Pen, width: int, height: int) -> None:
    scenery.landscape(pen, width, _HORIZON)
    scenery.sun(pen.at(90, 80))
    scenery.cloud(pen.at(860, 70, 1.4))
    for side in pen.both_sides(width / 2):
        scenery.meadow(side, [(22 + n % 2 * 26, 290 + n * 60) for n in range(5)])
    scenery.barn(pen.at(width / 2 - 70, 108, 1.4))


def draw_welcome(games: Sequence[tuple[str, Drawing]]) -> bytes:
    """A card for each game, with its title and its icon."""
    sheet = Sheet(backdrop(_meadow, WIDTH, _HEIGHT, c.GRASS))
    room = WIDTH // len(games)
    card = piece(panels.plaque, min(_CARD_WIDTH, room - 20), _CARD_HEIGHT, c.GRASS, c.PAPER)
    for number, (title, drawing) in enumerate(games):
        x = room * number + room // 2
        sheet.put(card, x, _CARD_MIDDLE)
        sheet.icon(drawing, x, _CARD_MIDDLE - 38, 220, c.PAPER)
        sheet.write(title, x, _CARD_MIDDLE + 112, 56, c.PAPER, room=card.image.width - 30)
    return sheet.png()
