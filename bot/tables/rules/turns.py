"""Making moves, for people and for the computer."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.engine.protocol import Position, play_all
from bot.opponents.levels import Level
from bot.runtime import outbox
from bot.settings.rules import hours
from bot.tables.model import UNFINISHED, Event, PostKind, Presence, Status
from bot.tables.rules import clock, endings, garden, lifecycle, offers, ratings
from bot.tables.table import Table
from bot.text import phrase


def require_turn(table: Table, user_id: int, number: int) -> None:
    """`number` is how many moves had been made when the player chose."""
    table.require(Status.PLAYING)
    if not table.seats_of(user_id) and not table.anyone:
        raise Refusal(phrase("You are not playing in this game. You can join the next one!"))
    if number != len(table.moves):
        raise Refusal(
            phrase(
                "That board is out of date: a move has been made since. The new one is on its way."
            )
            if table.owes_board
            else phrase("That board is out of date. Use the newest one, or `/bunny board`.")
        )
    if table.anyone:
        return
    if not any(seat.by_person for seat in table.seats_of(user_id)):
        table.require_welcome(user_id)
        raise Refusal(
            phrase("The computer is playing your seat. You can take it back under **More**.")
        )
    if not table.mover.by_person or table.mover.user_id != user_id:
        raise Refusal(
            phrase("It is not your turn: {name} is to move.", name=table.name_of(table.mover))
        )


def require_may_move(table: Table, now: datetime, user_id: int, number: int) -> None:
    require_turn(table, user_id, number)
    if table.anyone:
        garden.require_may_move(table, now, user_id)
    if outbox.owes(table, PostKind.SEAL):
        raise Refusal(phrase("The first move has to wait until I have announced the game."))


def play(
    table: Table, now: datetime, member: Member, number: int, moves: Sequence[str], typed: bool
) -> None:
    """Make all of `moves` or none. They must fit into one turn."""
    require_may_move(table, now, member.id, number)
    position = table.position
    for made, move in enumerate(moves):
        if position.view.turns_done > table.view.turns_done:
            raise Refusal(
                # Translators: both are numbers of holes.
                phrase(
                    "That is {given}, but this turn takes only {made}.", given=len(moves), made=made
                )
            )
        position = position.play(move)
    helper = garden.credit(table, member) if table.anyone else None
    table.use_name_of(member)
    table.mover.missed = 0
    table.waiting.notified = True
    # After typing, the old board may have scrolled out of sight.
    _advance(table, now, position, member.id, PostKind.BOARD if typed else PostKind.REFRESH)
    table.waiting.last_helper = helper


def takes_thought(table: Table) -> bool:
    return table.kind.skill and table.mover.level == Level.HARD


def choose_turn(table: Table) -> Sequence[str]:
    """The computer's moves for the rest of this turn. This can be slow."""
    return table.kind.rest_of_turn(table.position, Level(table.mover.level), table.chance())


def whole_turn(table: Table, now: datetime, member: Member, number: int) -> None:
    """A player leaves their turn, or what remains of it, to chance."""
    require_may_move(table, now, member.id, number)
    if table.kind.skill:
        raise Refusal(phrase("In this game the choice is yours."))
    play(table, now, member, number, choose_turn(table), typed=False)


def _stand_in(table: Table, now: datetime, moves: Sequence[str]) -> None:
    if table.mover.user_id is not None or table.mover.presence is not Presence.HERE:
        table.credits.computer.add(table.view.turns_done)
        if table.mid_turn:
            table.credits.finished.add(table.view.turns_done)
    _advance(table, now, play_all(table.position, moves), None, PostKind.BOARD)


def play_for_seat(table: Table, now: datetime, moves: Sequence[str]) -> None:
    """The computer's own turn, or one that it plays because a person's time ran out."""
    seat = table.mover
    if seat.by_person:
        seat.missed += 1
        table.report(Event.TIMED_OUT, seat)
        if seat.missed >= table.terms.misses_allowed:
            seat.presence = Presence.ABSENT
            offers.close(table, [seat], Event.LAPSED)
            table.report(Event.ABSENT, seat)
            ratings.note_change_of_seats(table)
    _stand_in(table, now, moves)
    if table.status is Status.PLAYING:
        lifecycle.count_heads(table, now)


def play_out(table: Table, now: datetime) -> None:
    """The computer finishes the game, if everyone has had a turn. Nobody loses their seat by it."""
    if table.status not in UNFINISHED:
        return
    if not table.is_binding:
        endings.close(table, now, Event.ENDED)
        return
    table.status = Status.PLAYING
    table.report(Event.PLAYED_OUT)
    while table.status is Status.PLAYING:
        moves = table.kind.rest_of_turn(table.position, Level.NORMAL, table.chance())
        _stand_in(table, now, moves)


def _advance(
    table: Table, now: datetime, position: Position, actor: int | None, mid_turn: PostKind
) -> None:
    passed = position.view.turns_done > table.view.turns_done
    table.advance_to(position)
    table.moved_at = now
    if position.view.to_move is None:
        endings.finish(table, now)
    elif passed:
        # Whoever has just moved needs no telling that they move again, alone or for a guest.
        clock.restart(table, now, notified=table.mover.by_person and table.mover.user_id == actor)
        outbox.owe(table, PostKind.BOARD)
    else:
        outbox.owe(table, mid_turn)


def require_may_nudge(table: Table, now: datetime, user_id: int) -> None:
    table.require(Status.PLAYING)
    table.require_player(user_id)
    seat, name = table.mover, table.name_of(table.mover)
    person = table.preferences_of(seat.user_id)
    if not seat.by_person:
        raise Refusal(phrase("The computer is about to move."))
    if seat.user_id == user_id:
        raise Refusal(phrase("It is your own turn!"))
    if table.obstacle is not None:
        raise Refusal(phrase("I cannot post a nudge here."))
    if table.waiting.nudged:
        raise Refusal(phrase("{name} has already been nudged this turn.", name=name))
    if table.is_away(seat, now):
        raise Refusal(phrase("{name} is away, so nothing notifies them for now.", name=name))
    if not person.reminders:
        raise Refusal(phrase("{name} has turned reminders off.", name=name))
    if not hours.is_reachable(person, now):
        raise Refusal(phrase("These are {name}'s quiet hours. Try again later.", name=name))


def nudge(table: Table, now: datetime, user_id: int) -> None:
    require_may_nudge(table, now, user_id)
    table.waiting.nudged = table.waiting.notified = True
    outbox.owe(table, PostKind.NUDGE, table.to_move)
