"""The buttons under a Happy Bunny board: a whole turn, or a roll and a hole for each carrot."""

from bot.engine.happy.pieces import COLUMNS
from bot.engine.happy.position import HappyView
from bot.render.controls import DESCRIBE, HOW_TO_PLAY, REMATCH, Button, Look, Rows
from bot.text import phrase

_WHOLE_TURN = Button(phrase("Roll and pull"), "whole-turn", look=Look.MAIN)
# Translators: a button that rolls the die.
_ROLL = Button(phrase("Roll"), "move", "roll")
_PULL_FOR_ME = Button(phrase("Pull for me"), "finish", look=Look.GO)
_BACK = Button(phrase("Back"), "focus")
_HELP = (DESCRIBE, HOW_TO_PLAY)


def controls(view: HappyView, focus: str) -> Rows:
    """`focus` is the column that the player has tapped, if any."""
    if view.to_move is None:
        return [[REMATCH, *_HELP]]
    if not view.owed:
        return [[_WHOLE_TURN, _ROLL], [*_HELP]]
    # Buttons, not a menu: on a phone a menu would cover the garden.
    if holes := [hole for hole in view.planted if hole[0] == focus]:
        pulls = [Button(hole, "move", f"pull {hole}", Look.MAIN) for hole in holes]
        return [pulls, [_PULL_FOR_ME, _BACK, *_HELP]]
    planted = {hole[0] for hole in view.planted}
    columns = [Button(c, "focus", c, Look.MAIN, enabled=c in planted) for c in COLUMNS]
    return [columns[:4], columns[4:], [_PULL_FOR_ME, *_HELP]]
