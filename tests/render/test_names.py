"""Which name a seat gets in a picture."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.render.names import Player, fit, labels
from bot.render.paint.fonts import JOINERS, can_draw
from bot.render.paint.palette import INK, PAPER
from bot.render.paint.sheet import Sheet
from bot.render.paint.text import fits, lettering
from bot.render.plaques import fit_names, headline
from bot.text import phrase

LONG = "Wilhelmina Wolkenwanderer"
TABLES = {
    "equal": [Player("Ann")] * 6,
    "made unique": [Player(f"Ann (ann_{letter})") for letter in "abcdef"],
    "guests": [Player(f"Guest {n} of Wilhelmina") for n in range(1, 7)],
    "computers": [Player(phrase("Computer {n}", n=n), computer=True) for n in range(1, 7)],
    "emoji apart": [Player(f"Ann {emoji}", "ann") for emoji in "🐰🥕🍎🥬🧹👑"],
    "ends apart": [Player(LONG + ending, away=True) for ending in ("", *"abcde")],
    "middles apart": [Player(f"{LONG}{letter}{LONG}") for letter in "abcdef"],
    "blank": [Player(name) for name in ("", " ", "\u3164", "\u2800", "\u200b", "Player 1")],
    "twins": [Player(name) for name in ("Ann", "Аnn", "𝐀nn", "An\u200dn", "Ann #1", "Ann #2")],
    "japanese": [Player("さくら" * 8 + kana) for kana in "あいうえおか"],
}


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
        ("Z\u0337\u0322\u0344a\u0338\u031bl\u0334g\u0335o\u0e49\u0e49", "Zalgo"),
        ("Sakura 桜", "Sakura 桜"),
        ("ｻｸﾗ", "サクラ"),
        ("007", "007"),
        ("🐰 (ann_k)", "ann_k"),
        ("Nino ნინო", "Nino"),
        ("ნინო 2", "user"),
        ("Niნo", "user"),
        ("🐰🥕", "user"),
        ("\u3164\u115f\u2800", "user"),
        ("...", "user"),
        ("", "user"),
    ],
)
def test_a_name_keeps_what_is_readable_or_gives_way_to_the_username(name, shown):
    assert labels([Player(name, "user")], "en") == [shown]


def test_without_a_readable_username_the_seat_is_named():
    assert labels([Player("Ann"), Player("🐰", "🥕")], "en") == ["Ann", "Player 2"]


def test_names_that_would_look_alike_gain_the_username_or_the_seat():
    assert labels([Player("Ann🐰", "ann_k"), Player("Ann🥕", "ab")], "en") == [
        "Ann (ann_k)",
        "Ann (ab)",
    ]
    assert labels([Player("🐰", "bob"), Player("bob", "zed")], "en") == ["@bob", "bob (zed)"]
    assert labels([Player("Bill"), Player("Bo"), Player("BiII")], "en") == [
        "Bill #1",
        "Bo",
        "BiII #3",
    ]


@pytest.mark.parametrize("room", [90, 130, 400])
@pytest.mark.parametrize("table", TABLES)
def test_six_seats_are_drawn_differently_and_within_their_room(table, room):
    players, pictures = TABLES[table], set()
    for name in fit_names(players, 28, room, "en"):
        sheet = Sheet(Image.new("P", (400, 60)))
        assert sheet.write(name, 200, 30, 28, PAPER, room=room) <= room
        pictures.add(sheet.png())
    assert len(pictures) == 6


def test_a_cut_name_keeps_what_tells_it_from_the_others():
    names = ["Guest of Ann", "Guest of Bo", LONG, "Cy"]
    assert fit(names, 28, 90) == ["Gu…Ann", "Gue…Bo", "Wilhel…", "Cy"]


def test_a_computer_keeps_its_number_before_its_name():
    assert fit_names(TABLES["computers"], 28, 130, "en")[1] == "Computer 2"
    assert fit_names([Player("Ann"), TABLES["computers"][1]], 28, 90, "en") == ["Ann", "Comp…2"]


def test_the_headline_says_which_of_two_long_names_won():
    names = ["W" * 31 + "a", "W" * 31 + "b"]
    assert headline(names, [0], "en").endswith("…a wins!")
    assert headline(names, [1], "en").endswith("…b wins!")
    assert headline(names, [0, 1], "en") == "2 players share the win!"
    assert headline(["Ann", "Bo", "Cy"], [0, 1, 2], "en") == "Ann, Bo and Cy share the win!"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(max_size=120), st.integers(60, 400))
def test_any_name_is_drawn_in_its_room_without_empty_boxes(name, room):
    (label,) = labels([Player(name)], "en")
    assert all(can_draw(character) or character in JOINERS for character in label)
    sprite = lettering(label, 30, room, INK, PAPER)
    assert sprite.mask.getbbox()
    assert sprite.image.width <= room


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.text("W #12(…🐰ש", max_size=14), min_size=2, max_size=6), st.integers(60, 200))
def test_any_names_stay_distinct_once_they_fit(names, room):
    fitted = fit(labels([Player(name) for name in names], "en"), 28, room)
    assert len(set(fitted)) == len(names)
    assert all(name.strip() and fits(name, 28, room) for name in fitted)
