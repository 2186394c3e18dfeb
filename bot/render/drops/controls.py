"""The buttons under a Bunny Drops board."""

from bot.engine.drops.lines import COLUMNS, ROWS
from bot.engine.drops.position import DropsView
from bot.render.controls import DESCRIBE, REMATCH, Button, Look, Rows


def controls(view: DropsView, focus: str) -> Rows:
    if view.to_move is None:
        return [[REMATCH, Button("Review", "review"), DESCRIBE]]
    return [
        *([Button(line.label, "move", line, Look.MAIN) for line in row] for row in (ROWS, COLUMNS)),
        [Button("My cards", "hand"), DESCRIBE],
    ]
