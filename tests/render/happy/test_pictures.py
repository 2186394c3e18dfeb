import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from benchmarks.contact_sheet import AWKWARD, FRIENDS, happy_game, recorded
from bot.components.shipped import shipped_garden
from bot.engine.happy.pieces import Colour, Mode, Space
from bot.engine.happy.position import HappyTurn
from bot.render.animals import EARLIER_LABELS, animal_of
from bot.render.art.tokens import PAINTS
from bot.render.happy import lesson
from bot.render.happy.board import draw
from bot.render.happy.lesson import after_each_turn
from bot.render.names import EVERYONE, Player
from bot.render.paint import palette
from bot.render.paint.sheet import Sheet
from bot.render.paint.text import fits
from bot.text import translate

ANN, OWL = Player("Ann", animal="bear"), Player("Guest Owl")


@pytest.fixture
def written(monkeypatch):
    """Each line that is written from now on, and whether it fits its room uncut."""
    found, write = [], Sheet.write

    def watched(sheet, text, x, y, size, on, **options):
        text = translate(text, sheet.language)
        found.append((text, fits(text, size, options.get("room", sheet.width))))
        return write(sheet, text, x, y, size, on, **options)

    monkeypatch.setattr(Sheet, "write", watched)
    return found


def area(png, colour):
    return Image.open(BytesIO(png)).histogram()[palette.index(colour)]


def texts(written):
    return [text for text, _ in written]


def test_the_board_shows_who_is_next_who_rolled_and_each_carrot(written):
    draw(after_each_turn(Mode.COOPERATIVE)[0], FRIENDS[:2])
    said = "|".join(texts(written))
    assert "Bo's turn|Roll the die.|Ann|+8|+4|+6" in said
    assert said.endswith("Bunny|14|Farmer|4")


def test_the_garden_loses_a_stem_with_each_pull():
    views = happy_game(2, 2)[:-1]
    first, last = (Image.open(BytesIO(draw(view, FRIENDS[:2]))) for view in (views[0], views[-1]))
    bed = (160, 170, 940, 610)
    stems = [each.crop(bed).histogram()[palette.index(palette.LETTUCE)] for each in (first, last)]
    assert round(40 * stems[1] / stems[0]) == len(views[-1].planted)


def test_a_guests_last_carrots_are_theirs_while_the_plaque_shows_the_next_player():
    picture = Image.open(BytesIO(draw(after_each_turn(Mode.COMPETITIVE)[1], [ANN, OWL])))
    band, card, plaque = (
        picture.crop(box).histogram()[palette.index(palette.PURPLE)]
        for box in ((156, 630, 256, 730), (400, 726, 942, 780), (170, 10, 270, 110))
    )
    assert band > 500 and card > 500 and not plaque


@pytest.mark.parametrize("mode", Mode)
def test_a_guest_is_their_animal_on_the_board_and_the_result(mode):
    bear = Player("Bo", animal="bear")
    for view in after_each_turn(mode):
        owl, member = (area(draw(view, [p, ANN]), palette.PURPLE) for p in (OWL, bear))
        assert owl > member + 500


def test_every_guest_of_an_older_game_is_a_different_animal():
    assert len({animal_of(label) for label in EARLIER_LABELS} - {None}) == 6


def test_a_roll_is_credited_to_whoever_made_it(written):
    draw(after_each_turn(Mode.COOPERATIVE)[0], [Player("Cy").after(ANN), FRIENDS[1]])
    assert "Ann" in texts(written) and "Cy" not in texts(written)


def test_an_open_garden_names_its_helper_and_never_its_seat(written):
    for view in happy_game(1, 1)[:6]:
        draw(view, [Player(EVERYONE).after(ANN)])
    assert {"Anyone may play", "Ann", "Ann's turn"} <= set(texts(written))
    assert not [text for text in texts(written) if "Everyone" in text]


@pytest.mark.parametrize("ahead", [0, 1], ids=["its own space", "the next space"])
def test_the_bunny_hides_no_colour_anywhere_on_the_path(ahead):
    start, players = happy_game(1, 1)[0], FRIENDS[:1]
    spaces, purple = len(start.path), PAINTS[Colour.PURPLE]

    def shown(bunny_at, place):
        path = [Space(Colour.RED, 1)] * spaces
        path[place - 1] = Space(Colour.PURPLE, 1)
        turn = HappyTurn(0, Colour.RED, bunny_at - 1, bunny_at, due=1)
        return area(draw(replace(start, path=tuple(path), turns=(turn,)), players), purple)

    in_the_open = shown(1, 20)
    for place in range(1, spaces + 1 - ahead):
        assert shown(place, place + ahead) >= 0.95 * in_the_open, place


def test_a_competitive_result_shows_its_winners_face_largest():
    view = recorded("happy-competitive-tie-1")[-1]

    def owl_at(owl):
        players = [Player("Ann", animal="owl" if n == owl else "bear") for n in range(view.seats)]
        return area(draw(view, players), palette.PURPLE)

    assert (max(range(view.seats), key=owl_at),) == view.outcome().winners


def test_every_word_is_translated_and_fits_when_longer(written, longer):
    games = [happy_game(6, 2, "competitive"), happy_game(2, 3, "competitive"), happy_game(6, 5)]
    views = [view for game in (*games, happy_game(1, 1)) for view in (*game[:8], *game[-3:])]
    views += recorded("happy-garden-runs-out-1")[-2:]
    views += [recorded(f"happy-{end}-1")[-1] for end in ("cooperative-tie", "cooperative-draw")]
    views += [recorded(f"happy-competitive-{end}-1")[-1] for end in ("tie", "shared")]
    for view in views:
        draw(view, [Player(letter * 32) for letter in "WMXYZQ"[: view.seats]], longer)
    lesson.pages.__wrapped__(longer)
    assert len(written) > 1000
    assert not {text for text, whole in written if not whole or re.search("[a-z]", text)}


def test_six_rivals_make_a_small_picture_that_is_no_taller_than_wide():
    game = happy_game(6, 2, "competitive")
    for view in game[0], *game[-2:]:
        png = draw(view, AWKWARD)
        width, height = Image.open(BytesIO(png)).size
        assert height <= width
        assert len(png) <= 150 * 1024


def test_the_lesson_works_through_a_turn_and_both_kinds_of_score():
    turn, together, rivals = lesson.pages("en")
    assert "B2 (large, bitten: bunny +8)" in turn.alt_text
    assert "Bunny: 8 + 6 + 8 = 22. Farmer: 4 + 8 = 12. The bunny wins" in together.alt_text
    assert "Player 1 wins with a length of 18" in rivals.alt_text
    assert "-# Designed by Peggy Brown" in rivals.text
    assert "-# Our own rulings" in rivals.text


def test_the_lessons_carrots_are_as_long_as_the_real_ones():
    assert after_each_turn(Mode.COOPERATIVE)[0].lengths == shipped_garden().lengths


def test_the_lessons_words_are_translated_and_within_discords_limits(longer):
    for page in lesson.pages("en"):
        text, alt = (translate(words, longer) for words in (page.text, page.alt_text))
        assert len(text) <= 2000
        assert len(alt) <= 1024
        assert not re.search("[a-z]", text + alt)
