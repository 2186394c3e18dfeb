"""Where the path runs, and which of its spaces a picture has room for."""

from bisect import bisect_left
from functools import cache
from itertools import accumulate, pairwise
from math import cos, dist, tau

from bot.engine.happy.position import HappyView
from bot.render.paint.outlines import Point, arc, between
from bot.render.paint.sheet import WIDTH

MOST_SPACES = 38
"""More would overlap. A longer path is shown one stretch at a time."""
_TOP, FOOT, _SIDE, _CORNER = 140, 768, 74, 70
_SWAY, _BENDS = 32, 3


@cache
def road() -> list[Point]:
    """From the bunny's house, down in bends, along the foot of the board and up to the barn."""
    drop = FOOT - _CORNER - _TOP
    down = [
        (_SIDE - _SWAY * cos(tau * _BENDS * n / 90), _TOP + drop * n / 90) for n in range(6, 90)
    ]
    down += arc(_SIDE - _SWAY + _CORNER, FOOT - _CORNER, _CORNER, _CORNER, 180, 90)
    return [*down, *[(WIDTH - x, y) for x, y in reversed(down)]]


@cache
def spots(spaces: int) -> list[Point]:
    """Evenly along the road: the sand, each space, and the last space."""
    points = road()
    reached = [0.0, *accumulate(dist(a, b) for a, b in pairwise(points))]
    found = []
    for n in range(spaces + 1):
        goal = reached[-1] * n / (spaces + 1)
        i = max(1, bisect_left(reached, goal))
        share = (goal - reached[i - 1]) / (reached[i] - reached[i - 1])
        found.append(between(points[i - 1], points[i], share))
    return [*found, points[-1]]


def stretch(view: HappyView) -> range:
    """The places to draw: the whole path if it fits, else the bunny and what lies ahead of it."""
    # Stretches move on by halves, so that the path does not shift under the bunny at every hop.
    half = MOST_SPACES // 2
    skipped = max(0, min((view.bunny_at - 6) // half * half, len(view.path) - MOST_SPACES))
    return range(skipped + 1, min(len(view.path), skipped + MOST_SPACES) + 1)
