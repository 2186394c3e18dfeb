"""`bunnybot deck`."""

import json

from bot.components.shipped import DECK_FILE

HEADER = b"bunny,colour,needs,back,five_plus\n"
CLOVER = b"Clover,red,carrot carrot apple,2 berry,no\n"
BROOM = b"Broom & Dustpan,,,drop,yes\n"


def test_without_a_file_it_checks_the_shipped_deck(bunnybot):
    run = bunnybot("deck")
    assert run == bunnybot("deck", DECK_FILE)
    assert run.out.endswith(
        "132 cards, 24 of them marked 5+. Enough for 2, 3, 4, 5 or 6 players.\n"
    )


def test_json_is_a_list_of_record_cards_with_five_plus(bunnybot, save):
    cards = json.loads(bunnybot("deck", save("d.csv", HEADER + CLOVER * 75 + BROOM), "--json").out)
    needs = ["carrot", "carrot", "apple"]
    assert cards[74:] == [
        {"bunny": "Clover", "colour": "red", "needs": needs, "back": "2 berry", "five_plus": False},
        {"broom": True, "back": "drop", "five_plus": True},
    ]


def test_it_says_how_many_cards_the_other_player_counts_need(bunnybot, save):
    run = bunnybot("deck", save("d.csv", HEADER + CLOVER * 100 + BROOM * 11))
    assert run.code == 0
    assert run.out.splitlines()[-3:] == [
        "111 cards, 11 of them marked 5+. Enough for 2, 3 or 5 players.",
        "4 players need 107 cards, and the deck has 100 without its 5+ cards.",
        "6 players need 131 cards, and the deck has 111.",
    ]


def test_names_stay_text_in_the_terminal(bunnybot, save):
    raw = HEADER + CLOVER.replace(b"Clover", b"[/red]\x1b[2J:smile:") * 75
    assert "  [/red]:smile:  red" in bunnybot("deck", save("d.csv", raw)).out


def test_a_fault_names_the_file_the_row_and_the_nearest_word(bunnybot, save):
    path = save("d.csv", HEADER + CLOVER + CLOVER.replace(b"apple", b"aple"))
    message = f'bunnybot: {path}: row 3: "aple" is not a food; did you mean "apple"?\n'
    assert bunnybot("deck", path) == (1, "", message)


def test_a_missing_file_is_named(bunnybot, tmp_path):
    run = bunnybot("deck", tmp_path / "lost.csv")
    assert run.code == 1
    assert "lost.csv: No such file" in run.err


def test_notes_go_to_standard_error(bunnybot, save):
    raw = b"artist," + HEADER + (b"Zo\xeb," + CLOVER) * 75
    run = bunnybot("deck", save("d.csv", raw), "--json")
    assert (run.code, len(json.loads(run.out))) == (0, 75)
    assert 'unread: "artist"' in run.err and "Windows-1252" in run.err
