"""The buttons under a Happy Bunny board. The first is always the next small step."""

from random import Random

from bot.engine.happy.pieces import COLUMNS
from bot.engine.happy.position import HappyView
from bot.render.controls import HOW_TO_PLAY, REMATCH, Button, Look, Rows
from bot.text import phrase

# Translators: a button that rolls the die.
_ROLL = Button(phrase("Roll"), "move", "roll", Look.MAIN, emoji="🎲")
_WHOLE_TURN = Button(phrase("Roll and pull"), "whole-turn", emoji="⏩")
_PULL_FOR_ME = Button(phrase("Pull for me"), "finish", emoji="⏩")
CHOOSE_A_HOLE = Button(phrase("Choose a hole"), "focus")


def controls(view: HappyView) -> Rows:
    if view.to_move is None:
        return [[REMATCH, HOW_TO_PLAY]]
    steps = [_pull_one(view), _PULL_FOR_ME] if view.owed else [_ROLL, _WHOLE_TURN]
    return [steps, [HOW_TO_PLAY]]


def hole_picker(view: HappyView, column: str) -> Rows:
    """A column, and then one of its holes. On a phone, a menu would cover the garden."""
    if holes := [hole for hole in view.planted if hole[0] == column]:
        back = CHOOSE_A_HOLE._replace(label=phrase("Back"))
        return [[Button(hole, "pick", f"pull {hole}") for hole in holes], [back]]
    planted = {hole[0] for hole in view.planted}
    columns = [Button(c, "focus", c, enabled=c in planted) for c in COLUMNS]
    return [columns[:4], columns[4:]]


def _pull_one(view: HappyView) -> Button:
    """The garden is shuffled, so any hole is as good as another."""
    hole = Random(f"{view.bunny_at} {view.planted}").choice(view.planted)
    # Translators: a button that pulls one carrot.
    return Button(phrase("Pull one"), "move", f"pull {hole}", Look.MAIN, emoji="🥕")
