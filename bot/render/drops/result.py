"""The Bunny Drops result: every bunny with what it ate or lacked, and the rest of each score."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import DropsOutcome, Score
from bot.engine.ranking import first_to_last
from bot.render.art import foods, panels, things
from bot.render.art.bunnies import Mood
from bot.render.drops import tiles
from bot.render.drops.hand import draw_no_bunnies
from bot.render.drops.tiles import SIZE, Box, Style, draw_tile, ink_for
from bot.render.drops.wants import as_scored, feeding
from bot.render.names import Player, labels
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_banner, draw_mark, fit_names, headline, signed, write_name

_TOP = 84
_HEAD = 54
"""The line of each seat's name, score and tally."""
_NAME_SIZE, _NAME_ROOM = 32, 190
_STUB = 346


def draw_result(
    view: DropsView,
    players: Sequence[Player],
    outcome: DropsOutcome,
    language: str,
    title: str,
) -> Sheet:
    """With a `title`, the result is about the first seat, and nobody is called the winner."""
    seats = len(players)
    sheet = Sheet(_blank(seats))
    order, featured, tie = first_to_last(outcome.places), outcome.winners, outcome.tie_break
    if title:
        order, featured, tie = sorted(order), (0,), None
    title = title or headline(labels(players, language), featured, language)
    draw_banner(sheet, title, tie, 3, c.WOOD, language)
    names = fit_names(players, _NAME_SIZE, _NAME_ROOM, language)
    style = Style(language, scored=True, hungry=Mood.SAD, crowded=seats > 3)
    for seat, strip in zip(order, _strips(seats), strict=True):
        points, y = outcome.seats[seat], strip.top + _HEAD // 2 + 2
        on = c.GOLD if seat in featured else c.PAPER
        if seat in featured:
            sheet.paste(piece(panels.patch, _STUB, _HEAD - 8, c.PAPER, on), 14, strip.top + 6)
        draw_mark(sheet, seat, players[seat], (38, y), 40, on)
        write_name(sheet, names[seat], players[seat], (64, y), _NAME_SIZE, _NAME_ROOM, on)
        sheet.write(signed(points.total, plus=""), _STUB + 4, y, 48, on, align=RIGHT)
        _draw_tally(sheet, points, y + 1)
        area = Box(strip.left + 6, strip.top + _HEAD, strip.width - 12, strip.height - _HEAD - 4)
        _draw_bunnies(sheet, points, area, _grid(view), style)
    return sheet


def _strips(seats: int) -> list[Box]:
    return Box(4, _TOP, SIZE - 8, SIZE - _TOP - 2).cells(1, seats)


@cache
def _blank(seats: int) -> Image.Image:
    sheet = Sheet(panels.table(SIZE, SIZE))
    for left, top, width, height in _strips(seats):
        sheet.paste(piece(panels.plaque, width, height, c.WOOD, c.PAPER), left, top)
    return sheet.image


def _grid(view: DropsView) -> tuple[int, int]:
    """How many tiles across and down each seat has: enough for the largest hand."""
    most = max(len(hand.bunnies) for hand in view.hands)
    if len(view.hands) <= 3:
        return max(3, -(-most // 2)), 2
    return max(4, most), 1


def _draw_bunnies(
    sheet: Sheet, points: Score, area: Box, grid: tuple[int, int], style: Style
) -> None:
    servings = sorted(as_scored(points.hand).servings, key=lambda each: bool(each.lacks))
    if not servings:
        draw_no_bunnies(sheet, area, style.language)
    for serving, cell in zip(servings, area.cells(*grid), strict=False):
        draw_tile(sheet, serving, cell, style)


def _draw_tally(sheet: Sheet, points: Score, y: int) -> None:
    """From the right: the bonus, unswept and swept drops, and the leftover cards."""
    right = SIZE - 18
    for drawing, earned in (
        (things.rosette, points.bonus),
        (foods.drop, -points.unswept),
        (things.broom, points.swept),
    ):
        if earned:
            right -= _write_points(sheet, earned, right, y) + tiles.ICON
            sheet.icon(drawing, right + tiles.ICON // 2, y, tiles.ICON - 4, c.PAPER)
            right -= 12
    if points.leftover:
        left, cards = _STUB + 26, feeding(points.hand).leftovers
        end = tiles.draw_cards(sheet, cards, left, y, right - left - 54)
        _write_points(sheet, -points.leftover, end + 2, y, LEFT)


def _write_points(sheet: Sheet, points: int, x: int, y: int, align: float = RIGHT) -> int:
    return sheet.write(signed(points), x, y, 32, c.PAPER, align=align, ink=ink_for(points))
