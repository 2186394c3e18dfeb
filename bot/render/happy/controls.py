"""The buttons under a Happy Bunny board. The first is always the next small step."""

from random import Random

from bot.engine.happy.pieces import COLUMNS
from bot.engine.happy.position import HappyView
from bot.render.controls import DESCRIBE, HOW_TO_PLAY, REMATCH, Button, Look, Rows
from bot.text import phrase

# Translators: a button that rolls the die.
_ROLL = Button(phrase("Roll"), "move", "roll", Look.MAIN, emoji="🎲")
_WHOLE_TURN = Button(phrase("Roll and pull"), "whole-turn", emoji="⏩")
_PULL_FOR_ME = Button(phrase("Pull for me"), "finish", emoji="⏩")
_BACK = Button(phrase("Back"), "focus")
_HELP = (HOW_TO_PLAY, DESCRIBE)


def controls(view: HappyView, focus: str) -> Rows:
    """`focus` is the column that the player has tapped, if any."""
    if view.to_move is None:
        return [[REMATCH, *_HELP]]
    if not view.owed:
        return [[_ROLL, _WHOLE_TURN], [*_HELP]]
    blind = [_pull_one(view), _PULL_FOR_ME]
    # Buttons, not a menu: on a phone a menu would cover the garden.
    if holes := [hole for hole in view.planted if hole[0] == focus]:
        return [blind, [Button(hole, "move", f"pull {hole}") for hole in holes], [_BACK, *_HELP]]
    planted = {hole[0] for hole in view.planted}
    columns = [Button(c, "focus", c, enabled=c in planted) for c in COLUMNS]
    return [blind, columns[:4], columns[4:], [*_HELP]]


def _pull_one(view: HappyView) -> Button:
    """The garden is shuffled, so any hole is as good as another."""
    hole = Random(f"{view.bunny_at} {view.planted}").choice(view.planted)
    # In lower case, since it may not share its id with that hole's own button.
    move = f"pull {hole.lower()}"
    # Translators: a button that pulls one carrot.
    return Button(phrase("Pull one"), "move", move, Look.MAIN, emoji="🥕")
