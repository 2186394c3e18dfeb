"""A shield for each seat, 100 by 100 units. No tag or die face has this shape or these signs."""

from bot.render.paint import palette as c
from bot.render.paint.outlines import box, oval
from bot.render.paint.pen import Pen

COLOURS = (c.BLUE, c.APPLE_SHADE, c.YELLOW, c.BERRY, c.CARROT, c.PINK)
INKS = (c.INK, c.WHITE, c.INK, c.WHITE, c.INK, c.INK)

_SHIELD = "M16 6 L84 6 Q92 6 92 14 L92 48 C92 74 70 89 50 96 C30 89 8 74 8 48 L8 14 Q8 6 16 6 Z"
_SIGNS = (
    ["M50 20 L78 50 L78 70 L50 42 L22 70 L22 50 Z"],  # a chevron
    [oval(31, 31, 13), oval(69, 31, 13), oval(50, 65, 13)],
    ["M62 14 L25 55 L45 55 L39 85 L76 39 L55 39 Z"],  # lightning
    [box(41, 19, 59, 77, 3), box(22, 38, 78, 56, 3)],  # a cross
    [box(22, 23, 78, 39, 3), box(22, 51, 78, 67, 3)],
    [oval(50, 47, 21)],
)


def shield(pen: Pen, seat: int) -> None:
    pen.shape(_SHIELD, COLOURS[seat])
    for part in _SIGNS[seat]:
        pen.fill(part, INKS[seat])
