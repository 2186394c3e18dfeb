"""Making moves, for people and for the computer."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from bot.engine.errors import Refusal
from bot.engine.protocol import Position, play_all
from bot.opponents.levels import Level
from bot.storage.models import Event, PostKind, Presence, Status
from bot.tables import clock, hours, lifecycle, outbox
from bot.tables.table import Member, Table
from bot.text.markup import plain

MISSES_BEFORE_ABSENT = 3


class Stale(Refusal):
    """A move that was made for an earlier position."""


def require_turn(table: Table, user_id: int, number: int) -> None:
    """`number` is how many moves had been made when the player chose."""
    table.require(Status.PLAYING)
    if not table.seats_of(user_id):
        raise Refusal("You are not playing in this game. You can join the next one!")
    if number != len(table.moves):
        advice = f"Use the newest one, or `/{table.game} board`."
        raise Stale(
            "That board is out of date: a move has been made since. "
            + ("The new one is on its way." if outbox.owes_board(table) else advice)
        )
    if not any(seat.by_person for seat in table.seats_of(user_id)):
        raise Refusal(f"The computer is playing your seat. Take it back with `/{table.game} seat`.")
    if not table.mover.by_person or table.mover.user_id != user_id:
        raise Refusal(f"It is not your turn: {plain(table.mover.name)} is to move.")


def play(
    table: Table, now: datetime, member: Member, number: int, moves: Sequence[str], typed: bool
) -> None:
    """Make all of `moves` or none. They must fit into one turn."""
    require_turn(table, member.id, number)
    if outbox.owes(table, PostKind.SEAL):
        raise Refusal("The first move has to wait until I have posted the seal of the deal.")
    position = table.position
    for made, move in enumerate(moves):
        if position.view.turns_done > table.view.turns_done:
            raise Refusal(f"That is {len(moves)}, but this turn takes only {made}.")
        position = position.play(move)
    seat = table.mover
    seat.missed = 0
    if not seat.guest:
        seat.name, seat.username = member.name, member.username
    table.waiting.notified, table.waiting.votes = True, []
    # After typing, the old board may have scrolled out of sight.
    _advance(table, now, position, member.id, PostKind.BOARD if typed else PostKind.REFRESH)


def takes_thought(table: Table) -> bool:
    return table.kind.skill and table.mover.level == Level.HARD


def choose_turn(table: Table) -> Sequence[str]:
    """The computer's moves for the rest of this turn. This can be slow."""
    position, level, chance = table.position, Level(table.mover.level), Random()
    while position.view.turns_done == table.view.turns_done:
        position = position.play(table.kind.choose(position.view, level, chance))
    return position.moves[len(table.moves) :]


def finish_for(table: Table, now: datetime, member: Member, number: int) -> None:
    """A player leaves the rest of their turn to chance."""
    require_turn(table, member.id, number)
    if len(table.view.turns) == table.view.turns_done:
        raise Refusal("Your turn has not begun yet.")
    play(table, now, member, number, choose_turn(table), typed=False)


def play_for_seat(table: Table, now: datetime, moves: Sequence[str]) -> None:
    """The computer's own turn, or one that it plays because a person's time ran out."""
    seat = table.mover
    if seat.by_person:
        seat.missed += 1
        table.report(Event.TIMED_OUT, seat)
        if seat.missed >= MISSES_BEFORE_ABSENT:
            seat.presence, table.rated = Presence.ABSENT, False
            table.report(Event.ABSENT, seat)
    _advance(table, now, play_all(table.position, moves), None, PostKind.BOARD)
    if table.status is Status.PLAYING:
        lifecycle.count_heads(table, now)


def _advance(
    table: Table, now: datetime, position: Position, actor: int | None, mid_turn: PostKind
) -> None:
    passed = position.view.turns_done > table.view.turns_done
    table.advance_to(position)
    table.moved_at = now
    outbox.owe(table, PostKind.BOARD if passed else mid_turn)
    if outcome := position.view.outcome():
        table.status = Status.FINISHED
        for number, seat in enumerate(table.seats):
            seat.place, seat.score = outcome.places[number], outcome.scores[number]
            seat.won, seat.offered_to = number in outcome.winners, None
        clock.restart(table, now)
    elif passed:
        # Whoever has just moved needs no telling that they move again, alone or for a guest.
        clock.restart(table, now, notified=table.mover.by_person and table.mover.user_id == actor)


def nudge(table: Table, now: datetime, user_id: int) -> None:
    table.require(Status.PLAYING)
    table.require_player(user_id)
    seat, name = table.mover, plain(table.mover.name)
    person = table.preferences_of(seat.user_id)
    if not seat.by_person:
        raise Refusal("The computer is about to move.")
    if seat.user_id == user_id:
        raise Refusal("It is your own turn!")
    if table.obstacle is not None:
        raise Refusal("I cannot post a nudge here.")
    if table.waiting.nudged:
        raise Refusal(f"{name} has already been nudged this turn.")
    if table.is_away(seat, now):
        raise Refusal(f"{name} is away, so nothing notifies them for now.")
    if not person.reminders:
        raise Refusal(f"{name} has turned reminders off.")
    if not hours.is_reachable(person, now):
        raise Refusal(f"These are {name}'s quiet hours. Try again later.")
    table.waiting.nudged = table.waiting.notified = True
    outbox.owe(table, PostKind.NUDGE, table.to_move)
