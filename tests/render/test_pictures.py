"""What holds for every picture of either game."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise, permutations
from random import Random
from typing import NamedTuple

import pytest
from PIL import Image, ImageChops

from benchmarks import contact_sheet
from benchmarks.contact_sheet import AWKWARD, FRIENDS, draw, happy_game, odd_garden, recorded
from benchmarks.profile_scenes import every_profile
from bot.engine.drops.cards import BROOM, DROP, GREENS, WILD, Bunny, Food, FoodCard, Tag
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand
from bot.render.drops import board
from bot.render.drops.hand import draw_hand
from bot.render.drops.result import Solo
from bot.render.names import Player
from bot.render.paint import sheet, text
from bot.render.paint.palette import APPLE, GOLD, colours, index
from bot.text import translate
from bot.text.bunny_names import NAMES
from bot.text.catalogues import ENGLISH, languages
from tests.pictures import pixels
from tests.pseudo import PSEUDO
from tests.shortcuts import first


class Written(NamedTuple):
    text: str
    box: tuple[int, int, int, int]
    sheet: sheet.Sheet
    readable_share: float
    cut: bool


def luminance(colour):
    red, green, blue = (
        v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4
        for v in (channel / 255 for channel in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def on_the_path(written):
    """A space's number may touch the outline of its shape. No Bunny Drops picture is this wide."""
    return written.text in {"1", "2", "3"} and written.sheet.width == sheet.WIDTH


def forget_everything():
    for name, module in list(sys.modules.items()):
        if name.startswith("bot.render"):
            for value in vars(module).values():
                getattr(value, "cache_clear", lambda: None)()


def extremes(table):
    """The fullest hands and the oddest gardens that a record can hold."""
    tags, hungry = list(Tag), (Food.CARROT, Food.CARROT, Food.APPLE, Food.BERRY, Food.RADISH)
    bunnies = tuple(Bunny("ウサギ" * 33, tag, hungry) for tag in tags)
    varied = tuple(Bunny("Pip", tag, (*Food,)[:3] + (Food.RADISH,) * 2) for tag in tags[:7])
    hands = (
        Hand(bunnies, drops=24),
        Hand(brooms=8, drops=24),
        Hand(brooms=8, food=(FoodCard(Food.LETTUCE, 3),) * 24),
        Hand(bunnies[:7], food=tuple(GREENS.values())[:-1]),
        Hand(
            varied,
            food=tuple(card for card in GREENS.values() if "berry" in str(card)) * 5,
            drops=9,
        ),
        Hand(bunnies[:7], food=(WILD, *(FoodCard(Food.LETTUCE, 2),) * 10), drops=10),
    )
    headers = tuple(Bunny(n, Tag.RED, hungry) for n in ("", "W" * 100, "\ud800", "\n", "🐰", "ש"))
    views = [
        replace(view, hands=(hand, hand), headers=headers) for hand in hands for view in table[-2:]
    ]
    for spaces, lengths in ((0, (1, 1, 1)), (1, (100, 1, 1)), (39, (1, 2, 3)), (200, (100,) * 3)):
        for seats, mode in ((1, None), (6, "competitive")):
            game = happy_game(seats, 1, mode, odd_garden(spaces, lengths))
            views += [game[0], game[len(game) // 2], *game[-2:]]
    return {f"extreme {n}": (view, AWKWARD[::-1]) for n, view in enumerate(views)}


@pytest.fixture(scope="module")
def scenes():
    return contact_sheet.scenes() | extremes(recorded("drops-2-players-1"))


@pytest.fixture(scope="module", params=first(1, [ENGLISH, PSEUDO]))
def language(request, longer):
    return request.param


@pytest.fixture(scope="module")
def drawn(scenes, language):
    """Each picture's PNG, and every line of text with what really lay under it."""
    forget_everything()
    lines, lettered, paste = [], {}, sheet.Sheet.paste

    def lettering(words, size, room, ink, ground):
        sprite = text.lettering(words, size, room, ink, ground)
        lettered["last"] = sprite, words, ink, not text.fits(words, size, room)
        return sprite

    def watched_paste(self, sprite, left, top):
        last, words, ink, cut = lettered.get("last", (None,) * 4)
        if sprite is last:
            a, b, c, d = sprite.mask.getbbox()
            box = (int(left) + a, int(top) + b, int(left) + c, int(top) + d)
            under = self.image.crop(box).histogram(sprite.mask.crop((a, b, c, d)))
            pairs = zip(under, colours(), strict=False)
            readable = sum(n for n, colour in pairs if n and contrast(ink, colour) >= 4.5)
            lines.append(Written(words, box, self, readable / sum(under), cut))
        paste(self, sprite, left, top)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sheet, "lettering", lettering)
        patch.setattr(sheet.Sheet, "paste", watched_paste)
        pictures = contact_sheet.every_picture(scenes, language) | every_profile(language)
        for title, (view, players) in scenes.items():
            if title.startswith("extreme") and isinstance(view, DropsView):
                pictures[f"{title}, hand"] = draw_hand(view, players[:2], 0, language)
        return pictures, lines


def test_every_picture_is_a_small_png_no_taller_than_wide(drawn):
    for title, png in drawn[0].items():
        Image.open(BytesIO(png)).verify()
        picture = Image.open(BytesIO(png))
        picture.load()
        assert picture.format == "PNG", title
        assert picture.height <= picture.width, title
        assert picture.width >= 1000, title
        assert len(png) <= 150 * 1024, title


def test_all_text_has_a_contrast_of_four_and_a_half_with_what_lies_under_it(drawn):
    assert len(drawn[1]) > 1000
    assert not [w for w in drawn[1] if w.readable_share < (0.6 if on_the_path(w) else 0.99)]


def test_text_stays_on_its_sheet_and_off_other_text(drawn):
    by_sheet = {}
    for written in drawn[1]:
        left, top, right, bottom = written.box
        width, height = written.sheet.image.size
        assert 0 <= left < right <= width, written
        assert 0 <= top < bottom <= height, written
        by_sheet.setdefault(written.sheet, []).append(written)
    for lines in by_sheet.values():
        for one, other in combinations(lines, 2):
            (a, b, c, d), (e, f, g, h) = one.box, other.box
            assert c <= e or g <= a or d <= f or h <= b, (one, other)


@pytest.mark.parametrize("code", languages())
def test_a_board_shows_the_longest_name_in_our_deck_and_every_label_whole(code, monkeypatch):
    cut = []

    def lettering(words, size, room, ink, ground):
        if not text.fits(words, size, room):
            cut.append(words)
        return text.lettering(words, size, room, ink, ground)

    monkeypatch.setattr(sheet, "lettering", lettering)
    longest = max(NAMES, key=lambda name: text.text_width(translate(NAMES[name], code), 26))
    fed, hungry = Bunny(longest, Tag.RED, (Food.APPLE,)), Bunny(longest, Tag.RED, (*Food,)[:3])
    view = recorded("drops-2-players-1")[1]
    turn = view.turns[0]._replace(header=fed, greens=(WILD,) * 3)
    hands = (Hand((hungry,), drops=2), Hand((fed,), brooms=1, food=(WILD,) * 3))
    draw(replace(view, headers=(fed,) * 6, turns=(turn,), hands=hands), FRIENDS, code)
    assert not cut


def test_only_names_are_ever_cut_short(drawn):
    names = {"W" * 32, "W" * 100, "Wilhelmina Wolkenwanderer-Mümmel", "ウサギ" * 33}
    assert {written.text for written in drawn[1] if written.cut} <= names


@pytest.mark.parametrize("language", [ENGLISH], indirect=True)
@pytest.mark.thorough
def test_threads_drawing_at_once_from_cold_give_the_same_pixels(scenes, drawn, language):
    titles = Random(1).sample([title for title in scenes if "extreme" not in title], 8) * 2
    forget_everything()
    with ThreadPoolExecutor(4) as threads:
        again = list(threads.map(lambda title: draw(*scenes[title], language), sorted(titles)))
    assert list(map(pixels, again)) == [pixels(drawn[0][title]) for title in sorted(titles)]


def test_another_process_draws_the_same_pixels():
    code = (
        "import sys; from benchmarks.contact_sheet import *;"
        "sys.stdout.buffer.write(draw(recorded('drops-3-players-1')[9], AWKWARD))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=contact_sheet.ROOT)
    assert pixels(run.stdout) == pixels(draw(recorded("drops-3-players-1")[9], AWKWARD))


@pytest.mark.parametrize("case", ["drops-2-players-2", "happy-garden-runs-out-2"])
def test_every_turn_changes_the_picture(case):
    assert all(a != b for a, b in pairwise(draw(view, FRIENDS) for view in recorded(case)))


@pytest.mark.parametrize("title", ["drops middle", "happy middle", "happy six rivals"])
def test_computer_and_away_players_are_marked_even_when_it_is_not_their_turn(scenes, title):
    view, _ = scenes[title]
    pictures = set()
    for mark in ({}, {"computer": True}, {"away": True}):
        players = list(FRIENDS)
        players[view.to_move - 1 if view.to_move else 1] = Player("Pat", **mark)
        pictures.add(draw(view, players))
    assert len(pictures) == 3


def changed_box(one, other):
    boards = (Image.open(BytesIO(draw(view, FRIENDS))) for view in (one, other))
    return ImageChops.difference(*boards).getbbox()


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("change", [{"needs": (Food.BERRY,)}, {"tag": Tag.BLUE}], ids=str)
def test_the_board_shows_every_players_needs_and_tags_from_the_mover_downwards(seats, change):
    pip = Bunny("Pip", Tag.RED, (Food.APPLE,))
    view = replace(contact_sheet.drops_game(seats, 1)[1], hands=(Hand((pip,)),) * seats)
    tops = []
    for seat in (*range(1, seats), 0):
        hands = list(view.hands)
        hands[seat] = Hand((pip._replace(**change),))
        tops.append(changed_box(view, replace(view, hands=tuple(hands)))[1])
    assert all(upper < lower for upper, lower in pairwise(tops))


def test_the_board_shows_each_card_that_the_last_move_took():
    view = contact_sheet.drops_game(6, 1)[1]
    apple, berry = (FoodCard(food, 1) for food in (Food.APPLE, Food.BERRY))

    def after(name, *greens):
        pink = Bunny(name, Tag.RED, (Food.CARROT,))
        return replace(view, turns=(view.turns[0]._replace(header=pink, greens=greens),))

    plain = after("Pip", apple, apple, apple)
    assert changed_box(plain, after("Dot", apple, apple, apple))
    for greens in set(permutations((berry, apple, apple))):
        assert changed_box(plain, after("Pip", *greens))


def test_a_daily_result_shows_as_many_stars_as_it_earned():
    view = contact_sheet.drops_game(2, 1)[-1]

    def gold(stars):
        picture = Image.open(BytesIO(board.draw(view, FRIENDS[:2], solo=Solo("Done", stars))))
        return picture.histogram()[index(GOLD)]

    assert all(more - fewer > 2000 for fewer, more in pairwise(map(gold, range(4))))


def test_a_bunny_is_seen_eating_only_after_the_move_that_fed_it():
    view, pip = contact_sheet.drops_game(6, 1)[7], Bunny("Pip", Tag.RED, (Food.APPLE,))
    apple, berry = (FoodCard(food, 1) for food in (Food.APPLE, Food.BERRY))

    def eats(first_green, last_green):
        opening, *between, last = view.turns
        turns = (
            opening._replace(header=pip, greens=(first_green, DROP, DROP)),
            *between,
            last._replace(header=BROOM, greens=(last_green, DROP, DROP)),
        )
        picture = Image.open(BytesIO(draw(replace(view, turns=turns), FRIENDS)))
        below_column_c = picture.crop((570, 880, 670, 1000))
        return below_column_c.histogram()[index(APPLE)] > 200

    assert eats(berry, apple)
    assert not eats(apple, berry)


def test_whoever_gave_up_is_not_on_the_podium():
    view = contact_sheet.drops_game(2, 1)[9].ended(frozenset({0}))

    def podium(quitter):
        png = draw(view, [Player("Ann", animal=quitter), Player("Bo", animal="owl")])
        return Image.open(BytesIO(png)).crop((0, 0, 1000, 540)).tobytes()

    assert podium("fox") == podium("frog")


def test_a_name_that_cannot_be_drawn_gives_the_picture_of_the_username(scenes):
    view, players = scenes["drops first turn"]
    assert pixels(draw(view, [Player("ნინო", "sakura", animal="fox"), players[1]])) == pixels(
        draw(view, [Player("sakura", animal="fox"), players[1]])
    )
