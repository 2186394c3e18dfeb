"""Food as a hand holds it: a symbol that is met, one that is lacking, and a small card."""

from bot.engine.drops.cards import Food, FoodCard, Green, Special
from bot.render.art.foods import DRAWINGS
from bot.render.paint import palette as c
from bot.render.paint.outlines import box, oval
from bot.render.paint.pen import Pen


def eaten(pen: Pen, kind: Food | Special) -> None:
    DRAWINGS[kind](pen.centred(50, 50, 0.9))


def met(pen: Pen, kind: Food | Special) -> None:
    """Small and ticked off, so that what is lacking stands out without the help of colour."""
    DRAWINGS[kind](pen.bolder(0.8).centred(46, 46, 0.76))
    _tick(pen.centred(74, 75, 0.44))


def _tick(pen: Pen) -> None:
    pen.fill(oval(50, 50, 54), c.WHITE)
    pen.fill(oval(50, 50, 46), c.LEAF_SHADE)
    pen.line("M27 51 L44 68 L73 34", c.WHITE, 1.9)


def lacking(pen: Pen, food: Food) -> None:
    pen.fill(box(1, 1, 99, 99, 22), c.APPLE_SHADE)
    pen.fill(box(6, 6, 94, 94, 17), c.WHITE)
    DRAWINGS[food](pen.centred(50, 50, 0.86))


def small_card(pen: Pen, width: int, height: int, card: Green) -> None:
    """Sized in pixels. Each further item on it makes it wider."""
    kind, amount = card if isinstance(card, FoodCard) else (card, 1)
    pen.shape(box(1, 1, width - 1, height - 1, 8), c.GREEN_CARD_LIGHT)
    step = (width - height) / max(1, amount - 1)
    for n in range(amount):
        DRAWINGS[kind](pen.centred(height / 2 + n * step, height / 2, (height - 7) / 100))
