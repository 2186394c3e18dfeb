"""Rolling, hopping and pulling in Happy Bunny, and comparing the lines at the end."""

import pytest

from bot.engine.errors import IllegalMove
from bot.engine.happy.outcome import CompetitiveOutcome, CooperativeOutcome
from bot.engine.happy.pieces import HOLES, Lengths, parse_holes, read_carrot
from bot.engine.happy.rules import HappyRules
from bot.engine.protocol import play_all

LENGTHS = Lengths(4, 6, 8)


def play(*moves, path=("red 2", "blue 1", "red 3"), **more):
    """A1 holds a large bitten carrot, B1 a medium one and every other hole a small one."""
    garden = ["large bitten", "medium", *["small"] * 38]
    record = {"lengths": LENGTHS._asdict(), "path": [*path], "garden": garden, **more}
    return play_all(HappyRules().read_deal(record, 2).start(), moves).view


def line(text):
    return tuple(read_carrot(carrot) for carrot in text.split(", ") if carrot)


def test_the_bunny_hops_to_the_nearest_space_of_the_colour():
    view = play("roll red")
    assert (view.bunny_at, view.owed) == (1, 2)


def test_the_bunny_never_goes_back():
    assert play("roll blue", "pull A1", "roll red").bunny_at == 3


def test_the_turn_passes_only_when_all_its_carrots_are_pulled():
    assert play("roll red", "pull A1").to_move == 0
    assert play("roll red", "pull A1", "pull H5").to_move == 1


def test_a_colour_that_is_no_longer_ahead_ends_the_game_with_no_carrots():
    view = play("roll blue", "pull A1", "roll blue")
    assert (view.bunny_at, view.to_move, view.owed) == (view.last_space, None, 0)
    assert len(view.planted) == 39


def test_the_last_carrots_are_pulled_and_then_the_bunny_hops_on():
    path, moves = ["red 3"] * 16, []
    for first in range(0, 39, 3):
        moves += ["roll red", *(f"pull {hole}" for hole in HOLES[first : first + 3])]
    assert play(*moves, "roll red", path=path).owed == 1
    view = play(*moves, "roll red", "pull H5", "roll red", path=path)
    assert (view.bunny_at, view.owed, view.legal_moves()) == (15, 0, ("roll",))


def test_when_cooperating_the_bunny_gets_the_bitten_carrots_and_the_farmer_the_rest():
    assert play("roll red", "pull B1", "pull A1").lines == (line("large bitten"), line("medium"))


def test_when_competing_a_player_keeps_what_they_pull():
    view = play("roll red", "pull A1", "pull B1", "roll blue", "pull C1", mode="competitive")
    assert view.lines == (line("large bitten, medium"), line("small"))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["pull A1"], "Roll the die first"),
        (["roll red", "roll blue"], "Pull 2 more first"),
        (["roll red", "pull A1", "pull a1"], "A1 is already pulled"),
        (["roll red", "pull I1"], "not a hole"),
        (["roll pink"], "names its colour"),
        (["hop"], "not a move"),
        (["roll green", "roll red"], "game is over"),
    ],
)
def test_an_illegal_move_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(*moves)


def test_a_dealt_roll_cannot_be_changed():
    assert play("roll", rolls=["blue"]).bunny_at == 2
    with pytest.raises(IllegalMove, match="not the roll that was dealt"):
        play("roll red", rolls=["blue"])


@pytest.mark.parametrize(
    "text",
    [
        "B3 c4",
        "b3, C4",
        "b3c4",
        " b 3 and c 4. ",
        "3b;4c",
        "Ｂ３，Ｃ４",
        "в3 и с4",
        "В3С4",
        "3в 4с",
        "B3、C4。",
        "B3とC4",
        "B3، C4",
        "b-3 und c-4",
        "B3 e C4",
        "B3-C4",
    ],
)
def test_holes_can_be_typed_in_many_ways(text):
    assert parse_holes(text) == ["B3", "C4"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" , ", "Name the holes"),
        ("B3 b3", "B3 twice"),
        ("B33", "not a hole"),
        ("A6", "A1 to H5"),
        *((typed, "unclear") for typed in ("A1-A3", "a1..c1", "А1 – А3", "B3 e 4", "B1 a 3")),
    ],
)
def test_badly_typed_holes_say_what_is_wrong(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        parse_holes(text)


@pytest.mark.parametrize(
    ("bunny", "farmer", "winner", "tie_break"),
    [
        ("large", "medium", "bunny", None),
        ("large", "small, small, small", "farmer", None),
        ("large", "small, small", "bunny", "removing the small carrots"),
        ("small, large", "medium, medium", "farmer", "removing the small carrots"),
        (
            "large, large, large",
            "medium, medium, medium, medium",
            "bunny",
            "removing the small and medium carrots",
        ),
        ("small, large", "large, small", "draw", None),
        ("", "", "draw", None),
    ],
)
def test_the_longer_line_wins_and_a_tie_removes_the_smallest_carrots(
    bunny, farmer, winner, tie_break
):
    outcome = CooperativeOutcome(line(bunny), line(farmer), LENGTHS, seats=2)
    assert (outcome.winner, outcome.tie_break) == (winner, tie_break)
    assert outcome.winners == ((0, 1) if winner == "bunny" else ())


@pytest.mark.parametrize(
    ("lines", "winners", "tie_break"),
    [
        (["medium bitten", "large"], (1,), None),
        (["large", "small, small bitten", "medium bitten"], (1,), "removing the unbitten carrots"),
        (["large bitten", "small", "small bitten, small bitten"], (0, 2), None),
    ],
    ids=["longest", "only the tied compare again", "shared"],
)
def test_the_longest_line_wins_and_a_tie_removes_the_unbitten_carrots(lines, winners, tie_break):
    outcome = CompetitiveOutcome(tuple(map(line, lines)), LENGTHS)
    assert (outcome.winners, outcome.tie_break) == (winners, tie_break)
