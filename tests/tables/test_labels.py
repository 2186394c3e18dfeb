"""A name identifies one person."""

import pytest

from bot.chat.message import MAX_ALT_TEXT, MAX_CONTENT
from bot.chat.model import Member
from bot.render.names import labels as drawn
from bot.tables.messages.board import alt_text, players
from bot.tables.rules import endings, lifecycle, lobby, turns
from tests.tables.kit import (
    ANN,
    BO,
    MOD,
    NOW,
    give_seat,
    open_lobby,
    play,
    play_to_the_end,
    start,
    told,
)

OTHER_ANN = Member(21, "Ann", "annie")
EACH_KIND = [{"game": "drops"}, {"game": "happy", "mode": "competitive"}]


def result_of(table):
    play_to_the_end(table)
    lifecycle.repost(table, NOW)
    return told(table)


@pytest.mark.parametrize("nickname", ["Ann", "ANN", "Аnn", "A\u200dnn"])
def test_nicknames_that_look_alike_get_their_usernames(nickname):
    table = open_lobby(ANN, Member(21, nickname, "annie"))
    assert table.labels == ("Ann (ann)", f"{nickname} (annie)")


def test_nobody_passes_for_the_computer_or_a_guest():
    table = open_lobby(Member(21, "Computer 1", "sly"), Member(22, "Guest Acorn", "fox"))
    lobby.add_computer(table, NOW, 21)
    assert table.labels == ("Computer 1 (sly)", "Guest Acorn (fox)", "Computer 2 (normal)")


def test_a_seat_has_the_same_name_in_text_and_in_the_picture():
    table = start(ANN, OTHER_ANN, computers=2)
    assert drawn(players(table, NOW), "en") == list(table.labels)


def test_a_nickname_that_shows_nothing_gives_way_to_the_username():
    assert open_lobby(ANN, Member(21, "\u3164\u2800", "ghost")).labels == ("Ann", "ghost")


def test_a_newcomer_is_told_from_a_namesake_who_had_the_seat():
    table = start()
    play(table)
    give_seat(table, ANN, OTHER_ANN)
    board = told(table)
    assert "Ann (ann) took " in board and "Ann (annie) took over" in board


def test_a_moderator_is_told_from_a_namesake_who_plays():
    table = start()
    endings.end(table, NOW, MOD._replace(name="Bo"), True)
    assert told(table).startswith("Bo (mod) ended")


def test_a_move_brings_the_players_new_name_to_all_that_they_did():
    table = start()
    play(table, 2)
    turns.play(table, NOW, ANN._replace(name="Annika"), 2, ["row 1"], typed=False)
    assert "Annika took" in told(table) and table.labels == ("Annika", "Bo")


@pytest.mark.parametrize("options", EACH_KIND)
def test_the_result_says_which_of_two_namesakes_won(options):
    table = start(ANN, OTHER_ANN, **options)
    verdict = next(line for line in result_of(table).splitlines() if " win" in line)
    assert [name for name in table.labels if name in verdict] == [
        table.labels[seat] for seat in table.view.outcome().winners
    ]


@pytest.mark.parametrize("options", EACH_KIND)
@pytest.mark.parametrize("name", ["שלום", "أرنب"])
def test_a_right_to_left_name_is_always_fenced_off_from_the_score_beside_it(name, options):
    table = start(Member(21, name, "rtl"), BO, **options)
    play(table, 2)
    texts = [alt_text(table, table.view), table.kind.words.describe(table.view, table.names)]
    texts += [result_of(table), alt_text(table, table.view)]
    for text in texts:
        assert text.count(name) == text.count(f"\u2068{name}\u2069") > 0


@pytest.mark.parametrize("options", EACH_KIND)
def test_six_long_namesakes_keep_their_scores_in_alt_text_and_in_the_result(options):
    table = start(*(Member(20 + n, "N" * 32, f"{'u' * 31}{n}") for n in range(6)), **options)
    play(table, 5)
    for finish in (False, True):
        result = result_of(table) if finish else ""
        shown = alt_text(table, table.view)[:MAX_ALT_TEXT]
        for name, score in zip(table.labels, table.view.outcome_so_far().scores, strict=True):
            assert f"{name} {score}" in shown
            assert not finish or f"{name}: {score}" in result[:MAX_CONTENT]
