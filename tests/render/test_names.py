"""Which name a seat gets in a picture."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.render.names import Player, labels
from bot.render.paint.palette import INK, PAPER
from bot.render.paint.sheet import Sheet
from bot.render.paint.text import can_draw, lettering
from bot.render.plaques import fit_names, write_name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ann", "Ann"),
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Łukasz", "Łukasz"),
        ("Дмитрий", "Дмитрий"),
        ("Nguyễn", "Nguyễn"),
        ("🐰 Ann 👩‍🌾", "Ann"),
        ("Ann🥕Bo", "Ann Bo"),
        ("𝓐𝓷𝓷", "Ann"),
        ("A\u200bnn\nBo\u202e", "Ann Bo"),
        ("Sakura 桜", "Sakura"),
        ("007", "007"),
        ("さくら", "user"),
        ("さくら 2", "user"),
        ("Αλέξης", "user"),
        ("Aηη", "user"),
        ("שרה", "user"),
        ("🐰🥕", "user"),
        ("...", "user"),
        ("", "user"),
    ],
)
def test_a_name_keeps_what_is_readable_or_gives_way_to_the_username(name, shown):
    assert labels([Player(name, "user")]) == [shown]


def test_without_a_readable_username_the_seat_is_named():
    assert labels([Player("Ann"), Player("🐰", "兎")]) == ["Ann", "Player 2"]


@pytest.mark.parametrize("room", [110, 160, 400])
def test_computers_can_be_told_apart_in_any_room(room):
    sheets = [Sheet(Image.new("P", (400, 60))) for _ in range(2)]
    players = [Player(name, computer=True) for name in ("Computer 1", "Computer 2")]
    for sheet, name, player in zip(sheets, fit_names(players, 32, room), players, strict=True):
        write_name(sheet, name, player, (0, 30), 32, room, PAPER)
    assert sheets[0].png() != sheets[1].png()


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(max_size=120), st.integers(60, 400))
def test_any_name_is_drawn_in_its_room_without_empty_boxes(name, room):
    (label,) = labels([Player(name)])
    assert all(map(can_draw, label))
    sprite = lettering(label, 30, room, INK, PAPER)
    assert sprite.mask.getbbox()
    assert sprite.image.width <= room
