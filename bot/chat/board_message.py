"""A table as a message: its board, its result, or why it has neither."""

import logging
from dataclasses import replace
from datetime import datetime

from bot.chat.buttons import Controls
from bot.chat.lobby_message import lobby_message
from bot.chat.message import MAX_CONTENT, Message, Upload, mention, stamp
from bot.engine.protocol import View
from bot.render.controls import DESCRIBE, Button, Look
from bot.render.names import Player
from bot.storage.models import Event, Presence, Status
from bot.tables import clock, hours, outbox
from bot.tables.table import Table
from bot.text.markup import one_line, plain

log = logging.getLogger(__name__)

TAKE_BACK = Button("Take my seat back", "take-back", look=Look.GO)

_NEWS = {
    Event.TIMED_OUT: "{name}'s time ran out, so the computer played that turn.",
    Event.ABSENT: "{name} has missed three turns, so the computer keeps the seat warm.",
    Event.LENT: "{name} lent their seat to the computer.",
    Event.VOTED_OUT: "The other players handed {name}'s seat to the computer for now.",
    Event.LEFT: "{name} left, so the computer plays that seat.",
    Event.RETURNED: "{name} is back.",
    Event.TOOK_OVER: "{name} took over a seat.",
}
_ENDINGS = {
    Event.EXPIRED: "This {title} lobby closed after 7 days without a start.",
    Event.DESERTED: "Everyone has left, so this game of {title} has ended.",
}


def names(table: Table) -> list[str]:
    return [plain(seat.name) for seat in table.seats]


def picture(table: Table, view: View, now: datetime) -> Upload:
    """Slow: call it off the event loop."""
    players = [
        Player(seat.name, seat.username, not seat.by_person, table.is_away(seat, now))
        for seat in table.seats
    ]
    alt_text = table.kind.words.alt_text(view, [one_line(seat.name) for seat in table.seats])
    return Upload(f"{table.game}.png", table.kind.draw(view, players), alt_text)


def controls(table: Table, focus: str = "") -> Controls:
    paused = table.status is Status.PAUSED
    rows = list([[DESCRIBE]] if paused else table.kind.controls(table.view, focus))
    if table.status is not Status.FINISHED and table.accounts(Presence.ABSENT):
        rows.append([TAKE_BACK])
    return Controls(rows, table.key, len(table.moves))


def _story(table: Table) -> list[str]:
    """What has happened since the player to move last looked, turn by turn."""
    view, seats, lines = table.view, names(table), []
    for number in range(outbox.first_untold(table), len(view.turns) + 1):
        for news in table.news:
            if news.turn == number and news.seat is not None:
                lines.append(f"-# {_NEWS[news.event].format(name=seats[news.seat])}")
        if number < len(view.turns):
            lines.append(table.kind.words.turn(view, number, seats[view.turns[number].seat]))
    return lines


def _fit(head: list[str], story: list[str], tail: list[str]) -> str:
    """If anything has to go, it is the oldest news."""
    while story and len("\n".join([*head, *story, *tail])) > MAX_CONTENT:
        story = story[1:]
    return "\n".join([*head, *story, *tail])


def _clock_line(table: Table, now: datetime) -> str:
    deadline = clock.deadline(table)
    parts = [
        table.kind.words.progress(table.view).capitalize(),
        f"{table.pace} pace",
        f"the computer plays this turn {stamp(deadline)}"
        if deadline
        else f"{'last move' if table.moves else 'started'} {stamp(table.moved_at)}",
    ]
    for seat in table.seats:
        until = table.preferences_of(seat.user_id).away_until
        if until and table.is_away(seat, now) and not seat.guest:
            parts.append(f"{plain(seat.name)} is away until {stamp(until, 'f')}")
    return f"-# {' · '.join(parts)}"


def _to_notify(table: Table, accounts: list[int], now: datetime) -> list[int]:
    if table.waiting.notified:
        return []
    return [who for who in accounts if hours.is_reachable(table.preferences_of(who), now)]


def _board(table: Table, now: datetime) -> Message:
    seat = table.mover
    whose = f"{plain(seat.name)}'s turn" if seat.guest else "your turn"
    head = f"{mention(seat.user_id)}, {whose} in **{table.title}**."
    tail = [table.kind.words.prompt(table.view), _clock_line(table, now)]
    notify = _to_notify(table, [seat.user_id] if seat.user_id else [], now)
    return Message(_fit([head], _story(table), tail), controls(table), notify=notify)


def _result(table: Table, now: datetime) -> Message:
    head = " ".join([*map(mention, table.players), f"**{table.title}** is over."])
    result = table.kind.words.result(table.view, names(table))
    tail = [result, f"-# `/{table.game} replay` shows it again; `/{table.game} export` saves it."]
    notify = _to_notify(table, table.players, now)
    return Message(_fit([head], _story(table), tail), controls(table), notify=notify)


def _paused(table: Table, now: datetime) -> Message:
    tail = f"**{table.title}** is paused, because nobody is here. Take your seat back to carry on."
    return Message(_fit([], _story(table), [tail]), controls(table))


def _shelved(table: Table, now: datetime) -> Message:
    return Message(
        f"This game of **{table.title}** had no move for 30 days, so it is shelved and the "
        f"channel is free. Any of its players can bring it back with `/{table.game} resume`."
    )


def _ended(table: Table, now: datetime) -> Message:
    why = table.news[-1].event if table.news else Event.ENDED
    text = _ENDINGS.get(why, "This game of {title} was ended, with no result.")
    return Message(f"{text.format(title=f'**{table.title}**')} `/{table.game} new` opens another.")


_BY_STATUS = {
    Status.LOBBY: lobby_message,
    Status.PLAYING: _board,
    Status.PAUSED: _paused,
    Status.SHELVED: _shelved,
    Status.FINISHED: _result,
    Status.ENDED: _ended,
}


def table_message(table: Table, now: datetime) -> Message:
    """Slow: call it off the event loop."""
    message = _BY_STATUS[table.status](table, now)
    if table.status not in (Status.PLAYING, Status.PAUSED, Status.FINISHED):
        return message
    try:
        return replace(message, upload=picture(table, table.view, now))
    except Exception:
        # Describe still tells the position, so the game need not stall for want of a picture.
        log.exception("Game %s, move %d: cannot draw the board", table.key, len(table.moves))
        return message
