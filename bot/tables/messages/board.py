"""A table as a message: its board, its result, or why it has neither."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.buttons import Controls
from bot.chat.message import Message, Upload, fitted, small_print
from bot.chat.model import Venue
from bot.engine.protocol import View
from bot.render.animals import share_out, with_emoji
from bot.render.controls import HOW_TO_PLAY, REMATCH, Button, Look, Rows, with_more
from bot.render.names import Player
from bot.tables.labels import in_short, is_nameless
from bot.tables.messages.endings import (
    Changes,
    ended_early,
    ratings_line,
    thanks,
    who_gave_up,
    why_ended,
)
from bot.tables.messages.lobby import challenge_message, lobby_message
from bot.tables.messages.options import PACE_NAMES
from bot.tables.messages.story import beginner_of, shrunk_message, story, turn_line
from bot.tables.model import UNDER_WAY, Seat, Status
from bot.tables.rules import clock, garden, receipts, timers
from bot.tables.table import Table
from bot.text import Text, joined, lines, phrase
from bot.text.markup import mention, timestamp
from bot.text.names import for_label

log = logging.getLogger(__name__)

TAKE_BACK = Button(phrase("Take my seat back"), "take-back", look=Look.GO)
# Translators: a button that brings a stopped game back, in this channel.
PLAY_HERE = Button(phrase("Play it here"), "resume", look=Look.GO)
_LONG_AGO = timedelta(hours=1)
"""Until then, the message's own time says when the last move was."""


def _seats_at(table: Table, view: View) -> list[Seat]:
    """Who had each seat at an earlier position: whoever played its last turn, or else its first."""
    if table.anyone or view == table.view:
        return table.seats
    seats, turns = list(table.seats), range(table.view.turns_done)
    for turn in (*reversed(turns), *turns[: len(view.turns)]):
        seats[table.view.turns[turn].seat] = table.holder_in(turn)
    return seats


def _player(table: Table, row: Seat) -> Player:
    """With their own animal. A blocked member's would give them away."""
    label, who = table.label_of(row), None if row.guest or is_nameless(row) else row.user_id
    animal = "" if who is None else table.preferences_of(who).animal_of(who)
    return Player(label, row.username, animal=animal, short=in_short(label))


def _faces(table: Table, seats: Sequence[Seat]) -> dict[int, str]:
    """By seat. Whoever can change theirs in mid-game gives way, so that the others' stay."""

    def gives_way(number: int) -> tuple[bool, ...]:
        seat = seats[number]
        has_picked = table.preferences_of(seat.user_id).animal is not None
        took_over = any(row.former_seat == number for row in table.others)
        return not seat.guest, seat.user_id is None, took_over, has_picked

    order = sorted(range(len(seats)), key=gives_way)
    return share_out({number: _player(table, seats[number]).face for number in order})


def players(table: Table, now: datetime, view: View | None = None) -> list[Player]:
    view = view or table.view
    # A person's earlier turns stay theirs in the history, even if the computer has the seat now.
    was_person, seats = view != table.view, _seats_at(table, view)
    faces, seated = _faces(table, seats), []
    for number, seat in enumerate(seats):
        seated.append(
            _player(table, seat)._replace(
                computer=not (table.anyone or seat.by_person or (was_person and seat.user_id)),
                away=table.is_away(seat, now),
                animal=faces[number],
            )
        )
    if view.turns:
        row, by_computer = beginner_of(table, len(view.turns) - 1)
        last = view.turns[-1].seat
        if by_computer or row is not table.seats[last] or row.user_id:
            beginner = _player(table, row)._replace(computer=by_computer)
            if row is seats[last]:
                beginner = beginner._replace(animal=faces[last])
            seated[last] = seated[last].after(beginner)
    return seated


def alt_text(table: Table, view: View) -> str:
    labels = [for_label(table.label_of(seat)) for seat in _seats_at(table, view)]
    return table.kind.words.alt_text(view, labels)


def controls(table: Table) -> Controls:
    rows: Rows
    match table.status:
        case Status.PAUSED:
            rows = [[TAKE_BACK], [HOW_TO_PLAY]]
        case Status.SHELVED:
            rows = [[PLAY_HERE]]
        case Status.ENDED:
            rows = [[]]
        case Status.FINISHED if table.venue is Venue.PRIVATE and table.kind.coach:
            rows = table.kind.coach.afterwards
        case _:
            rows = table.kind.controls(table.view)
    if table.options.hints and table.kind.hints and table.status is Status.PLAYING:
        rows = [*rows[:-1], [table.kind.hints.button, *rows[-1]]]
    if not table.terms.offers_rematch:
        rows = [[item for item in row if item is not REMATCH] for row in rows]
    return Controls(with_more(rows), table.key, len(table.moves))


def _fitted(table: Table, parts: Sequence[str | None], expendable: Sequence[str | None]) -> Text:
    """One line for each part. While that is too long, the `expendable` ones go, in their order."""
    cuts = (expendable[:count] for count in range(len(expendable) + 1))
    return fitted((lines(*(p for p in parts if p not in cut)) for cut in cuts), table.language)


def _story(table: Table) -> tuple[list[str], list[str]]:
    """What has happened since the mover last looked, and the same from least to most important.

    A picture shows what turns have done, but only the news can say why.
    """
    told = story(table, receipts.first_untold(table))
    return told, sorted(told, key=lambda line: line.startswith("-#"))  # news is small print


def _is_first_round(table: Table) -> bool:
    return table.view.turns_done < len(table.seats)


def _clock_line(table: Table, now: datetime) -> Text | None:
    time = None
    if deadline := clock.deadline(table):
        time = phrase("the computer plays this turn {when}", when=timestamp(deadline))
    elif table.waiting.held:
        time = phrase("the clock waits for a player to press")
    elif now - table.moved_at >= _LONG_AGO:
        when = timestamp(table.moved_at)
        last, started = phrase("last move {when}", when=when), phrase("started {when}", when=when)
        time = last if table.moves else started
    away = (
        phrase("{name} is away until {when}", name=table.name_of(seat), when=timestamp(until, "f"))
        for seat in table.seats
        if (until := table.preferences_of(seat.user_id).away_until)
        if table.is_away(seat, now) and not seat.guest
    )
    pace = PACE_NAMES[table.options.pace] if _is_first_round(table) and not table.anyone else None
    return small_print(table.kind.words.progress(table.view), pace, time, *away)


def _to_notify(table: Table, accounts: list[int], now: datetime) -> list[int]:
    return [] if table.waiting.notified else table.reachable(accounts, now)


def _whose_turn(table: Table) -> Text:
    seat, title = table.mover, table.bold_title
    if table.anyone and table.mid_turn:
        return phrase(
            "An open garden of {title}: a turn is under way. Anyone may finish it {when}.",
            title=title,
            when=timestamp(table.moved_at + garden.FINISH_AFTER),
        )
    if table.anyone:
        return phrase("An open garden of {title}: anyone may take the next turn.", title=title)
    player = mention(seat.user_id)
    if seat.guest:
        return phrase(
            "{player}, your guest's turn: {guest}.",
            player=player,
            guest=with_emoji(table.name_of(seat)),
        )
    if _is_first_round(table):
        return phrase("{player}, your turn in {title}.", player=player, title=title)
    return phrase("{player}, your turn.", player=player)


def _board(table: Table, now: datetime) -> Message:
    words, view, mover = table.kind.words, table.view, table.mover.user_id
    # In an open garden, every turn may be somebody's first.
    goal = words.goal(view) if _is_first_round(table) or table.anyone else None
    # The story comes first, so that nobody's move stands under the next player's name.
    told, by_importance = _story(table)
    ahead = [_whose_turn(table), goal, words.prompt(view), _clock_line(table, now)]
    content = _fitted(table, [*told, *ahead], by_importance)
    return Message(
        content, controls(table), notify=_to_notify(table, [mover] if mover else [], now)
    )


def _result(table: Table, now: datetime, changes: Changes) -> Message:
    early = ended_early(table)
    over = why_ended(table) if early else phrase("{title} is over.", title=table.bold_title)
    told, by_importance = ([], []) if early else _story(table)
    helped = thanks(table)
    named = [who for who in table.players if not is_nameless(table.seats_of(who)[0])]
    parts = [
        *told,
        joined(" ", [*map(mention, named), over]),
        table.kind.words.result(table.view, table.names),
        who_gave_up(table),
        helped,
        table.terms.after_result(table),
        ratings_line(table, changes),
    ]
    content = _fitted(table, parts, [*by_importance, helped])
    return Message(content, controls(table), notify=_to_notify(table, named, now))


def _paused(table: Table) -> Message:
    why = phrase(
        "{title} is paused, because nobody is here. Take your seat back to carry on.",
        title=table.bold_title,
    )
    told, by_importance = _story(table)
    end = timers.expires_at(table) if table.terms.outlasts_players else None
    # Translators: follows the note that a game is paused. {when} is as in "in 3 days".
    ends = phrase("Otherwise it ends {when}.", when=timestamp(end)) if end else None
    return Message(
        _fitted(table, [*told, joined(" ", [why, ends])], by_importance), controls(table)
    )


def _shelved(table: Table) -> Message:
    return Message(
        phrase(
            "This game of {title} had no move for 30 days, so it is shelved and the channel is "
            "free. Any of its players can bring it back.",
            title=table.bold_title,
        ),
        controls(table),
    )


def _ended(table: Table) -> Message:
    another = phrase("`/{game} new` opens another.", game=table.game)
    why = joined(" ", [why_ended(table), another])
    text = lines(why, who_gave_up(table))
    return Message(text, controls(table) if table.deal else None)


def words_of(table: Table, now: datetime, changes: Changes | None = None) -> Message:
    """A table's message without its picture."""
    if table.is_challenge:
        return challenge_message(table, now)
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
            return _ended(table)


def _with_picture(message: Message, table: Table, now: datetime) -> Message:
    try:
        png = table.kind.draw(table.view, players(table, now), message.language)
        upload = Upload(f"{table.game}.png", png, alt_text(table, table.view))
        return replace(message, upload=upload)
    except Exception:
        # Describe still tells the position, so the game need not stall for want of a picture.
        log.exception("Game %s, move %d: cannot draw the board", table.key, len(table.moves))
        return message


def public_board(table: Table, now: datetime, changes: Changes) -> Message:
    """Slow: call it off the event loop."""
    message = replace(words_of(table, now, changes), language=table.language)
    has_board = table.status in (*UNDER_WAY, Status.FINISHED)
    return (_with_picture(message, table, now) if has_board else message).translated()


def board_and_shrunk(
    table: Table, now: datetime, changes: Changes
) -> tuple[Message, dict[tuple[range, int], str]]:
    """Also what the board before it shrinks to, as this process has scored those turns already."""
    board = public_board(table, now, changes)
    if table.status is not Status.PLAYING or table.keeps_old_boards:
        return board, {}
    old = receipts.to_log(table, receipts.first_untold(table)), table.told_until
    return board, {old: shrunk_message(table, *old).translated().content}


def private_board(table: Table, now: datetime, language: str) -> Message:
    """Slow: call it off the event loop."""
    view, coach = table.view, table.kind.coach
    assert coach is not None, "only a game with a coach can be practised"
    reply = turn_line(table, view, len(view.turns) - 1) if view.turns else ""  # the computer's
    message = Message(coach.says(view, table.names, reply), controls(table), language=language)
    return _with_picture(message, table, now).translated()
