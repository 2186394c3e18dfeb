"""The one line that an old board shrinks to."""

from bot.chat.message import Message, small_print
from bot.tables.messages.story import news_line, played_line
from bot.tables.model import Event
from bot.tables.table import Table
from bot.text import joined, phrase

_MOST_TURNS = 11
"""One person's first turn among five computers. Only playing a game out brings more."""
_ON_RECORD = (Event.STARTED, Event.REMOVED)
"""What a moderator did stays in the channel."""


def shrunk_message(table: Table, turns: range) -> Message:
    if not turns:
        replaced = small_print(phrase("A newer message has replaced this one."))
        return Message(replaced or "", language=table.language)
    deeds = (news for news in table.news if news.event in _ON_RECORD and news.turn in turns)
    parts = [
        *(news_line(table, news) for news in deeds),
        played_line(table, turns.start, turns[:_MOST_TURNS].stop),
        "…" if len(turns) > _MOST_TURNS else None,
    ]
    return Message(joined(" ", parts), language=table.language)
