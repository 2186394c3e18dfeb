"""Deck files read alike however a spreadsheet saved them, and faults are named by row."""

import csv
import io
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.components.cells import read_yes_or_no
from bot.components.deck_file import MAX_BYTES, read_deck, read_deck_with_notes
from bot.components.shipped import DECK_FILE
from bot.engine.drops.cards import BROOM, Bunny, Card, Food, FoodCard, Special, Tag
from bot.engine.drops.rules import Deck, DropsRules
from bot.engine.errors import BadData
from bot.text import Text
from tests.engine.fuzzing import clearly_refused, damaged, phrases, seeded

HEADER = ["bunny", "colour", "needs", "back", "five_plus"]
ZOE = ["Zoë", "red", "carrot carrot apple", "2 berry", "no"]
ROWS = [HEADER, *[ZOE] * 75, ["Broom & Dustpan", "", "", "drop", "yes"]]
ZOE_CARD = Card(
    Bunny("Zoë", Tag.RED, (Food.CARROT, Food.CARROT, Food.APPLE)), FoodCard(Food.BERRY, 2)
)
DECK = Deck((*[(ZOE_CARD, False)] * 75, (Card(BROOM, Special.DROP), True)))


def saved(rows=ROWS, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def with_cells(**cells):
    """The clean file with one more card, in row 2."""
    return saved([HEADER, [*(dict(zip(HEADER, ZOE, strict=True)) | cells).values()], *ROWS[1:]])


def first_card(**cells):
    return read_deck(with_cells(**cells)).cards[0][0]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_delimiter_and_encoding_reads_like_the_clean_file(delimiter, encoding):
    assert read_deck(saved(encoding=encoding, delimiter=delimiter)) == DECK


SAME_DECK = {
    "unix line ends": saved(lineterminator="\n"),
    "old mac line ends": saved(lineterminator="\r"),
    "no last line end": saved().rstrip(),
    "every cell quoted": saved(quoting=csv.QUOTE_ALL),
    "spaces round cells": saved([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "spaces before quotes": saved(quoting=csv.QUOTE_ALL).replace(b",", b", "),
    "excel's sep line": b"sep=;\r\n" + saved(delimiter=";"),
    "two byte-order marks": b"\xef\xbb\xbf" + saved(encoding="utf-8-sig"),
    "capitals": saved([[row[0], *map(str.upper, row[1:])] for row in ROWS]),
    "other headings": saved([["Name", "Color", "Needs", "Back", "Five plus"], *ROWS[1:]]),
    "5+ as a heading": saved([[*HEADER[:4], "5+"], *ROWS[1:]]),
    "other column order": saved([row[::-1] for row in ROWS]),
    "extra columns": saved([["name", *row, "a, b;\nc"] for row in ROWS]),
    "empty columns": saved([["", *row, "", ""] for row in ROWS]),
    "empty rows": saved([line for row in ROWS for line in ([], [""] * 5, row)]),
    "a title": saved([["Bunny, colour and more; v2"], ["bunny", "deck"], [], *ROWS], delimiter=";"),
    "comments": saved([["# mine"], *ROWS, ["# the end"]]),
    "pasted from a chat": b"```csv\n" + saved() + b"```",
    "full stops": saved().replace(b"berry", b"berry.").replace(b"red", b"red."),
    "the header again": saved([*ROWS[:9], HEADER, *ROWS[9:]]),
    "spare tick boxes": saved([*ROWS, *[["", "", "", "", "FALSE"]] * 900]),
    "short rows": saved().replace(b",no", b""),
    "needs with unquoted commas": saved().replace(b"carrot ", b"carrot,"),
    "accents as two characters": saved().replace("ë".encode(), "e\u0308".encode()),
}


@pytest.mark.parametrize("name", SAME_DECK)
def test_any_layout_reads_like_the_clean_file(name):
    assert read_deck(SAME_DECK[name]) == DECK


def test_without_a_five_plus_column_every_card_is_always_used():
    assert len(read_deck(saved([row[:4] for row in ROWS])).for_players(2)) == 76


@pytest.mark.parametrize(
    "needs",
    [
        "Carrots, carrot,APPLES",
        "carrot; carrot + apple",
        "2 carrots 1 apple",
        "two carrots and one apple",
        "2x carrot / apple",
        "2 × carrot, apple",
        "carrot x2 apple",
        "carrotx2, apple x 1",
        "carrot (2) apple",
        "carrot 2, apple 1",
        "carrot\ncarrot\napple",
    ],
)
def test_needs_can_be_written_in_many_ways(needs):
    assert first_card(needs=needs) == ZOE_CARD


@pytest.mark.parametrize(
    ("back", "spellings"),
    [
        ("2 berry", ["2 Berries", "berry x2", "2berry", "berry, berry"]),
        ("3 radish", ["3 radishes"]),
        ("lettuce", ["1 lettuce", "Lettuces"]),
        ("wild", ["WILD", "wilds", "Wild card"]),
        ("drop", ["drops", "Bunny Drop"]),
    ],
)
def test_backs_can_be_written_in_many_ways(back, spellings):
    assert {str(first_card(back=text).green) for text in spellings} == {back}


@pytest.mark.parametrize(
    ("marked", "spellings"),
    [(True, ["yes", "TRUE", "x", "1", "Y", "WAHR"]), (False, ["No", "FALSE", "", "0", "-"])],
)
def test_five_plus_can_be_written_in_many_ways(marked, spellings):
    assert {read_deck(with_cells(five_plus=text)).cards[0][1] for text in spellings} == {marked}


@pytest.mark.parametrize("name", ["broom", "BROOMS", "Broom and Dustpan", "broom+dust pan"])
def test_a_broom_can_be_written_in_many_ways(name):
    assert first_card(bunny=name, colour="-", needs="").pink == BROOM


@pytest.mark.parametrize("name", ["@everyone **Pip**", "=1+1", 'Pip, "the Brave"', "うさぎ", "#1"])
def test_a_name_is_kept_as_it_was_written(name):
    assert first_card(bunny=name).pink.name == name


def test_a_name_loses_its_line_breaks_and_control_characters():
    assert first_card(bunny="Pip\n\x1b[31m\u202eSqueak").pink.name == "Pip Squeak"


def with_copies(copies, heading="qty"):
    return saved([[*HEADER, heading], [*ZOE, copies], [*ROWS[-1], ""], ["", "", "", "", "", "76"]])


@pytest.mark.parametrize(
    "heading", ["qty", "Qty.", "Copies", "quantity", "Number of copies", "count"]
)
@pytest.mark.parametrize("copies", ["75", "75.0", "x75", "75 ×", "７５"])
def test_a_column_of_copies_is_obeyed(heading, copies):
    assert read_deck_with_notes(with_copies(copies, heading)) == (DECK, ())


def test_a_card_with_no_copies_is_left_out():
    assert read_deck(with_copies("75") + b"Pip,red,apple,wild,no,0") == DECK


def test_columns_that_were_left_unread_are_named():
    rows = [["Artist", *HEADER, "", "", "備考"], *(["", *row, "", "x", ""] for row in ROWS[1:])]
    assert pickle.loads(pickle.dumps(read_deck_with_notes(saved(rows))))[1] == (
        'I left 2 columns unread: "Artist", "備考".',
        "I left 1 column unread that has no heading. From the left, it is number 8.",
    )


@pytest.mark.parametrize("name", ["empty columns", "needs with unquoted commas", "comments"])
def test_a_deck_that_was_read_whole_gets_no_note(name):
    assert read_deck_with_notes(SAME_DECK[name])[1] == ()


@pytest.mark.parametrize(
    ("name", "encoding", "read_as"),
    [
        ("Zoë’s", "cp1252", "Windows-1252"),
        ("Пушок", "cp1251", "Windows-1252"),
        ("François", "mac_roman", "ISO-8859-1"),
        ("うさぎ", "shift_jis", "Windows-1252"),
    ],
)
def test_a_deck_that_is_not_unicode_gets_a_note(name, encoding, read_as):
    [note] = read_deck_with_notes(saved([HEADER, *[[name, *ZOE[1:]]] * 75], encoding))[1]
    assert f"as {read_as}." in note and "UTF-8" in note


@pytest.mark.parametrize("name", ["Pip", "Пушок", "🐰🥕✨", "@#$%^&*~<>", "ÀÉÎÕÜ", "敖寄锤疙" * 9])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_unicode_keeps_any_name_and_gets_no_note(name, encoding):
    mark = b"" if encoding == "utf-8" else "\ufeff".encode(encoding)
    deck, notes = read_deck_with_notes(mark + saved([HEADER, *[[name, *ZOE[1:]]] * 75], encoding))
    assert ({card.pink.name for card, _ in deck.cards}, notes) == ({name}, ())


REFUSED = [
    *((with_copies(n), "row 2: .* not a number of copies") for n in ("-1", "2.5", "501", "1,000")),
    (with_copies("500"), "501 cards; the limit is 500"),
    (b"<!DOCTYPE html>\n<html>", "it is HTML, not CSV"),
    (b'[{"broom": true}]', "it is JSON, not CSV"),
    (b"{\\rtf1\\ansi", "it is RTF, not CSV"),
    (saved(encoding="utf-16")[:-1], "damaged"),
    (saved(encoding="utf-16-le"), "save the sheet as CSV"),
    (b"", "it is empty"),
    (b"PK\x03\x04\x14\0\0\0", "save the sheet as CSV"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    (saved() + b"\n" * MAX_BYTES, "the limit for a deck is 100 KB"),
    (saved([HEADER, *[ZOE] * 501]), "501 cards; the limit is 500"),
    (saved([HEADER]), "2 players need 75 cards, and the deck has 0"),
    (saved([HEADER, *ROWS[2:]]), "2 players need 75 cards, and the deck has 74 without its 5"),
    (saved(ROWS[1:]), "no header row"),
    (saved([row[:3] for row in ROWS]), 'row 1: the header has no "back" column'),
    (saved([[*HEADER[:4], "five_plsu"], *ROWS[1:]]), 'should "five_plsu" be that'),
    (saved([[*HEADER, "Color"], *ROWS[1:]]), 'two columns are headed "colour"'),
    (saved([HEADER, ZOE]) + b'Pip,red,apple,wild,no,"hm\n' + saved(), "row 3: .*never closed"),
    (with_cells(needs="apple carot"), 'row 2: "carot" is not a food; did you mean "carrot"'),
    (with_cells(needs="apple 🥕"), '"🥕" is not a food; use carrot, lettuce'),
    (with_cells(colour="Purpel"), 'row 2: "Purpel" is not a colour; did you mean "purple"'),
    (with_cells(colour="brown"), '"brown" is not a colour; use red'),
    (with_cells(needs="cherry"), '"cherry" is not a food; use carrot'),
    *((saved([[gap.join(row)] for row in ROWS]), "in column A") for gap in ", "),
    (with_cells(back="2 radis"), 'did you mean "radish"'),
    (with_cells(back="wlid"), 'did you mean "wild"'),
    (with_cells(needs=""), "1 to 5 foods, and this one has 0"),
    (with_cells(needs="3 apple 3 berry"), "1 to 5 foods, and this one has 6"),
    (with_cells(needs="9" * 150 + " apple"), "1 to 5 foods"),
    (with_cells(needs="0 apple"), '"0" is not a food'),
    (with_cells(needs="2, apple"), "a number with no food"),
    (with_cells(needs="apple " * 99), "over 200 characters"),
    (with_cells(colour=""), "no colour"),
    (with_cells(back=""), "no back"),
    (with_cells(back="4 apple"), '"4 apple" is not a back'),
    (with_cells(back="apple berry"), '"apple berry" is not a back'),
    (with_cells(back="2 wild"), '"2 wild" is not a back'),
    (with_cells(five_plus="maybe"), "write yes or no"),
    (with_cells(bunny=""), "no name"),
    (with_cells(bunny="o" * 101), "over 100 characters"),
    (with_cells(bunny="Broom"), "a broom has no colour and no needs"),
    (with_cells(bunny="Brom", colour="", needs=""), 'a broom is "Broom & Dustpan"'),
    (saved().replace(b"red", b"rde"), r"row 2: .*also check rows 3, 4, 5, 6 and more"),
]


@pytest.mark.parametrize(("raw", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_deck_is_refused_with_its_cause(raw, cause):
    with pytest.raises(BadData, match=cause) as refused:
        read_deck(raw)
    assert isinstance(pickle.loads(pickle.dumps(refused.value)).text, Text)


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    rows = [["My deck"], [], HEADER, [*ZOE, "two\nlines"], [], ["Pip", "rde", "apple", "wild"]]
    with pytest.raises(BadData, match=r"^row 6: "):
        read_deck(b"sep=;\r\n" + saved(rows, delimiter=";"))


def read_or_refuse(raw):
    with clearly_refused():
        deck = read_deck(raw)
        try:
            assert DropsRules().read_components(deck.as_json()) == deck
        except BadData as error:
            pytest.fail(f"an accepted deck could not be stored and loaded: {error}")


@seeded
@given(st.binary() | damaged(saved()) | damaged(b"sep=;\n" + saved(ROWS[:2], delimiter=";")))
def test_damaged_bytes_are_read_or_refused(raw):
    read_or_refuse(raw)


@seeded
@given(st.sampled_from(HEADER), phrases('carrot berries wild red broom x × ( ) 2 0 ٣ ² , " and'))
def test_anything_in_a_cell_is_read_or_refused(column, text):
    read_or_refuse(with_cells(**{column: text.encode(errors="replace").decode()}))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (saved([[*HEADER, "Anzahl"], [*ZOE, "75"]]), 'unread: "Anzahl"'),
        (saved([HEADER, *[["Pip", "красный", *ZOE[2:]]] * 75], "cp1251"), "CSV UTF-8"),
    ],
    ids=["column", "encoding"],
)
def test_a_refusal_keeps_the_notes_that_may_name_its_cause(raw, cause):
    with pytest.raises(BadData, match=cause):
        read_deck(raw)


@pytest.mark.parametrize(
    "words", ["Ja nein", "oui NON", "Sí no", "sim não", "Да нет", "ИСТИНА ЛОЖЬ", "はい いいえ"]
)
def test_yes_and_no_are_read_in_each_language(words):
    assert [read_yes_or_no(word) for word in words.split()] == [True, False]


@pytest.mark.parametrize(
    ("yes", "no", "code_page"),
    [
        *((*pair.split(), "cp1251") for pair in ("Да Нет", "ИСТИНА ЛОЖЬ", "д н", "Верно Неверно")),
        *(
            (*pair.split(), "cp932")
            for pair in ("はい いいえ", "有 無", "有り 無し", "有 なし", "有 偽")
        ),
    ],
)
def test_yes_and_no_are_read_as_excel_saves_them_in_russia_and_japan(yes, no, code_page):
    text = DECK_FILE.read_text().replace(",yes\n", f",{yes}\n").replace(",no\n", f",{no}\n")
    assert read_deck(text.encode(code_page)) == read_deck(DECK_FILE.read_bytes())


@pytest.mark.parametrize("row", ['"Max,red,carrot,drop,no"', "Max;red;carrot;drop;no"])
def test_a_row_that_is_all_in_one_cell_is_refused_as_that(row):
    with pytest.raises(BadData, match=r"row \d+: it is all in one cell"):
        read_deck(DECK_FILE.read_bytes() + row.encode())
