"""The buttons under a Bunny Drops board."""

from bot.engine.drops.lines import COLUMNS, ROWS
from bot.engine.drops.position import DropsView
from bot.render.controls import HOW_TO_PLAY, REMATCH, Button, Look, Rows
from bot.text import phrase

MY_CARDS = Button(phrase("My cards"), "hand")
HINT = Button(phrase("Hint"), "hint", look=Look.GO)
# Translators: a button that shows a player how their game went, and their mistakes.
REVIEW = Button(phrase("Review"), "review")
DECK_TEMPLATE = Button(phrase("Deck template"), "deck-template")
AFTER_PRACTICE = [
    [Button(phrase("Play a real game"), "new", "drops", Look.GO), REVIEW],
    [Button(phrase("Practise again"), "practice")],
]
_LINES = [[Button(x.label, "move", x, Look.MAIN) for x in row] for row in (ROWS, COLUMNS)]


def controls(view: DropsView) -> Rows:
    if view.to_move is None:
        return [[REMATCH, REVIEW], [MY_CARDS]]
    return [*_LINES, [MY_CARDS, HOW_TO_PLAY]]
