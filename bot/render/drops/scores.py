"""The row of plaques at the foot of the board: each seat's mark, name and score."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.render.art import panels
from bot.render.drops.tiles import SIZE, Box
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import RIGHT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_mark, fit_names, signed, write_name

_TOP, _HEIGHT = 932, 67
_MOST_ON_ONE_LINE = 3
"""With more seats than this, a name needs its plaque's whole width, and the score goes under it."""


def draw_scores(sheet: Sheet, view: DropsView, players: Sequence[Player], language: str) -> None:
    sheet.image.paste(_blank(len(players), view.to_move), (0, _TOP))
    plaques, y = _plaques(len(players)), _TOP + _HEIGHT // 2
    width, stacked = plaques[0].width, len(players) > _MOST_ON_ONE_LINE
    size, room = (26, width - 20) if stacked else (32, width - 130)
    names = fit_names(players, size, room, language)
    for seat, (player, hand, plaque) in enumerate(zip(players, view.hands, plaques, strict=True)):
        on, total = _colour(seat, view.to_move), signed(score(hand).total, plus="")
        mark = (plaque.left + 27, y + 13 * stacked)
        draw_mark(sheet, seat, player, mark, 32 if stacked else 40, on)
        at = (plaque.left + 11, y - 16) if stacked else (plaque.left + 52, y)
        write_name(sheet, names[seat], player, at, size, room, on)
        sheet.write(total, plaque.left + width - 12, y + 12 * stacked, size + 6, on, align=RIGHT)


def _plaques(seats: int) -> list[Box]:
    pitch = min(330, (SIZE - 8) // seats)
    first = (SIZE - pitch * seats) // 2 + 2
    return [Box(first + seat * pitch, 0, pitch - 4, _HEIGHT) for seat in range(seats)]


def _colour(seat: int, to_move: int | None) -> c.Rgb:
    return c.WHITE if seat == to_move else c.PAPER_SHADE


@cache
def _blank(seats: int, to_move: int | None) -> Image.Image:
    row = Sheet(panels.table(SIZE, SIZE).crop((0, _TOP, SIZE, SIZE)))
    for seat, (left, top, width, height) in enumerate(_plaques(seats)):
        on = _colour(seat, to_move)
        row.paste(piece(panels.plaque, width, height, c.WOOD, on), left, top)
    return row.image
