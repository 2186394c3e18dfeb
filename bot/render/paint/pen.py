"""A pen that draws flat colours with round ink outlines, and the forms that it follows."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from math import cos, dist, hypot, pi, radians, sin, tau

from PIL import Image, ImageDraw

from bot.render.paint.palette import INK, Rgb

Point = tuple[float, float]
Points = Sequence[Point]

_ROUND = 0.5523
"""Handles of this length make a Bézier curve a quarter circle."""


@cache
def trace(path: str, steps: int) -> Points:
    """One stroke of SVG path data, with the absolute commands M, L, Q, C and Z."""
    points: list[Point] = []
    for command, numbers in re.findall(r"([MLQCZ])([^A-Z]*)", path):
        values = [float(number) for number in numbers.split()]
        given = list(zip(values[::2], values[1::2], strict=True))
        if command in "QC":
            points += curve([points[-1], *given], steps)
        else:
            points += given or points[:1]
    return points


def curve(controls: Points, steps: int = 10) -> list[Point]:
    """A Bézier curve, without its first point."""
    if len(controls) == 3:
        start, middle, end = controls
        controls = [start, between(start, middle, 2 / 3), between(end, middle, 2 / 3), end]
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = controls
    return [
        (a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy)
        for a, b, c, d in _weights(steps)
    ]


@cache
def _weights(steps: int) -> list[tuple[float, float, float, float]]:
    shares = [(n / steps, 1 - n / steps) for n in range(1, steps + 1)]
    return [(u**3, 3 * u * u * t, 3 * u * t * t, t**3) for t, u in shares]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[Point]:
    """Part of an oval; angles are in degrees, clockwise from the right."""
    steps = max(4, round(abs(end - start) / 360 * min(64, 14 + rx + ry)))
    angles = [(start + (end - start) * n / steps) * pi / 180 for n in range(steps + 1)]
    return [(x + rx * cos(angle), y + ry * sin(angle)) for angle in angles]


def oval(x: float, y: float, rx: float, ry: float | None = None) -> list[Point]:
    return arc(x, y, rx, ry or rx, 0, 360)


def rounded(corners: Points, radius: float) -> list[Point]:
    points: list[Point] = []
    for i, corner in enumerate(corners):
        start, end = (
            between(corner, other, min(0.5, radius / dist(corner, other)))
            for other in (corners[i - 1], corners[(i + 1) % len(corners)])
        )
        handles = between(start, corner, _ROUND), between(end, corner, _ROUND)
        points += [start, *curve([start, *handles, end], steps=6)]
    return [*points, points[0]]


def box(left: float, top: float, right: float, bottom: float, radius: float) -> list[Point]:
    return rounded([(left, top), (right, top), (right, bottom), (left, bottom)], radius)


def ring(x: float, y: float, radii: Sequence[float]) -> list[Point]:
    """Points at even angles from the top, each at its own distance from the centre."""
    step = tau / len(radii)
    return [(x + r * sin(n * step), y - r * cos(n * step)) for n, r in enumerate(radii)]


def frill(x: float, y: float, rx: float, ry: float, bumps: int, depth: float) -> list[Point]:
    """An oval with a scalloped edge."""
    radii = [1 - depth + depth * abs(cos(pi * n / 8)) for n in range(8 * bumps)]
    points = [(x + rx * px, y + ry * py) for px, py in ring(0, 0, radii)]
    return [*points, points[0]]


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
