"""Lettering in every script, with the system's fonts and without them."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.render.names import Player, labels, readable
from bot.render.paint.fonts import drawable_scripts, runs
from bot.render.paint.palette import INK, PAPER
from bot.render.paint.text import cut, lettering, text_width

needs_system_fonts = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not all(drawable_scripts().values()),
    reason="needs fonts-noto-core, fonts-noto-cjk and libfribidi0",
)
BUNDLED = [
    "Größe ẞ ÄÖÜ „ä“",
    "¿Añó? ¡Ü!",
    "Œuf çà «Noël» Ÿ’ê",
    "São ações ÂÕ",
    "Ёжик съел «Щи» — 1",
    "さくら・ラビット「髙橋」、兎。",
]
INSTALLED = ["Αλέξης", "张伟", "김민준ㅋㅋ", "مُحَمَّد", "علی\u200cرضا", "שָׂרָה", "น้ำผึ้ง", "क्षत्रिय"]


def labels_after(setup, **environment):
    code = (
        f"{setup}; import json; from bot.render.names import *;"
        "from bot.render.paint.fonts import drawable_scripts;"
        f"names = [labels([Player(name, 'user')], 'en')[0] for name in {BUNDLED + INSTALLED!a}];"
        "print(json.dumps([names, [name for name, can in drawable_scripts().items() if can]]))"
    )
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, env=os.environ | environment, check=True
    )
    return json.loads(run.stdout)


def ink(image):
    return image.crop(image.getbbox())


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts as Linux lets one")
def test_without_system_fonts_the_bots_languages_are_drawn_and_others_give_the_username(tmp_path):
    names, scripts = labels_after("pass", XDG_DATA_DIRS=str(tmp_path), XDG_DATA_HOME=str(tmp_path))
    assert names == BUNDLED + ["user"] * len(INSTALLED)
    assert scripts == ["Latin", "Cyrillic", "Japanese"]


@needs_system_fonts
def test_without_fribidi_no_script_that_needs_shaping_is_drawn():
    names, scripts = labels_after("import PIL.features as f; f.check_feature = lambda name: False")
    assert names == BUNDLED + INSTALLED[:3] + ["user"] * 5
    assert scripts == ["Latin", "Cyrillic", "Japanese", "Greek", "Chinese", "Korean"]


def test_what_no_font_has_is_left_out_and_any_space_is_a_space():
    drawn, plain = (lettering(text, 30, 300, INK, PAPER) for text in ("Oui\u202f!🐰", "Oui !"))
    assert drawn.image.tobytes() == plain.image.tobytes()


@needs_system_fonts
@pytest.mark.parametrize("name", [*INSTALLED, "Ann שרה さくら Дима 김"])
def test_a_name_in_an_installed_script_is_kept_whole(name):
    (label,) = labels([Player(name, "user")], "en")
    assert sorted(label) == sorted(name)


@needs_system_fonts
@pytest.mark.parametrize(
    ("word", "script"),
    [("محمد", "Arabic"), ("שָׂרָה", "Hebrew"), ("น้ำผึ้ง", "Thai"), ("क्षत्रिय", "Devanagari")],
)
def test_a_word_is_drawn_as_the_shaper_draws_it_with_nothing_clipped(word, script):
    font = ImageFont.truetype(f"NotoSans{script}-Bold.ttf", 36 if script == "Arabic" else 40)
    shaped = Image.new("L", (400, 200))
    ImageDraw.Draw(shaped).text((50, 50), word, 255, font)
    expected = ink(shaped.point(lambda coverage: 255 * (coverage > 25), "1"))
    assert ink(lettering(word, 40, 400, INK, PAPER).mask).tobytes() == expected.tobytes()


@needs_system_fonts
@pytest.mark.parametrize(
    ("line", "left_to_right"),
    [
        ("שרה כהן", ["כהן", " ", "שרה"]),
        ("שרה כהן wins!", ["כהן", " ", "שרה", " wins!"]),
        ("Ann שרה محمد", ["Ann ", "محمد", " ", "שרה"]),
        ("שרה (sara_k)", ["שרה", " (sara_k)"]),
        ("שרה (כהן)", [")", "כהן", " (", "שרה"]),
        ("שרה +3", ["שרה", " +3"]),
        ("שרה12", ["12", "שרה"]),
        ("שר…", ["…", "שר"]),
    ],
)
def test_a_right_to_left_stretch_turns_round_in_its_place(line, left_to_right):
    assert [run.text for run in runs(line)] == left_to_right


@needs_system_fonts
def test_names_that_read_differently_but_are_drawn_alike_are_numbered():
    assert labels([Player("שרה 2"), Player("2 שרה")], "en") == ["שרה 2 #1", "2 שרה #2"]


@needs_system_fonts
def test_a_pile_of_marks_is_cut_down_to_what_a_language_uses():
    assert readable("ก" + "\u0e49" * 20 + "ข\u0e34\u0e35\u0e36\u0e37\u0e48") == "ก้ขิีึ"


@needs_system_fonts
def test_a_cut_never_parts_a_letter_from_its_vowel():
    name = "कि" * 10
    cuts = {cut(name, 30, room) for room in range(60, text_width(name, 30), 3)}
    assert len(cuts) > 5
    assert all(short.endswith("कि…") for short in cuts)
