"""Each player's face, and the colour of their line in a chart."""

from itertools import combinations
from math import dist
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.games import GAMES
from bot.render.animals import ANIMALS, GUESTS, drawn_by_lot
from bot.render.drops.review import LINE_COLOURS
from bot.render.names import Player, with_faces
from bot.render.paint.palette import PAPER, index, palette_bytes
from bot.render.paint.sheet import Sheet
from bot.render.plaques import draw_face, fit_names
from bot.text import translate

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
    seen = [lab(colour, VISION[vision]) for colour in LINE_COLOURS]
    assert len(seen) == 6
    assert min(dist(one, other) for one, other in combinations(seen, 2)) > 20


def on_a_phone(player):
    sheet = Sheet(Image.new("P", (44, 44), index(PAPER)))
    draw_face(sheet, player, (22, 22), 44, PAPER)
    sheet.image.putpalette(palette_bytes())
    return sheet.image.convert("L").resize((16, 16), Image.Resampling.LANCZOS)


def differ(players):
    pairs = combinations(map(on_a_phone, players), 2)
    return all(ImageStat.Stat(ImageChops.difference(*pair)).rms[0] > 20 for pair in pairs)


def test_the_faces_differ_without_colour_at_a_phones_size():
    assert differ(Player("Ann", animal=animal.key) for animal in ANIMALS)


def test_the_badges_show_at_a_phones_size():
    assert differ([Player("Ann"), Player("Ann", computer=True), Player("Ann", away=True)])


def test_an_account_keeps_its_animal_from_release_to_release():
    assert [drawn_by_lot(10**17 + n) for n in range(3)] == ["unicorn", "lion", "whale"]


def test_all_the_animals_are_given_out():
    assert {drawn_by_lot(10**17 + n) for n in range(300)} == {each.key for each in ANIMALS}


def test_only_those_who_would_share_an_animal_get_another():
    wishes = [Player(key, animal=key) for key in ("fox", "owl", "owl", "lion", "owl")]
    faces = [player.face for player in with_faces([*wishes, Player("Guest Fox")])]
    assert faces == ["frog", "owl", "mouse", "lion", "bear", "fox"]


@pytest.mark.parametrize("language", ["en", "ja", "de", "ru"])
def test_a_guest_is_named_by_the_animal_alone(language):
    guests = [Player(animal.label) for animal in GUESTS]
    assert fit_names(guests, 26, 100, language) == [translate(a.name, language) for a in GUESTS]


def test_the_computer_never_cuts_a_name():
    stand_in = Player("Wilhelmina (computer, normal)", computer=True, short="Wilhelmina")
    assert fit_names([stand_in], 26, 150, "en") == ["Wilhelmina"]


@pytest.mark.no_shortcuts
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_program_that_names_one_animal_twice_gets_two_faces(game):
    mode = None if game.skill else "competitive"
    view = game.components().deal(2, mode, Random(1)).start().view
    ann = Player("Ann", animal="owl")
    twins, apart = ([ann, Player("Bo", animal=key)] for key in ("owl", "lion"))
    assert game.draw(view, twins) == game.draw(view, apart)
