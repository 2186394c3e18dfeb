"""Outlines for the pen to follow: SVG path data and a few common forms, as lists of points."""

import re
from collections.abc import Sequence
from functools import cache
from math import cos, dist, pi, sin, tau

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
