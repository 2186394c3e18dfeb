"""Each seat's colour and shield."""

from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.render.art import seats
from bot.render.paint.palette import PAPER, index, palette_bytes
from bot.render.paint.sheet import Sheet

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
"""With white at (1, 1, 1)."""


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def linear(colour):
    return [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour]


def lab(colour, vision):
    x, y, z = (value ** (1 / 3) for value in times(TO_XYZ, times(vision, linear(colour))))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("vision", VISION)
def test_six_seats_have_colours_far_apart_in_any_vision(vision):
    seen = [lab(colour, VISION[vision]) for colour in seats.COLOURS]
    assert len(seen) == 6
    assert min(dist(one, other) for one, other in combinations(seen, 2)) > 20


def test_each_seats_ink_can_be_read_on_its_colour():
    for pair in zip(seats.COLOURS, seats.INKS, strict=True):
        dark, light = sorted(times(TO_XYZ, linear(colour))[1] for colour in pair)
        assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_the_shields_differ_without_colour_at_a_phones_size():
    shields = []
    for seat in range(6):
        sheet = Sheet(Image.new("P", (36, 36), index(PAPER)))
        sheet.icon(seats.shield, 18, 18, 36, PAPER, seat)
        sheet.image.putpalette(palette_bytes())
        shields.append(sheet.image.convert("L").resize((13, 13), Image.Resampling.LANCZOS))
    for one, other in combinations(shields, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).rms[0] > 20
