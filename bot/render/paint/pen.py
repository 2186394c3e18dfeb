"""A pen that draws flat colours with round ink outlines, in coordinates of the artist's choice."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import cos, hypot, radians, sin

from PIL import Image, ImageDraw

from bot.render.paint.outlines import Point, Points, between, trace
from bot.render.paint.palette import INK, Rgb

Outline = str | Points
Matrix = tuple[float, float, float, float, float, float]
_SHARP_TURN = 0.6
"""In radians, roughly. A sharper turn gets a round corner."""


class Pen:
    def __init__(self, image: Image.Image, matrix: Matrix, nib: float) -> None:
        """`nib` is the width of an outline in the image's pixels, whatever the scale."""
        self._image, self._matrix, self._nib = image, matrix, nib
        self._draw, self._scale = ImageDraw.Draw(image), hypot(matrix[0], matrix[1])

    def at(
        self, x: float, y: float, scale: float = 1, turn: float = 0, mirror: bool = False
    ) -> "Pen":
        """A pen whose origin is at (x, y), turned clockwise by `turn` degrees, then mirrored."""
        a, b, c, d, e, f = self._matrix
        e, f = a * x + c * y + e, b * x + d * y + f
        if mirror:
            a, b = -a, -b
        u, v = scale * cos(radians(turn)), scale * sin(radians(turn))
        matrix = (a * u + c * v, b * u + d * v, c * u - a * v, d * u - b * v, e, f)
        return Pen(self._image, matrix, self._nib)

    def centred(self, x: float, y: float, scale: float = 1, turn: float = 0) -> "Pen":
        """A pen that puts the middle of a 100 by 100 drawing at (x, y)."""
        return self.at(x, y, scale, turn).at(-50, -50)

    def bolder(self, times: float) -> "Pen":
        return Pen(self._image, self._matrix, self._nib * times)

    def both_sides(self, middle: float = 50) -> tuple["Pen", "Pen"]:
        """This pen and its reflection, for whatever comes in pairs."""
        return self, self.at(2 * middle, 0, mirror=True)

    def fill(self, outline: Outline, colour: Rgb) -> None:
        self._draw.polygon(self._place(outline), (*colour, 255))

    def line(self, outline: Outline, colour: Rgb = INK, weight: float = 1) -> None:
        # Pillow's own wide lines are lumpy on curves, so this fills between the two banks.
        ink, reach = (*colour, 255), max(0.01, self._nib * weight - 1) / 2
        for left, right in _banks(self._place(outline), reach):
            self._draw.polygon(left + right[::-1], ink)
            for end in (0, -1):
                x, y = between(left[end], right[end], 0.5)
                self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), ink)

    def shape(self, outline: Outline, colour: Rgb) -> None:
        self.fill(outline, colour)
        self.line(outline)

    def rod(self, outline: Outline, colour: Rgb, width: float) -> None:
        """A line `width` units thick, with an outline of its own."""
        weight = width * self._scale / self._nib
        self.line(outline, INK, weight + 2)
        self.line(outline, colour, weight)

    @contextmanager
    def inside(self, outline: Outline, colour: Rgb) -> Iterator["Pen"]:
        """Draw a shape, and lend a pen that cannot stray over its edge."""
        points = self._place(outline)
        xs, ys = zip(*points, strict=True)
        left, top = int(min(xs)), int(min(ys))
        size = (int(max(xs)) - left + 1, int(max(ys)) - top + 1)
        patch, stencil = Image.new(self._image.mode, size, (*colour, 255)), Image.new("1", size)
        ImageDraw.Draw(stencil).polygon([(x - left, y - top) for x, y in points], 1)
        a, b, c, d, e, f = self._matrix
        yield Pen(patch, (a, b, c, d, e - left, f - top), self._nib)
        self._image.paste(patch, (left, top), stencil)
        self.line(outline)

    def _place(self, outline: Outline) -> list[Point]:
        a, b, c, d, e, f = self._matrix
        points = (
            trace(outline, 24 if self._scale > 5 else 9) if isinstance(outline, str) else outline
        )
        return [(a * x + c * y + e, b * x + d * y + f) for x, y in points]


def _banks(points: Points, reach: float) -> Iterator[tuple[list[Point], list[Point]]]:
    """The two edges of a stroke, in stretches gentle enough not to fold over themselves."""
    left: list[Point] = []
    right: list[Point] = []
    last_x = last_y = 0.0
    for (ax, ay), (bx, by) in pairwise(points):
        if (length := hypot(bx - ax, by - ay)) < 0.01:
            continue
        x, y = (ay - by) * reach / length, (bx - ax) * reach / length
        if left and hypot(x - last_x, y - last_y) > min(length, reach * _SHARP_TURN):
            yield left, right
            left, right = [], []
        if not left:
            left, right = [(ax + x, ay + y)], [(ax - x, ay - y)]
        left.append((bx + x, by + y))
        right.append((bx - x, by - y))
        last_x, last_y = x, y
    if left:
        yield left, right
