"""A practice game of Bunny Drops as a message: the board, with a coach's words around it."""

from datetime import datetime

from bot.chat.messages.board import with_picture
from bot.chat.messages.buttons import Controls
from bot.chat.messages.message import MAX_CONTENT, Message, small_print
from bot.chat.messages.story import turn_line
from bot.engine.drops.position import DropsView
from bot.render.controls import DESCRIBE, Button, Look, Rows
from bot.render.drops.words import line_effects, score_change
from bot.tables.table import Table
from bot.text import Text, lines, phrase, translate

_AFTERWARDS = [
    [Button(phrase("Play a real game"), "new", "drops", Look.GO)],
    [
        Button(phrase("Practise again"), "practice"),
        Button(phrase("Review"), "review"),
        Button(phrase("My cards"), "hand"),
        DESCRIBE,
    ],
]


def _last_round(table: Table, view: DropsView, *, in_full: bool) -> Text:
    """The player is in seat 0, and the computer has replied."""
    own = len(view.turns) - len(table.seats)
    replies = (turn_line(table, view, turn) for turn in range(own + 1, len(view.turns)))
    return lines(score_change(view, own) if in_full else turn_line(table, view, own), *replies)


def _content(table: Table, view: DropsView, ahead: Text, language: str) -> Text:
    """With as much about the last round as there is room for."""
    heading = phrase("**Practice** against the easy computer. Only you can see it.")
    if not view.turns:
        return lines(heading, table.kind.words.goal(view), ahead)
    for in_full in (True, False):
        content = lines(heading, _last_round(table, view, in_full=in_full), ahead)
        if len(translate(content, language)) <= MAX_CONTENT:
            return content
    return lines(heading, ahead)


def practice_message(table: Table, now: datetime, language: str) -> Message:
    """Slow: call it off the event loop."""
    words, view = table.kind.words, table.view
    assert isinstance(view, DropsView)
    rows: Rows = _AFTERWARDS
    if view.to_move is None:
        offer = phrase("Ready for a real game? Friends can join it, or you can add a computer.")
        ahead = lines(words.result(view, table.names), offer)
    else:
        *moves, others = table.kind.controls(view, "")
        rows = [*moves, [Button(phrase("Hint"), "hint", look=Look.GO), *others]]
        ahead = lines(words.prompt(view), line_effects(view), small_print(words.progress(view)))
    content = _content(table, view, ahead, language)
    message = Message(content, Controls(rows, table.key, len(table.moves)), language=language)
    return with_picture(message, table, now)
