"""A practice game of Bunny Drops as a message: the board, under a coach's few words."""

from datetime import datetime

from bot.chat.buttons import Controls
from bot.chat.message import Message, small_print
from bot.engine.drops.position import DropsView
from bot.render.controls import DESCRIBE, Button, Look
from bot.render.drops.controls import MY_CARDS, REVIEW
from bot.render.drops.words import score_change
from bot.tables.messages.board import controls, with_picture
from bot.tables.messages.story import played_line
from bot.tables.table import Table
from bot.text import Text, lines, phrase

_AFTERWARDS = [
    [Button(phrase("Play a real game"), "new", "drops", Look.GO), REVIEW],
    [Button(phrase("Practise again"), "practice"), MY_CARDS, DESCRIBE],
]


def _content(table: Table, view: DropsView) -> Text:
    """It shares a phone's screen with the board and its buttons."""
    words = table.kind.words
    if not view.turns:
        heading = phrase("**Practice** against the computer (easy). Only you can see it.")
        return lines(
            heading, words.goal(view), words.prompt(view), small_print(words.progress(view))
        )
    own = len(view.turns) - len(table.seats)  # the player is in seat 0
    reply = played_line(table, own + 1)
    if view.to_move is not None:
        return lines(score_change(view, own), small_print(reply, words.progress(view)))
    offer = phrase(
        "Ready for a real game? Challenge a friend with `/drops new with:`, or pick a level "
        "with `/drops new computer:`."
    )
    return lines(
        words.own_turn(view, own), small_print(reply), words.result(view, table.names), offer
    )


def practice_message(table: Table, now: datetime, language: str) -> Message:
    """Slow: call it off the event loop."""
    view = table.view
    assert isinstance(view, DropsView)
    over = view.to_move is None
    buttons = Controls(_AFTERWARDS, table.key, len(table.moves)) if over else controls(table)
    return with_picture(Message(_content(table, view), buttons, language=language), table, now)
