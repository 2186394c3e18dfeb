"""The pictures of a review: the scores round by round, and a board with lines marked on it."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from bot.engine.drops.lines import ROWS, Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.render.art import panels
from bot.render.drops.board import BOXES, draw_board
from bot.render.drops.tiles import SIZE
from bot.render.drops.wants import hands_so_far
from bot.render.names import Players
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import piece, render
from bot.render.plaques import draw_face, fit_names, signed
from bot.text import phrase_in

LINE_COLOURS = (c.BLUE, c.APPLE_SHADE, c.YELLOW, c.BERRY, c.CARROT, c.PINK)
"""For seats 0 to 5. They stay apart under each kind of colour blindness."""


class Mark(Enum):
    """A frame's label and colour."""

    # Translators: in a review, a label of at most 14 letters on the row or column that was taken.
    TAKEN = (phrase_in("in a picture", "You took"), c.RED)
    # Translators: the same, on the row or column that the player tries instead.
    TRIED = (phrase_in("in a picture", "You tried"), c.BLUE)
    # Translators: the same, on the row or column that the computer would have taken.
    BEST = (phrase_in("in a picture", "Better move"), c.GOLD)


_LABEL = (220, 40)


def draw_marked_board(
    view: DropsView, players: Players, marks: Mapping[Line, Mark], language: str
) -> bytes:
    sheet = draw_board(view, players, language, {x: mark.value[1] for x, mark in marks.items()})
    # A label is wider than a column, so B's lies higher than its neighbours'.
    for line, mark in marks.items():
        (left, top, width, _), (label, colour) = BOXES[line], mark.value
        if line in ROWS:
            x, y = left + width * 2 // 3, top + 16
        else:
            under = Line.ROW_2 if line is Line.COLUMN_B else Line.ROW_3
            x, y = left + width // 2 - 34 * (line is Line.COLUMN_C), BOXES[under].top - 24
        sheet.put(piece(panels.plaque, *_LABEL, c.WOOD, colour), x, y)
        sheet.write(label, x, y, 28, colour, room=_LABEL[0] - 16)
    return sheet.png()


def scores_by_round(end: DropsView) -> list[list[int]]:
    """For each seat, its score after each of its turns."""
    seats = range(len(end.hands))
    return [[score(hand).total for hand in hands_so_far(end, seat)[1:]] for seat in seats]


class Highlight(NamedTuple):
    """The turn that a chart points out."""

    seat: int
    round: int
    caption: str


_LEFT, _TOP, _WIDTH, _HEIGHT = 100, 110, 870, 500
"""The plot."""
_INSET = 36
_LEGEND_TOP, _LEGEND_ROW, _LEGEND_ACROSS = _TOP + _HEIGHT + 116, 72, 3
_MOST_STEPS = 6


class _Axes(NamedTuple):
    """Places within the plot."""

    scores: Sequence[Sequence[int]]
    rounds: int
    ticks: range

    @classmethod
    def fitting(cls, scores: Sequence[Sequence[int]]) -> "_Axes":
        low, high = min(0, *map(min, scores)), max(1, *map(max, scores))
        step = next(n for n in (1, 2, 5, 10, 20, 50) if high - low <= n * _MOST_STEPS)
        return cls(scores, len(scores[0]), range(low // step * step, high + step, step))

    def x(self, round: int) -> float:
        return _WIDTH * (round - 0.5) / self.rounds

    def y(self, points: int) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return _INSET + (_HEIGHT - 2 * _INSET) * (high - points) / (high - low)


def draw_course(end: DropsView, players: Players, highlight: Highlight, language: str) -> bytes:
    """A line for each seat. Its faces tell it from the others without colour."""
    scores = scores_by_round(end)
    axes, foot = _Axes.fitting(scores), _TOP + _HEIGHT
    height = _LEGEND_TOP + _LEGEND_ROW * -(-len(players) // _LEGEND_ACROSS) + 6
    sheet = Sheet(panels.table(SIZE, SIZE).crop((0, 0, SIZE, height)), language)
    sheet.image.paste(panels.slab(SIZE - 16, _LEGEND_TOP - 18, c.WOOD, c.PAPER), (8, 8))
    sheet.put(piece(panels.plaque, SIZE - 60, 70, c.PAPER, c.GOLD), SIZE // 2, 60)
    sheet.write(highlight.caption, SIZE // 2, 60, 42, c.GOLD, room=SIZE - 100)

    band = _WIDTH // axes.rounds - 16
    band_left = _LEFT + int(axes.x(highlight.round)) - band // 2
    sheet.paste(piece(panels.patch, band, _HEIGHT + 50, c.PAPER, c.GOLD), band_left, _TOP)
    for points in axes.ticks:
        y = _TOP + int(axes.y(points))
        sheet.bar(_LEFT, y - 1, _WIDTH, 3, c.SAND_SHADE if points else c.FADED_INK)
        sheet.write(signed(points, plus=""), _LEFT - 12, y, 34, c.PAPER, align=RIGHT)
    for number in range(1, axes.rounds + 1):
        on = c.GOLD if number == highlight.round else c.PAPER
        sheet.write(str(number), _LEFT + axes.x(number), foot + 22, 36, on)
    # Translators: under the numbers of the rounds, on a chart of each player's score.
    title = phrase_in("in a picture", "Score after each round")
    sheet.write(title, _LEFT + _WIDTH // 2, foot + 76, 32, c.PAPER, room=_WIDTH)

    _draw_lines(sheet, axes, players, highlight)
    _draw_legend(sheet, players, [each[-1] for each in scores], highlight.seat)
    return sheet.png()


def _draw_lines(sheet: Sheet, axes: _Axes, players: Players, highlight: Highlight) -> None:
    """The highlighted seat's lies on top. Each is shifted a little, so that ties hide nobody."""
    scores = axes.scores
    order = sorted(range(len(scores)), key=lambda seat: seat == highlight.seat)
    shift = min(24, 80 // len(scores))
    paths = [
        [
            (axes.x(number) + shift * (seat - (len(scores) - 1) / 2), axes.y(points))
            for number, points in enumerate(each, 1)
        ]
        for seat, each in enumerate(scores)
    ]

    def strokes(pen: Pen) -> None:
        for seat in order:
            pen.rod(paths[seat], LINE_COLOURS[seat], 9 if seat == highlight.seat else 5)

    sheet.paste(render(strokes, (_WIDTH, _HEIGHT), c.PAPER, 1, 2), _LEFT, _TOP)
    for seat in order:
        for number, (x, y) in enumerate(paths[seat], 1):
            size = 76 if (seat, number) == (highlight.seat, highlight.round) else 46
            on = c.GOLD if number == highlight.round else c.PAPER
            draw_face(sheet, players[seat], (_LEFT + x, _TOP + y), size, on)


def _draw_legend(sheet: Sheet, players: Players, totals: Sequence[int], own: int) -> None:
    across = 2 if len(players) in (2, 4) else _LEGEND_ACROSS
    pitch = (SIZE - 12) // across
    size, room = 32, pitch - 142
    names = fit_names(players, size, room, sheet.language)
    for seat, player in enumerate(players):
        left, top = 8 + seat % across * pitch, _LEGEND_TOP + seat // across * _LEGEND_ROW
        on, y = c.WHITE if seat == own else c.PAPER_SHADE, top + 33
        sheet.paste(piece(panels.plaque, pitch - 4, 67, c.WOOD, on), left, top)
        draw_face(sheet, player, (left + 31, y), 50, on)
        sheet.write(names[seat], left + 60, y, size, on, room=room, align=LEFT)
        sheet.write(signed(totals[seat], plus=""), left + pitch - 16, y, 38, on, align=RIGHT)
