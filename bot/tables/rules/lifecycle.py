"""Pausing, shelving, stranding and resuming a table."""

from datetime import datetime, timedelta

from bot.chat.model import Venue
from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.runtime.outbox import Obstacle
from bot.tables.model import ACTIVE, Event, PostKind, Presence, Status
from bot.tables.rules import clock, endings, offers
from bot.tables.table import Table
from bot.text import phrase

REFUSALS_BEFORE_RESUMING = 3
"""A table whose board has failed this often in a row may move to another channel."""


def pass_on_host(table: Table) -> None:
    candidates = table.accounts(Presence.HERE) or table.players
    if table.host_id in candidates or not table.terms.has_host:
        return
    table.host_id = next(iter(candidates), None)
    if table.host_id is None:
        return
    if table.status is Status.LOBBY:
        outbox.owe(table, PostKind.HOST)
    else:
        table.report(Event.NEW_HOST, table.seats_of(table.host_id)[0])


def count_heads(table: Table, now: datetime) -> None:
    """After people came or went."""
    if table.terms.plays_on_alone:
        return
    pass_on_host(table)
    anyone_here = bool(table.accounts(Presence.HERE))
    if not table.players and not table.terms.outlasts_players:
        endings.close(table, now, Event.DESERTED)
    elif table.status is (Status.PAUSED if anyone_here else Status.PLAYING):
        table.status, table.moved_at = (Status.PLAYING if anyone_here else Status.PAUSED), now
        clock.restart(table, now, notified=True)  # the only person here has just pressed
        outbox.owe(table, PostKind.BOARD)


def shelve(table: Table, now: datetime) -> None:
    table.status = Status.SHELVED
    clock.restart(table, now)
    offers.close(table, table.seats, Event.LAPSED)
    outbox.owe(table, PostKind.BOARD)


def strand(table: Table, now: datetime, obstacle: Obstacle, channel_id: int) -> None:
    """Stop posting and stop the clocks, until the way is clear or the game moves elsewhere."""
    if channel_id == table.channel_id and table.has_timers:
        table.obstacle, table.failures = obstacle, 0
        table.stranded_at = table.stranded_at or now


def repost(table: Table, now: datetime) -> None:
    """Post the table afresh. This is also how a stranded table carries on where it is."""
    if table.obstacle is not None:
        # We seldom know when the trouble began, so the turn gets its whole time again.
        table.obstacle, table.clock_since, table.clock_used = None, now, timedelta()
    outbox.owe(table, PostKind.BOARD)


def try_again(table: Table, now: datetime) -> None:
    """A stranded table's own try. Nobody is looking, so it says what happened, and notifies."""
    if table.status is Status.PLAYING:
        table.waiting.notified = False
        _explain_silence(table)
    repost(table, now)


def bot_is_back(table: Table, now: datetime) -> None:
    if table.obstacle is Obstacle.REMOVED:
        table.waiting.held |= clock.is_deserted(table, table.stranded_at or now, now)
        try_again(table, now)


def _explain_silence(table: Table) -> None:
    if not table.news or table.news[-1].event is not Event.UNBLOCKED:
        table.report(Event.UNBLOCKED)


def after_trouble(table: Table, now: datetime) -> None:
    """The one rule for trouble of the bot, its database or Discord."""
    if table.status is not Status.PLAYING or table.obstacle or not table.has_timers:
        return
    clock.note_failing(table, now)
    if (trouble := clock.last_trouble(table)) is None:
        return
    deserted = clock.is_deserted(table, *trouble)
    if deserted and table.terms.patience:
        endings.cut_off(table, now)
    elif table.mover.by_person and (deserted or clock.spoils_turn(table, *trouble)):
        if not table.waiting.unseen:
            _explain_silence(table)
        clock.give_grace(table, now)
        table.waiting.notified, table.waiting.held = False, deserted
        if not table.owes_board:  # one that may be out already must keep its nonce
            outbox.owe(table, PostKind.BOARD)


def is_resumable(table: Table) -> bool:
    stuck = table.obstacle is not None or table.failures >= REFUSALS_BEFORE_RESUMING
    stopped = stuck or table.status in (Status.PAUSED, Status.SHELVED)
    return stopped and table.venue is not Venue.PRIVATE


def resume(table: Table, now: datetime, user_id: int, channel_id: int) -> None:
    table.require_player(user_id)
    if table.status is Status.ENDED or not is_resumable(table):
        table.require(*ACTIVE)
        raise Refusal(
            phrase(
                "That game needs no resuming: it is going on in {channel}.",
                channel=f"<#{table.channel_id}>",
            )
        )
    if channel_id != table.channel_id:
        _move(table, channel_id)
    if table.status not in (Status.LOBBY, Status.FINISHED):
        for seat in table.seats_of(user_id):
            seat.presence, seat.missed = Presence.HERE, 0
        pass_on_host(table)
        table.status, table.moved_at = Status.PLAYING, now
        clock.restart(table, now, notified=table.mover.user_id == user_id)
    table.failures = 0
    repost(table, now)


def _move(table: Table, channel_id: int) -> None:
    if why := table.terms.why_it_stays(table):
        raise Refusal(why)
    if not table.on_server:
        raise Refusal(
            phrase(
                "That game cannot move. Resume it in {channel}.",
                channel=f"<#{table.channel_id}>",
            )
        )
    offers.close(table, table.seats, Event.LAPSED)
    outbox.drop(table, PostKind.OFFER_CLOSED, PostKind.INVITE, PostKind.INVITE_CLOSED)
    table.channel_id, table.message_id, table.names_thread = channel_id, None, False
    table.parent_id = table.invite_id = table.stranded_at = None
