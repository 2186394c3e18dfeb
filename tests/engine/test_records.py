"""Records read alike however they were saved, and a bad one is refused with its cause."""

import json

import pytest

from bot.engine.errors import BadData, Refusal
from bot.engine.records import MAX_BYTES, read_record, result_of
from bot.games import RULES
from tests.engine.cases import DROPS, EXPECTED, HAPPY, edited, moves_of, without_extras


def result(raw):
    return without_extras(result_of(read_record(raw, RULES).replay()))


@pytest.mark.parametrize("path", [DROPS, HAPPY], ids=["drops", "happy"])
class TestEitherGame:
    @pytest.mark.parametrize("newline", ["\n", "\r\n"])
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
    def test_any_encoding_and_line_ending_reads_like_the_clean_file(self, path, encoding, newline):
        data = json.loads(path.read_bytes())
        data["players"][0] = "Zoë"
        raw = json.dumps(data, indent=1, ensure_ascii=False).replace("\n", newline).encode(encoding)
        assert read_record(raw, RULES).players[0] == "Zoë"
        assert result(raw) == EXPECTED[path.name]

    @pytest.mark.parametrize("name", ["敖寄锤疙" * 8, "قطة", "★☆♥♦" * 8])
    def test_rare_characters_in_utf_8_are_not_taken_for_a_code_page(self, path, name):
        data = json.loads(path.read_bytes())
        data = {"players": [name] * len(data.pop("players")), **data}
        raw = json.dumps(data, indent=2, ensure_ascii=False).encode()
        assert set(read_record(raw, RULES).players) == {name}

    @pytest.mark.parametrize(
        "respell",
        [
            str.upper,
            str.lower,
            lambda m: f" {m}\t".replace(" ", "  "),
            lambda m: m.replace(" ", ""),
        ],
    )
    def test_other_case_and_spaces_in_moves_read_like_the_clean_file(self, path, respell):
        assert result(edited(path, moves=[*map(respell, moves_of(path))])) == EXPECTED[path.name]

    @pytest.mark.parametrize("version", [1.0, "1"])
    def test_a_whole_number_may_have_a_point_or_quotes(self, path, version):
        assert result(edited(path, format=version)) == EXPECTED[path.name]

    def test_unknown_keys_are_ignored(self, path):
        assert result(edited(path, note={"on": ['\\"' + "[" * 99]})) == EXPECTED[path.name]

    def test_an_unfinished_game_gives_the_seat_to_move(self, path):
        assert result(edited(path, moves=[])) == {"to_move": 0}

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
    def test_a_record_is_called_cut_short_wherever_it_was_cut(self, path, encoding):
        raw = path.read_text().rstrip().encode(encoding)
        for size in range(5, len(raw), 37):
            with pytest.raises(BadData, match="cut short"):
                read_record(raw[:size], RULES)


def with_card(**card):
    return edited(DROPS, deck=[{"bunny": "Pip", "colour": "red", "back": "wild"} | card])


REFUSED = [
    (b"", "it is empty"),
    (b"\xef\xbb\xbf \r\n", "it is empty"),
    (b"Dear diary", "not valid JSON"),
    (b'{"format": 1, "game: "drops", "moves": []}', "not valid JSON: .* line 1, column 23"),
    (b'{"game": "dr\nops"}', "not valid JSON: invalid control character at line 1"),
    (b"[1]", "a record must be an object"),
    (b"[" * 100_000, "nested too deeply"),
    (edited(DROPS, note=json.loads("[" * 40 + "]" * 40)), "nested too deeply"),
    (edited(DROPS, note=" " * MAX_BYTES), "the limit for a record is 1 MB"),
    (b'{"format": ' + b"9" * 5000 + b"}", "number that is too long"),
    (b'{"format": 2}', "newer format"),
    (edited(DROPS, format=0), "no format"),
    (edited(DROPS, format=True), '"format" must be a whole number'),
    (edited(DROPS, format=1.5), '"format" must be a whole number'),
    (edited(DROPS, game="chess"), '"chess" is not a game; use drops, happy'),
    (edited(DROPS, moves=None), '"moves" is missing'),
    (edited(DROPS, moves=["row 1"] * 1001), "the limit is 1000"),
    (edited(DROPS, moves=["row 1", 2]), '"moves" entry 2: a move must be text'),
    (edited(DROPS, moves=["row 1", "row 4"]), 'move 2, "row 4", is illegal'),
    (edited(DROPS, moves=[*moves_of(DROPS), "row 1"]), "move 17.*game is over"),
    (edited(DROPS, players=["Ann"]), "for 2 to 6 players, not 1"),
    (with_card(needs=["apple"]), "2 players need 75"),
    (with_card(needs=["cake"]), '"deck" entry 1: "cake" is not a food'),
    (with_card(needs=[]), "1 to 5 foods, not 0"),
    (with_card(needs=["apple"] * 6), "1 to 5 foods, not 6"),
    (with_card(needs=["apple"], back="4 apple"), '"4 apple" is not a back'),
    (edited(HAPPY, moves=["pull A1"]), "move 1.*Roll the die first"),
    (edited(HAPPY, players=["Ann"]), "for 2 to 6 players, not 1"),
    (edited(HAPPY, mode="solo"), '"solo" is not a mode'),
    (edited(HAPPY, garden=["small"] * 39), "needs 40 carrots, and has 39"),
    (edited(HAPPY, path=["red 4"]), '"path" entry 1: "red 4" is not a space'),
    (edited(HAPPY, lengths={"small": 0, "medium": 6, "large": 8}), "from 1 to 100"),
]


@pytest.mark.parametrize(("raw", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_record_is_refused_with_its_cause(raw, cause):
    with pytest.raises(Refusal, match=cause):
        result(raw)
