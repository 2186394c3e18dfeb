"""A table as a message: its board, its result, or why it has neither."""

import logging
from dataclasses import replace
from datetime import datetime

from bot.chat.messages.buttons import Controls
from bot.chat.messages.endings import (
    Changes,
    ratings_line,
    scores_so_far,
    stand_ins,
    thanks,
    why_ended,
)
from bot.chat.messages.lobby import lobby_message
from bot.chat.messages.message import MAX_CONTENT, Message, Upload, small_print
from bot.chat.messages.options import PACE_NAMES
from bot.chat.messages.story import story
from bot.engine.protocol import View
from bot.render.controls import DESCRIBE, HOW_TO_PLAY, Button, Look
from bot.render.names import Player
from bot.storage.models import UNDER_WAY, Presence, Seat, Status, Venue
from bot.tables import clock, garden, hours, receipts
from bot.tables.table import Table
from bot.text import Text, joined, lines, phrase, translate
from bot.text.markup import mention, timestamp
from bot.text.names import for_label

log = logging.getLogger(__name__)

TAKE_BACK = Button(phrase("Take my seat back"), "take-back", look=Look.GO)
_MY_SEAT = Button(phrase("My seat"), "seat-menu")


def _seats_at(table: Table, view: View) -> list[Seat]:
    """Who had each seat at an earlier position: whoever played its last turn, or else its first."""
    if table.anyone or view == table.view:
        return table.seats
    seats, turns = list(table.seats), range(table.view.turns_done)
    for turn in (*reversed(turns), *turns[: len(view.turns)]):
        seats[table.view.turns[turn].seat] = table.holder_in(turn)
    return seats


def players(table: Table, now: datetime, view: View | None = None) -> list[Player]:
    seats = _seats_at(table, view or table.view)
    # A person's earlier turns stay theirs in the history, even if the computer has the seat now.
    was_person = view is not None and view != table.view
    return [
        Player(
            table.label_of(seat),
            seat.username,
            computer=not (table.anyone or seat.by_person or (was_person and seat.user_id)),
            away=table.is_away(seat, now),
        )
        for seat in seats
    ]


def alt_text(table: Table, view: View) -> str:
    return table.kind.words.alt_text(
        view, [for_label(table.label_of(s)) for s in _seats_at(table, view)]
    )


def picture(table: Table, view: View, now: datetime, language: str | None = None) -> Upload:
    """Slow: call it off the event loop."""
    png = table.kind.draw(view, players(table, now, view), language or table.language)
    return Upload(f"{table.game}.png", png, alt_text(table, view))


def controls(table: Table, focus: str = "") -> Controls:
    paused = table.status is Status.PAUSED
    rows = list([[DESCRIBE, HOW_TO_PLAY]] if paused else table.kind.controls(table.view, focus))
    about_seats = []
    if table.status is not Status.FINISHED and table.accounts(Presence.ABSENT):
        about_seats.append(TAKE_BACK)
    if table.status is Status.PLAYING and table.venue is Venue.REPLIES and not table.anyone:
        about_seats.append(_MY_SEAT)  # most players there have no commands
    if about_seats:
        rows.append(about_seats)
    return Controls(rows, table.key, len(table.moves))


def _with_story(table: Table, head: str | None, *tail: str | None) -> Text:
    """With what has happened since the mover last looked. If that is too long, the oldest goes."""
    told = story(table, receipts.first_untold(table))
    content = lines(head, *told, *tail)
    while told and len(translate(content, table.language)) > MAX_CONTENT:
        told = told[1:]
        content = lines(head, *told, *tail)
    return content


def _clock_line(table: Table, now: datetime) -> Text | None:
    if deadline := clock.deadline(table):
        time = phrase("the computer plays this turn {when}", when=timestamp(deadline))
    elif table.moves:
        time = phrase("last move {when}", when=timestamp(table.moved_at))
    else:
        time = phrase("started {when}", when=timestamp(table.moved_at))
    away = (
        phrase("{name} is away until {when}", name=table.name_of(seat), when=timestamp(until, "f"))
        for seat in table.seats
        if (until := table.preferences_of(seat.user_id).away_until)
        if table.is_away(seat, now) and not seat.guest
    )
    pace = None if table.anyone else PACE_NAMES[table.pace]
    return small_print(table.kind.words.progress(table.view), pace, time, *away)


def _to_notify(table: Table, accounts: list[int], now: datetime) -> list[int]:
    if table.waiting.notified:
        return []
    return [who for who in accounts if hours.is_reachable(table.preferences_of(who), now)]


def _whose_turn(table: Table) -> Text:
    seat, title = table.mover, f"**{table.title}**"
    if table.anyone and table.mid_turn:
        return phrase(
            "An open garden of {title}: a turn is under way. Anyone may finish it {when}.",
            title=title,
            when=timestamp(table.moved_at + garden.FINISH_AFTER),
        )
    if table.anyone:
        return phrase("An open garden of {title}: anyone may take the next turn.", title=title)
    if seat.guest:
        return phrase(
            "{player}, {guest}'s turn in {title}.",
            player=mention(seat.user_id),
            guest=table.name_of(seat),
            title=title,
        )
    return phrase("{player}, your turn in {title}.", player=mention(seat.user_id), title=title)


def _board(table: Table, now: datetime) -> Message:
    words, view, mover = table.kind.words, table.view, table.mover.user_id
    # In an open garden, every turn may be somebody's first.
    goal = words.goal(view) if view.turns_done < len(table.seats) or table.anyone else None
    head = lines(_whose_turn(table), goal)
    content = _with_story(table, head, words.prompt(view, table.names), _clock_line(table, now))
    return Message(
        content, controls(table), notify=_to_notify(table, [mover] if mover else [], now)
    )


def _result(table: Table, now: datetime, changes: Changes) -> Message:
    over = phrase("{title} is over.", title=f"**{table.title}**")
    content = _with_story(
        table,
        joined(" ", [*map(mention, table.players), over]),
        table.kind.words.result(table.view, table.names),
        stand_ins(table),
        thanks(table),
        ratings_line(table, changes),
        phrase("`/league standings` shows where you stand now.") if table.league else None,
        small_print(
            phrase("`/{game} replay` shows it again; `/{game} export` saves it.", game=table.game)
        ),
    )
    return Message(content, controls(table), notify=_to_notify(table, table.players, now))


def _paused(table: Table) -> Message:
    why = phrase(
        "{title} is paused, because nobody is here. Take your seat back to carry on.",
        title=f"**{table.title}**",
    )
    return Message(_with_story(table, None, why), controls(table))


def _shelved(table: Table) -> Message:
    return Message(
        phrase(
            "This game of {title} had no move for 30 days, so it is shelved and the channel is "
            "free. Any of its players can bring it back with `/{game} resume`.",
            title=f"**{table.title}**",
            game=table.game,
        )
    )


def _ended(table: Table, changes: Changes) -> Message:
    another = phrase("`/{game} new` opens another.", game=table.game)
    why = joined(" ", [why_ended(table), another])
    return Message(lines(why, scores_so_far(table), ratings_line(table, changes)))


def words_of(table: Table, now: datetime, changes: Changes | None = None) -> Message:
    """A table's message without its picture."""
    match table.status:
        case Status.LOBBY:
            return lobby_message(table, now)
        case Status.PLAYING:
            return _board(table, now)
        case Status.PAUSED:
            return _paused(table)
        case Status.SHELVED:
            return _shelved(table)
        case Status.FINISHED:
            return _result(table, now, changes or {})
        case Status.ENDED:
            return _ended(table, changes or {})


def with_picture(message: Message, table: Table, now: datetime) -> Message:
    try:
        return replace(message, upload=picture(table, table.view, now, message.language))
    except Exception:
        # Describe still tells the position, so the game need not stall for want of a picture.
        log.exception("Game %s, move %d: cannot draw the board", table.key, len(table.moves))
        return message


def table_message(table: Table, now: datetime, changes: Changes | None = None) -> Message:
    """Slow: call it off the event loop."""
    message = replace(words_of(table, now, changes), language=table.language)
    has_board = table.status in (*UNDER_WAY, Status.FINISHED)
    return with_picture(message, table, now) if has_board else message
