"""The palette, and drawings that must differ without their colours."""

from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.components.shipped import shipped_deck
from bot.engine.drops.cards import Bunny, Food, Tag
from bot.engine.happy.pieces import Colour
from bot.games import GAMES
from bot.render.art import bunnies, carrots, foods, tokens
from bot.render.paint import palette
from bot.render.paint.sprites import icon, piece
from bot.render.words import SHAPES


def difference(one, other):
    """The share of two silhouettes that only one of them covers."""
    apart, together = (
        merge(one.mask, other.mask).histogram()[255]
        for merge in (ImageChops.logical_xor, ImageChops.logical_or)
    )
    return apart / together


def test_every_named_colour_comes_through_the_palette_unchanged():
    swatches = Image.frombytes("RGB", (len(palette.NAMED), 1), bytes(sum(palette.NAMED, ())))
    assert list(palette.to_palette(swatches).tobytes()) == list(map(palette.index, palette.NAMED))


def test_each_tag_and_each_die_face_has_a_shape_of_its_own():
    assert len({SHAPES[tag] for tag in Tag}) == len(Tag)
    assert len({SHAPES[colour] for colour in Colour}) == len(Colour)


@pytest.mark.parametrize(
    "drawings",
    [[(tokens.token, tag) for tag in Tag], [(foods.DRAWINGS[food],) for food in Food]],
    ids=["tags", "foods"],
)
def test_they_can_be_told_apart_by_silhouette(drawings):
    sprites = [icon(drawing, 48, palette.PAPER, *details) for drawing, *details in drawings]
    assert min(difference(a, b) for a, b in combinations(sprites, 2)) > 0.1


@pytest.mark.parametrize("food", Food)
def test_food_that_a_bunny_lacks_differs_in_silhouette_from_food_that_it_has(food):
    lacking, had = (icon(each, 48, palette.PAPER, food) for each in (foods.lacking, foods.met))
    assert difference(lacking, had) > 0.3


@pytest.mark.parametrize("game", GAMES)
def test_a_games_icon_fits_its_square(game):
    with_room_below = icon(GAMES[game].icon, 100, palette.PAPER, tall=1.2)
    assert with_room_below.mask.getbbox()[3] <= 100


def test_a_bite_shows_in_a_carrots_silhouette():
    whole, bitten = (piece(carrots.lying, 80, 36, palette.PAPER, bite) for bite in (False, True))
    assert difference(whole, bitten) > 0.05


def test_the_shipped_bunnies_have_every_coat_pose_prop_and_kind_of_ears():
    pinks = [card.pink for card, _ in shipped_deck().cards]
    looks = [bunnies.look_of(pink.name) for pink in pinks if isinstance(pink, Bunny)]
    assert {look.coat for look in looks} == set(bunnies.COATS)
    assert {look.ears for look in looks} == set(bunnies.EARS)
    assert {look.pose for look in looks} == set(bunnies.POSES)
    assert {look.prop for look in looks} == set(bunnies.Prop)
