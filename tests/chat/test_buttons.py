import pytest

from bot.chat.buttons import Controls, Press, UnknownButton, read_press
from bot.render.controls import Button


@pytest.mark.parametrize("move", ["a1-b2,c3", "O-O+", "3:4", "50% é 🥕", "a\nb", "", "x" * 86])
async def test_a_button_brings_back_any_move(move):
    (row,) = Controls([[Button("Go", "move", move)]], "key", 7).view("en").to_components()
    assert read_press(row["components"][0]["custom_id"]) == Press("move", "key", 7, move)


@pytest.mark.parametrize("argument", ["x" * 87, "a\0b"])
def test_an_argument_that_no_button_could_hold_is_refused(argument):
    with pytest.raises(UnknownButton):
        read_press(Press("move", "key", 7, argument).custom_id)
