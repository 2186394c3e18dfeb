"""The buttons under a Happy Bunny board: roll, then a column and a hole for each carrot."""

from bot.engine.happy.pieces import COLUMNS
from bot.engine.happy.position import HappyView
from bot.render.controls import DESCRIBE, REMATCH, Button, Look, Rows

_PULL_FOR_ME = Button("Pull for me", "finish", look=Look.GO)


def controls(view: HappyView, focus: str) -> Rows:
    """`focus` is the column that the player has tapped, if any."""
    if view.to_move is None:
        return [[REMATCH, DESCRIBE]]
    if not view.owed:
        return [[Button("Roll", "move", "roll", Look.MAIN), DESCRIBE]]
    # Buttons, not a menu: on a phone a menu would cover the garden.
    if holes := [hole for hole in view.planted if hole[0] == focus]:
        pulls = [Button(hole, "move", f"pull {hole}", Look.MAIN) for hole in holes]
        return [pulls, [_PULL_FOR_ME, Button("Back", "focus"), DESCRIBE]]
    planted = {hole[0] for hole in view.planted}
    columns = [Button(c, "focus", c, Look.MAIN, enabled=c in planted) for c in COLUMNS]
    return [columns[:4], columns[4:], [_PULL_FOR_ME, DESCRIBE]]
