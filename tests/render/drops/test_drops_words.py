"""What Bunny Drops says about a move, a hand and a board."""

import re
from dataclasses import replace
from random import Random

import pytest

from benchmarks.contact_sheet import drops_game
from benchmarks.playing import OTHER_DECKS, random_deck
from bot.components.shipped import shipped_deck
from bot.engine.drops.cards import BROOM, GREENS, Bunny, Food, Tag
from bot.engine.drops.lines import LINES, Line
from bot.engine.drops.position import DropsTurn
from bot.engine.drops.scoring import Hand, score
from bot.render.drops import words
from bot.render.drops.controls import controls
from bot.render.plaques import signed
from bot.text import phrase, translate
from bot.text.catalogues import ENGLISH, languages
from bot.text.names import for_message
from tests.pseudo import PSEUDO, english_words

WORDS = words.DropsWords()
NAMES = ("Ann", "Bo", "Cy", "Di", "Eve", "Flo")
CARD_NAMES = [card.pink.name for card, _ in shipped_deck().cards if isinstance(card.pink, Bunny)]
GAMES = {seats: drops_game(seats, seats) for seats in (2, 6)}


pytestmark = pytest.mark.usefixtures("longer")


def bunny(name, needs, tag=Tag.RED):
    return Bunny(name, tag, tuple(map(Food, needs.split())))


def greens(cards):
    return tuple(GREENS[card] for card in cards.split(", "))


def after(*taken):
    """A view in which seat 0 has taken these headers and green cards."""
    turns = tuple(DropsTurn(0, Line.ROW_1, header, greens(cards), ()) for header, cards in taken)
    return replace(GAMES[2][0], turns=turns)


def test_a_turn_names_its_cards_and_points_and_a_fed_bunny_is_the_news():
    view = after(
        (bunny("Pip", "apple berry"), "apple, drop, drop"),
        (BROOM, "berry, drop, carrot"),
        (bunny("Fern", "lettuce lettuce radish"), "2 lettuce, wild, 3 radish"),
    )
    assert WORDS.turn(view, 0, "Ann") == "Ann took Pip with 🍎 💩 💩: -2 points."
    assert words.took(view, 1) == "You took Broom with 🫐 💩 🥕: +9 points. Pip is fed!"
    assert WORDS.turn(view, 2, "Ann").startswith("Ann took Fern with 🥬×2 🃏 🫜×3: ")


def test_pictures_and_messages_have_the_same_minus_sign():
    view = after((bunny("Pip", "apple berry"), "apple, drop, drop"))
    assert f": {signed(-2)} points" in WORDS.turn(view, 0, "Ann")


def test_bunnies_that_are_fed_together_are_counted():
    view = after(
        (bunny("Pip", "apple"), "drop, drop, drop"), (bunny("Fern", "berry"), "apple, berry, drop")
    )
    assert WORDS.turn(view, 1, "Ann").endswith("2 bunnies are fed!")


@pytest.mark.parametrize("language", [*languages(), PSEUDO])
@pytest.mark.parametrize("letter", "W*@א")
def test_a_turn_keeps_its_cards_and_news_in_80_characters_whatever_the_names(letter, language):
    greedy = bunny(letter * 40, "apple apple berry berry berry")
    view = after((greedy, "2 apple, 3 berry, 3 carrot"))
    told = set()
    for ending in ("(ann_k)", "(annie)"):
        name = for_message(f"{letter * 32} {ending}")
        for who in (name, phrase("{name} ({level})", name=name, level=phrase("Former player"))):
            line = translate(WORDS.turn(view, 0, who), language)
            assert len(line) <= 80 and "🍎×2 🫐×3 🥕×3" in line and "+7" in line
            assert line.endswith(("!", "！"))
            assert line.count("\u2068") == line.count("\u2069")
            assert not re.search(r"(?<!\\)\*|@(?!\u200b)|\\…", line), line
        told.add(translate(WORDS.turn(view, 0, name), language))
    assert len(told) == 2


def test_a_learner_gets_the_numbers_that_the_lesson_teaches():
    view = after((bunny("Pip", "apple berry"), "apple, drop, drop"), (BROOM, "berry, drop, carrot"))
    assert words.score_change(view, 0).splitlines()[1:] == [
        "`+3` Colour bonus: no tag colour repeats.",
        "`-2` A bunny still lacks some food.",
        "`-1` More food is left over.",
        "`-2` Drops need a broom to sweep them.",
    ]
    assert words.score_change(view, 1).splitlines()[1:] == [
        "`+2` Each food on a fed bunny scores 1.",
        "`+2` Fewer bunnies are hungry.",
        "`+3` Each swept drop scores 1.",
        "`+2` Fewer drops lie unswept.",
    ]
    assert "broom can sweep three" in words.score_change(after((BROOM, "apple, apple, wild")), 0)


def test_food_that_moves_between_bunnies_is_one_net_change():
    view = after(
        (bunny("Pip", "apple"), "apple, drop, drop"),
        (bunny("Fern", "apple berry berry"), "berry, berry, drop"),
    )
    told = words.score_change(view, 1)
    assert "`+2` Food moves between bunnies." in told and "fed bunny" not in told


@pytest.mark.parametrize("deck", [None, "two foods", "mostly brooms", "30% wilds"])
def test_the_reasons_add_up_and_the_news_is_true(deck):
    views = drops_game(2, 1, deck and random_deck(Random(1), **OTHER_DECKS[deck]))
    for number, turn in enumerate(views[-1].turns):
        was, now = (score(view.hands[turn.seat]) for view in views[number : number + 2])
        in_full = re.findall(r"^`([-+]\d+)`", words.score_change(views[-1], number), re.MULTILINE)
        line = words.took(views[-1], number)
        points, news = re.fullmatch(r".*: ([-+]?\d+) points?\.(.*)", line).groups()
        assert sum(map(int, in_full)) == int(points) == now.total - was.total
        assert "fed!" in news or now.fed <= was.fed
        assert not news or now.symbols != was.symbols or now.feeding != was.feeding


def test_a_hand_gives_the_fewest_cards_that_would_feed_it():
    bunnies = bunny("Fern", "lettuce lettuce lettuce apple"), bunny("Pip", "lettuce")
    text = words.hand_text(Hand(bunnies, food=greens("2 lettuce, 3 berry, carrot")), "Ann")
    assert text.endswith(
        "Still needed: 2 lettuces, apple. If food moves between bunnies: "
        "Fern (missing: lettuce, apple). Pip (missing: lettuce)."
    )


@pytest.mark.parametrize("seats", GAMES)
def test_the_lines_of_a_hand_add_up_to_its_score(seats):
    for hand in GAMES[seats][-1].hands:
        points = re.findall(r"^- .*: ([-+]\d+)$", words.hand_text(hand, "Ann"), re.MULTILINE)
        assert sum(map(int, points)) == score(hand).total


def test_a_finished_game_says_what_bunnies_lacked_and_that_nothing_is_still_needed():
    *_, playing, finished = (WORDS.describe(view, NAMES) for view in GAMES[6])
    assert "Still needed" in playing
    assert "Still needed" not in finished
    assert "missing: " in finished


@pytest.mark.parametrize("language", [ENGLISH, PSEUDO])
def test_alt_text_keeps_every_score_with_six_long_names(language):
    names = [str(seat) + "W" * 31 for seat in range(6)]
    for view in GAMES[6]:
        text = translate(WORDS.alt_text(view, names), language)[:1024]
        for name, hand in zip(names, view.hands, strict=True):
            assert f"{name} {score(hand).total}" in text


@pytest.mark.parametrize("seats", GAMES)
def test_alt_text_has_all_six_lines_and_fits_in_a_longer_language(seats):
    for view in GAMES[seats][:-1]:
        text = WORDS.alt_text(view, NAMES[:seats])
        assert all(words.line_text(view, line) in text for line in LINES)
        assert len(translate(text, PSEUDO)) <= 1024


def test_alt_text_gives_each_players_needs_after_their_name_from_the_mover_on():
    wishes = ("radish radish radish", "apple", "", "berry carrot")
    hands = tuple(Hand((bunny("Pip", each),)) if each else Hand() for each in wishes)
    text = WORDS.alt_text(replace(GAMES[6][1], hands=hands), ["Ann", "Bo", "Cy", "Di"])
    assert "Scores: Ann 1, Bo 1, Cy 0, Di 1. " in text
    assert "Bo needs apple. Di needs carrot, berry. Ann needs 3 radishes." in text


def test_a_cards_name_stays_text():
    view = after(
        (bunny("**@everyone**", "apple"), "apple, drop, drop"), (BROOM, "drop, drop, drop")
    )
    hand = Hand().plus(view.turns[0].header, view.turns[0].greens)
    for text in (words.hand_text(hand, "Ann"), words.hand_text(hand._replace(food=()), "Ann")):
        assert "@everyone" not in text
        assert r"\*\*" in text


@pytest.mark.parametrize("seats", GAMES)
def test_every_word_is_translated(seats):
    names, (*views, end) = NAMES[:seats], GAMES[seats]
    texts = [WORDS.credit, WORDS.result(end, names)]
    for view in (*views, end):
        texts += [WORDS.describe(view, names), WORDS.alt_text(view, names), WORDS.progress(view)]
        texts += [button.label for row in controls(view) for button in row]
        texts += [words.hand_alt_text(view.hands[0], "Ann")]
    for number, view in enumerate(views):
        texts += [WORDS.turn(end, number, "Ann"), words.took(end, number), WORDS.goal(view)]
        texts += [WORDS.prompt(view), WORDS.preview(view, "row 1"), words.score_preview(view, "b")]
        texts += [words.score_change(end, number), words.line_choice(view, Line.COLUMN_A)]
    for text in texts:
        assert not english_words(translate(text, PSEUDO), [*names, *CARD_NAMES]), text


def test_the_board_offers_the_lesson_and_the_result_offers_the_cards():
    board, result = (
        [button.action for row in controls(view) for button in row]
        for view in (GAMES[2][0], GAMES[2][-1])
    )
    assert {"how-to-play", "hand"} <= set(board)
    assert {"review", "hand"} <= set(result)
