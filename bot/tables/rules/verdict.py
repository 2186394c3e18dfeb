"""The verdict on a game: made once as it ends, stored in its seats, and read by everything else."""

from bot.tables.model import Presence, Seat
from bot.tables.rules import garden
from bot.tables.table import Table


def decide(table: Table, ended_by: int | None) -> None:
    """Whoever gave up is last, and the rest are placed by their scores."""
    givers = _gave_seat_away(table)
    quitters = {ended_by, *(row.user_id for row in givers if not row.guest)} - {None}
    for number, seat in enumerate(table.seats):
        had_turn = any(turn.seat == number for turn in table.view.turns)
        seat.gave_up = (
            seat.presence is not Presence.HERE
            or (seat.user_id in quitters and not seat.guest)
            or (had_turn and not table.has_moved(seat) and not table.anyone)
        )
    table.view = table.view.ended(table.forfeits)
    outcome = table.view.outcome_so_far()
    for number, seat in enumerate(table.seats):
        seat.place, seat.score = outcome.places[number], outcome.scores[number]
        seat.won = number in outcome.winners
    for helper in garden.helpers(table):
        seat = table.seats[0]
        helper.place, helper.score, helper.won = seat.place, seat.score, seat.won
    _put_last(table, [*(seat for seat in table.seats if seat.gave_up), *givers])
    _rate(table, [row for row in table.everyone if row.rated and table.has_moved(row)])


def void(table: Table, losses_stand: bool) -> None:
    """Nobody has a result, except perhaps those who had gone for good."""
    if losses_stand:
        left = (seat for seat in table.seats if seat.presence is Presence.LEFT)
        _put_last(table, [*left, *_gave_seat_away(table)])
    _rate(table, [])


def _gave_seat_away(table: Table) -> list[Seat]:
    """Those who did not get the same seat back."""
    holders = {(seat.user_id, number) for number, seat in enumerate(table.seats) if seat.user_id}
    replaced = (row for row in table.others if row.presence is Presence.REPLACED)
    return [row for row in replaced if (row.user_id, row.former_seat) not in holders]


def _put_last(table: Table, rows: list[Seat]) -> None:
    last = len(table.seats) + len(_gave_seat_away(table))
    for row in rows:
        row.place, row.won, row.gave_up = last, False, True


def _rate(table: Table, rivals: list[Seat]) -> None:
    table.rated = table.rated and len(rivals) > 1
    for row in table.everyone:
        row.rated = table.rated and any(row is rival for rival in rivals)
