import re
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from bot.chat.message import MAX_ALT_TEXT, MAX_CONTENT
from bot.chat.model import Member
from bot.leagues import messages as leagues
from bot.leagues import standings_messages
from bot.leagues.model import Earnings, Holdup, Stage
from bot.leagues.rules import season
from bot.tables.messages.board import words_of
from bot.tables.model import Status
from bot.tables.rules import turns
from bot.text import translate
from tests.leagues.seasons import (
    NOW,
    dealt,
    finished,
    members,
    night_of,
    play_all,
    signed_up,
    started,
)
from tests.pseudo import english_words, pseudo_language

WORST_NAME = "*" * 32


@pytest.fixture(scope="module")
def crowded():
    """A hundred players with one nickname, which doubles in length when it is escaped."""
    league = play_all(started(members(100, WORST_NAME)), strength=lambda who: who % 2)
    league.name = "_" * 80
    return league


def test_the_longest_sign_up_fits_one_message_and_counts_everyone():
    league = signed_up(members(100, WORST_NAME))
    content = leagues.sign_up_message(league).content
    assert len(content) <= MAX_CONTENT
    assert content.count("(user") + int(re.search(r"and (\d+) more", content)[1]) == 100


def test_the_longest_standings_fit_one_message(crowded):
    message, _, draw, alt_text = standings_messages.standings_message(crowded)
    assert len(message.content) <= MAX_CONTENT and len(alt_text) <= MAX_ALT_TEXT
    width, height = Image.open(BytesIO(draw())).size
    assert height < 2 * width


def test_the_private_standings_have_a_line_for_everyone_and_draw_the_readers_group(crowded):
    message, _, _, alt_text = standings_messages.standings_reply(crowded, 100, "en")
    listed = re.findall(r"^`\d+` .* \(user(\d+)\): [\d.]+ point", message.content, re.M)
    assert sorted(map(int, listed)) == list(range(1, 101))
    assert "Group 15" in alt_text and "(user100)" in alt_text


def test_halves_are_shown():
    league = started(4)
    season.note_game(league, NOW, 0, finished(league, 0, (1, 1, 3, 4)))
    content = standings_messages.standings_reply(league, 1, "en").message.content
    assert "`1` Player 1: 2.5 points\n`1` Player 2: 2.5 points\n`3` Player 3: 1 point\n" in content


def test_every_threads_name_is_its_own_and_has_room_for_a_tag(crowded):
    names = [leagues.thread_names(crowded, number)[0] for number in range(100)]
    assert len(set(names)) == 100
    assert max(map(len, names)) < 100 - len(leagues.thread_tag(crowded, 99))


def test_the_standings_name_each_tie_break_that_decides_a_place():
    league = started(5)
    league.fixtures[0].results = (Earnings(4, True), Earnings(4, score=9), Earnings(4), Earnings(0))
    league.fixtures[1].results = (*[Earnings()] * 3, Earnings(idle=True))
    league.stage = Stage.FINISHED
    content = standings_messages.standings_reply(league, 1, "en").message.content
    assert re.findall(r"^`\d` .* \((.*)\)$", content, re.M) == [
        "more wins",
        "higher score",
        "took part",
    ]
    assert "Tie-break: more wins" in leagues.summary_message(league).content


def test_a_result_names_every_tie_break_that_decides_a_point():
    named = 0
    for _ in range(40):
        table = dealt(started(4), 0)
        while table.status is Status.PLAYING:
            table.outbox.clear()
            mover = table.member(table.mover.user_id)
            turns.play(table, NOW, mover, len(table.moves), ["row 1"], typed=False)
        ranked = sorted((seat.place, seat.score) for seat in table.seats)
        decided = sum(a[1] == b[1] and 1 < a[0] < b[0] for a, b in pairwise(ranked))
        told = words_of(table, NOW).content.splitlines()
        assert sum("tie-break" in line and line.startswith("-#") for line in told) == decided
        named += decided
    assert named


def test_a_night_of_sixty_is_seated_in_one_message_and_ends_in_a_picture_that_fits_a_phone():
    big = 10**19 - 100
    league = night_of([Member(big + n, WORST_NAME, f"user{n}") for n in range(60)], rounds=1)
    for fixture in league.fixtures:
        fixture.thread_id = big
    seating = leagues.seating_message(league, reachable=[big])
    assert len(seating.content) <= MAX_CONTENT - 50 and seating.content.count("<@") == 60
    assert seating.notify == [big]
    message, _, draw, alt = standings_messages.standings_message(play_all(league, strength=abs))
    assert "wins 1, margin 0," in alt and "score" not in alt
    width, height = Image.open(BytesIO(draw())).size
    assert len(message.content) <= MAX_CONTENT and height < 2 * width


def test_no_message_keeps_any_english():
    waiting, under_way = signed_up(members(2)), started(8)
    over = play_all(started(8), strength=lambda who: who // 2)
    under_way.holdup, over.ended_by = Holdup.TOO_MANY, "Former player"
    with pseudo_language() as language:
        for league in (waiting, under_way, over):
            league.language = language
        drawn = [standings_messages.standings_message(each) for each in (under_way, over)]
        messages = [
            leagues.sign_up_message(waiting),
            leagues.cancelled_message(waiting),
            leagues.holdup_notice(under_way, [under_way.organiser_id]),
            leagues.summary_message(over),
            leagues.digest_message(over),
            standings_messages.games_reply(under_way, 1, []),
            *(each.message for each in drawn),
        ]
        texts = [m.content for m in messages] + [each.alt_text for each in drawn]
        for text in texts:
            assert english_words(translate(text, language), allowed=["Spring", "Player"]) == []
